/* The virtual clock, in whole milliseconds. It stands still unless something here moves it. */
#ifndef LOOP_CLOCK_H
#define LOOP_CLOCK_H

#include "loop/choice.h"
#include "loop/task.h"

enum { SPINS_PER_MS = 1000 };

/* The wall clock when `now` is 0, for Date and for the times of files: 2025-01-01T00:00:00Z. */
#define WALL_CLOCK_EPOCH_MS INT64_C(1735689600000)

typedef struct Clock {
    Millis now;
    Millis loop_time; /* libuv's cached copy of `now` */
    Millis turn_time; /* `now` when the last turn ended */
    uint32_t still_turns;
    bool script_has_read;
    bool missed_a_ms; /* the script's clocks are 1 ms behind */
} Clock;

/* One of Node's reads: the machine may stall, and the loop time is refreshed. */
Millis clock_read(Sim *sim, ClockRead read);

/* A script's read, which leaves the loop time alone. The caller passes what the script is shown to
 * sim_saw. `may_stall` is for the first read from each call site in a callback. */
Millis clock_read_for_script(Sim *sim, bool may_stall);

/* Code runs for so long. A trace joins busy steps that follow each other. */
void clock_busy(Sim *sim, Millis duration);

/* Poll sleeps. `awaited` is what will wake it, if that is a task. */
void clock_sleep_until(Sim *sim, Millis time, const Task *awaited);

/* Ends a turn of the loop. */
void clock_count_turn(Sim *sim);

void clock_digest(Sim *sim, Digest *digest, unsigned needs);

#endif
