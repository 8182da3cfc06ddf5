#include "loop/timer_lists.h"

#include "loop/sim.h"

enum { FEW_LISTS = 16 };

static bool expires_before(const TimerList *a, const TimerList *b) {
    return a->expiry != b->expiry ? a->expiry < b->expiry : a->serial < b->serial;
}

static void put(TimerLists *lists, TimerList *list, uint32_t place) {
    lists->heap[place] = list;
    list->place = place;
}

static void settle(TimerLists *lists, TimerList *list, uint32_t place) {
    for (uint32_t parent; place && expires_before(list, lists->heap[parent = (place - 1) / 2]);
         place = parent)
        put(lists, lists->heap[parent], place);
    for (uint32_t child; (child = 2 * place + 1) < lists->count; place = child) {
        child += child + 1 < lists->count && expires_before(lists->heap[child + 1], lists->heap[child]);
        if (!expires_before(lists->heap[child], list)) break;
        put(lists, lists->heap[child], place);
    }
    put(lists, list, place);
}

/* Durations are often multiples of 10 or 1,000, so their low bits alone would collide. */
static TimerList **bucket_of(const TimerLists *lists, uint32_t duration) {
    return &lists->buckets[((uint64_t)(duration * 0x9e3779b1U) * lists->capacity) >> 32];
}

static void index_by_duration(TimerLists *lists, TimerList *list) {
    TimerList **bucket = bucket_of(lists, list->duration);
    list->next_in_bucket = *bucket;
    *bucket = list;
}

static void grow_heap(Sim *sim, TimerLists *lists) {
    TimerList **old = lists->heap;
    lists->capacity = lists->capacity ? lists->capacity * 2 : 8;
    lists->heap = sim_new(sim, (size_t)lists->capacity * 2 * sizeof(TimerList *));
    lists->buckets = lists->heap + lists->capacity;
    for (uint32_t i = 0; i < lists->count; i++) index_by_duration(lists, lists->heap[i] = old[i]);
    sim_free(sim, old);
}

TimerList *timer_lists_find(const TimerLists *lists, uint32_t duration) {
    TimerList *list = lists->count ? *bucket_of(lists, duration) : nullptr;
    while (list && list->duration != duration) list = list->next_in_bucket;
    return list;
}

TimerList *timer_lists_add(Sim *sim, TimerLists *lists, uint32_t duration, Millis expiry) {
    if (lists->count == lists->capacity) grow_heap(sim, lists);
    TimerList *list = sim_alloc(sim, sizeof *list);
    *list = (TimerList){.duration = duration, .expiry = expiry, .serial = ++lists->last_serial};
    list_init(&list->timers);
    index_by_duration(lists, list);
    settle(lists, list, lists->count++);
    return list;
}

void timer_lists_postpone(TimerLists *lists, TimerList *list, Millis expiry) {
    list->expiry = expiry;
    list->serial = ++lists->last_serial;
    settle(lists, list, list->place);
}

void timer_lists_remove(TimerLists *lists, TimerList *list) {
    TimerList **link = bucket_of(lists, list->duration);
    while (*link != list) link = &(*link)->next_in_bucket;
    *link = list->next_in_bucket;
    TimerList *last = lists->heap[--lists->count];
    if (last != list) settle(lists, last, list->place);
}

static int by_expiry(const void *left, const void *right) {
    return expires_before(*(TimerList *const *)left, *(TimerList *const *)right) ? -1 : 1;
}

void timer_lists_in_order(const TimerLists *lists, Digest *digest) {
    VEC_RESERVE(&digest->scratch, lists->count);
    const void **sorted = digest->scratch.items;
    digest->scratch.count = lists->count;
    bool few = lists->count <= FEW_LISTS; /* then qsort would take a third of a search's time */
    for (uint32_t i = 0; i < lists->count; i++) {
        uint32_t place = i;
        for (; few && place && expires_before(lists->heap[i], sorted[place - 1]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = lists->heap[i];
    }
    if (!few) qsort(sorted, lists->count, sizeof *sorted, by_expiry);
}
