/* How a run ended, copied out of the arena. */
#ifndef SEARCH_OUTCOME_H
#define SEARCH_OUTCOME_H

#include "loop/machine.h"

/* It points into the arena, and has no token. */
LsOutcome outcome_of(const Sim *sim);
LsOutcome outcome_copy(const LsOutcome *outcome);
void outcome_free(LsOutcome *outcome);

#endif
