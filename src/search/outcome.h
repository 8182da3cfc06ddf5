/* How a run ended, copied out of the arena. */
#ifndef SEARCH_OUTCOME_H
#define SEARCH_OUTCOME_H

#include "loop/machine.h"

/* It points into the arena, and has no token. */
LsOutcome outcome_of(const Sim *sim);
/* Equal for the same output and exit code. Endless runs are told apart by their diagnosis alone. */
uint64_t outcome_key(const LsOutcome *outcome);
LsOutcome outcome_copy(const LsOutcome *outcome);
void outcome_free(LsOutcome *outcome);

#endif
