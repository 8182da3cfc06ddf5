/* Node keeps one first-in, first-out list of timers per duration. This finds a list by its
 * duration, and the list that expires first. */
#ifndef LOOP_TIMER_LISTS_H
#define LOOP_TIMER_LISTS_H

#include "base/list.h"
#include "loop/task.h"

typedef struct TimerList {
    Link timers;
    Millis expiry;
    uint64_t serial; /* breaks ties in expiry */
    struct TimerList *next_in_bucket;
    uint32_t duration;
    uint32_t place; /* in the heap */
} TimerList;

/* Zeroed, it is empty. */
typedef struct TimerLists {
    TimerList **heap, **buckets; /* `capacity` of each */
    uint32_t count, capacity;
    uint64_t last_serial;
} TimerLists;

TimerList *timer_lists_find(const TimerLists *lists, uint32_t duration);
TimerList *timer_lists_add(Sim *sim, TimerLists *lists, uint32_t duration, Millis expiry);
/* Moves a list to a later expiry, behind those that are already there. */
void timer_lists_postpone(TimerLists *lists, TimerList *list, Millis expiry);
/* The caller frees the list. */
void timer_lists_remove(TimerLists *lists, TimerList *list);
/* Puts them into digest->scratch, the first to expire first. */
void timer_lists_in_order(const TimerLists *lists, Digest *digest);

static inline TimerList *timer_lists_first(const TimerLists *lists) {
    return lists->count ? lists->heap[0] : nullptr;
}

#endif
