/* Contexts, for AsyncLocalStorage. A context is a number that each task takes from the code that made it.
 * A promise reaction is a task only once the promise settles, so until then its functions carry the number.
 */
#ifndef JS_CONTEXT_H
#define JS_CONTEXT_H

#include "js/host.h"

void context_enter(Sim *sim, uint32_t context);
/* The context in which a function that resolves a promise or resumes an `await` was made; 0 for others. */
uint32_t context_of(Sim *sim, JSValueConst object);
/* Makes the running context that of `object`. */
void context_mark(Sim *sim, JSValueConst object);

#endif
