/* setTimeout and setInterval, and the timers phase. */
#ifndef LOOP_TIMERS_H
#define LOOP_TIMERS_H

#include "loop/choice.h"
#include "loop/timer_lists.h"

#define LONGEST_DELAY_MS INT32_MAX

/* The front end owns the memory, and keeps it while the loop retains the task. */
typedef struct Timer {
    Link link;
    Task task;
    Millis start;
    uint32_t duration;
    bool repeats, referenced;
    bool active;   /* from being set until its last callback has returned */
    bool silenced; /* cleared: it will not call back again */
    bool stopped;  /* cleared while active: a refresh does nothing */
} Timer;

typedef struct Timers {
    TimerLists lists;
    uint32_t active, referenced;
    Millis next_expiry;
    Millis wake_at; /* the one libuv timer behind them all */

    /* The pass in progress. */
    Millis pass_time, interval_start;
    TimerList *running_list;
    Timer *chosen;
    bool in_pass;
} Timers;

/* A delay outside 1..LONGEST_DELAY_MS becomes 1, and a fraction is dropped. */
uint32_t timer_duration(double delay);

void timer_set(Sim *sim, Timer *timer, Task task, uint32_t duration, bool repeats, bool referenced);
void timer_clear(Sim *sim, Timer *timer);
void timer_refresh(Sim *sim, Timer *timer);
void timer_reference(Sim *sim, Timer *timer, bool referenced);

void timers_init(Sim *sim);
void timers_phase(Sim *sim);
/* When libuv's timer is due, or NEVER. Unreferenced timers count. */
Millis timers_wake_at(const Sim *sim);
/* The timer that poll is sleeping for, or nullptr. */
const Task *timers_next_task(const Sim *sim);

/* Leaves out when it is due, so it also serves for a timer that is in no list. */
void timer_digest(Sim *sim, const Timer *timer, Digest *digest);
void timers_digest(Sim *sim, Digest *digest, ClockRead at);

#endif
