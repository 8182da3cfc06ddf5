/* Finds the `await`s that never resume: for a trace, and for the message of an unsettled top level. */
#ifndef JS_AWAITS_H
#define JS_AWAITS_H

#include "js/host.h"

/* From now on. It costs a little at each `await`. */
void awaits_watch(JSContext *js);
/* In a traced run: a job is queued for this handler. */
void awaits_note_settlement(Sim *sim, JSValueConst handler);
/* Those in the user's code or in a package. */
void awaits_each_unresumed(Sim *sim, void (*visit)(Sim *sim, LsSite site));
/* No file if there is none. */
LsSite awaits_unsettled_top_level(JSContext *js);

#endif
