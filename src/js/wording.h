/* The engine's commonest errors, in V8's words: programs print them, and some test for them. */
#ifndef JS_WORDING_H
#define JS_WORDING_H

#include "js/host.h"

/* `error` was just thrown by the engine, at `position`. */
void wording_follow_v8(JSContext *js, JSValueConst error, const EngineFrame *frame);

#endif
