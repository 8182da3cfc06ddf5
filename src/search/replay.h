/* The strategy that follows a list of answers, and gives 0 to every other choice. */
#ifndef SEARCH_REPLAY_H
#define SEARCH_REPLAY_H

#include "loop/machine.h"

/* Zeroed, it is the ideal machine. */
typedef struct Replay {
    const Answer *next, *end;
} Replay;

static inline Replay replay_of(const Answers *answers, size_t already_given) {
    return answers->count ? (Replay){answers->items + already_given, answers->items + answers->count}
                          : (Replay){};
}

/* An answer that does not fit its choice is never taken, so it is left over at the end. */
static inline uint32_t replay_answer(void *strategy, Sim *sim, const Choice *choice) {
    Replay *replay = strategy;
    if (replay->next == replay->end || replay->next->index != sim->choices ||
        replay->next->value >= choice->options)
        return 0;
    return replay->next++->value;
}

#endif
