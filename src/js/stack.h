/* Where the script is: for traces, and for the `stack` of errors, which reads as V8's does. */
#ifndef JS_STACK_H
#define JS_STACK_H

#include "js/host.h"

void stack_init(JSContext *js);

/* No place for native and built-in code. */
LsSite stack_site(JSContext *js, Position position);
void stack_describe(JSContext *js, Position position, Label *label);
Place stack_where(Sim *sim);

/* The innermost place that is neither native nor built in. */
Position stack_script_position(JSContext *js);
const EngineFrame *stack_script_frame(JSContext *js);

/* A line of a stack, with the line break before it. */
JSValue stack_line(JSContext *js, Position position);

#endif
