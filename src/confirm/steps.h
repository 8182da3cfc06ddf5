/* A plan for real Node: what plan.c writes and the preload follows. It is text, with one step on each line:
 *
 *     POLLS SUBMITS CALL NTH ACTION NUMBER UNTIL          2 1 clock 3 pass 5 none
 *
 * The first four give a place on the main thread. After so many polls, and so many pool jobs submitted since
 * the last of those, it is about to make the nth call of this kind. Counting afresh so often keeps a call
 * that the model does not know of from shifting all later steps. */
#ifndef CONFIRM_STEPS_H
#define CONFIRM_STEPS_H

#include <string.h>

#include "kernel/calls.h"

/* Jobs are numbered from 0, as threads pick them up. */
#define ACTIONS(X)                                                                                           \
    X(ACTION_PASS, "pass")     /* so many milliseconds go by */                                              \
    X(ACTION_MISS, "miss")     /* the script's clocks miss so many of those */                               \
    X(ACTION_NAP, "nap")       /* the kernel's own timers get so many, in real time */                       \
    X(ACTION_HUSH, "hush")     /* from here on, V8 wakes the loop late */                                    \
    X(ACTION_START, "start")   /* a thread picks this job up */                                              \
    X(ACTION_WORK, "work")     /* it works, up to its next call of the kind UNTIL or else its result */      \
    X(ACTION_FINISH, "finish") /* it hands its result to the loop */                                         \
    X(ACTION_END, "end")       /* the program should be over */

typedef enum Action { ACTIONS(CALL_ENUMERATOR) ACTION_COUNT } Action;

#define STEP_WORD(enumerator, word) word,
static const char *const CALL_WORDS[] = {SYSTEM_CALLS(STEP_WORD)};
static const char *const ACTION_WORDS[] = {ACTIONS(STEP_WORD)};

typedef struct Spot {
    long polls, submits;
    SystemCall call;
    long nth;
} Spot;

typedef struct Step {
    Spot spot;
    Action action;
    long number;
    SystemCall until;
} Step;

/* Both sides count calls with this. */
typedef struct Counter {
    Spot spot;
    long made[CALL_COUNT];
} Counter;

static inline void count_call(Counter *counter, SystemCall call) {
    if (call == CALL_POLL || call == CALL_SUBMIT) {
        memset(counter->made, 0, sizeof counter->made);
        counter->spot.polls += call == CALL_POLL;
        counter->spot.submits = call == CALL_POLL ? 0 : counter->spot.submits + 1;
    }
    counter->spot.call = call;
    counter->spot.nth = ++counter->made[call];
}

#endif
