/* The event loop. Every rule of order is here or in the kernel, and in no front end. */
#ifndef LOOP_LOOP_H
#define LOOP_LOOP_H

#include "loop/immediates.h"
#include "loop/timers.h"

/* Where in its phase the loop is. A digest cannot see the C stack, so this stands for it. */
typedef enum LoopStep {
    STEP_NONE,
    STEP_BEFORE_LIST,
    STEP_BEFORE_TIMER,
    STEP_IN_TIMER,
    STEP_AFTER_TIMER,
    STEP_BEFORE_IMMEDIATE,
    STEP_IN_IMMEDIATE,
    STEP_LAST_DRAIN,
    STEP_GLANCE,
    STEP_SLEEP,
    STEP_SERVE,
    STEP_TURN_END,
    STEP_BEFORE_EXIT,
} LoopStep;

typedef enum DrainStage { DRAIN_NONE, DRAIN_TICKS, DRAIN_MICROTASKS, DRAIN_REJECTIONS } DrainStage;

typedef struct Loop {
    Timers timers;
    Immediates immediates;
    TaskQueue ticks;

    uint32_t turn;
    LsPhase phase;
    LoopStep step;
    DrainStage draining;
    uint8_t pending_runs; /* since poll */
    bool entering;        /* the first turn is certain, whatever the timers before it do */
    bool in_uncaught;
    bool
        has_no_jobs; /* the front end may say so, until it queues a job or a rejection: drains then skip it */
    bool closing_timer_handles; /* Node 10 closes a libuv handle for each emptied list */
} Loop;

void loop_init(Sim *sim);
[[noreturn]] void loop_main(Sim *sim);

/* An outermost callback: the task, then a drain. After a throw, loop_uncaught and no drain. */
void loop_enter(Sim *sim, const Task *task);

/* Runs the top level of a CommonJS program, which is followed by a drain even if it threw. */
void loop_enter_main(Sim *sim, const Task *task);
/* Enters the task when this version of Node would have read an ES module: at once, or from poll.
 * The task should queue the module's top level as a promise job. */
void loop_enter_module(Sim *sim, Task task);

/* Hands the pending exception to the front end. Returns only if it was handled. */
void loop_uncaught(Sim *sim);

void loop_next_tick(Sim *sim, Task task);

/* Ticks and promise jobs, until both queues are empty. A tick that throws ends it. */
void drain(Sim *sim);
/* The same, but it leaves the exception to the caller, and then returns false. */
bool drain_or_throw(Sim *sim);
/* After the 'exit' listeners, promise jobs still run and rejections are reported, but no tick runs. */
void drain_after_exit(Sim *sim);

bool loop_alive(const Sim *sim);
void loop_begin_phase(Sim *sim, LsPhase phase);
void loop_digest(Sim *sim, Digest *digest, ClockRead at);

#endif
