/* Stops a program that never ends, and says what keeps it going. */
#ifndef LOOP_ENDLESS_H
#define LOOP_ENDLESS_H

#include "loop/task.h"

typedef struct Endless {
    uint64_t next_look; /* in callbacks */
    uint64_t sleeps;

    /* A state that was noted, to see whether it comes round again. */
    uint64_t noted_state, noted_choices, watch_until;
    uint32_t noted_turn;
} Endless;

void endless_init(Sim *sim);
/* `task` is about to run. */
void endless_look(Sim *sim, const Task *task);
void endless_count_sleep(Sim *sim);
/* Poll would sleep for ever. */
[[noreturn]] void endless_asleep(Sim *sim);

#endif
