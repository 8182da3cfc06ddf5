#include "loop/timers.h"

#include "loop/sim.h"

#define TIMER_OF(in_list) OWNER(in_list, Timer, link)

uint32_t timer_duration(double delay) {
    return delay >= 1 && delay <= LONGEST_DELAY_MS ? (uint32_t)delay : 1;
}

void timers_init(Sim *sim) {
    sim->loop.timers.next_expiry = sim->loop.timers.wake_at = NEVER;
}

static void activate(Sim *sim, Timer *timer) {
    if (timer->active) return;
    timer->active = true;
    sim->loop.timers.active++;
    sim->loop.timers.referenced += timer->referenced;
    task_retain(sim, &timer->task);
}

/* The timer may be gone when this returns. */
static void deactivate(Sim *sim, Timer *timer) {
    if (!timer->active) return;
    timer->active = false;
    sim->loop.timers.active--;
    sim->loop.timers.referenced -= timer->referenced;
    task_release(sim, &timer->task);
}

/* Joining a list changes neither its expiry nor its place. */
static void insert(Sim *sim, Timer *timer, Millis start) {
    Timers *timers = &sim->loop.timers;
    TimerList *list = timer_lists_find(&timers->lists, timer->duration);
    if (!list) {
        list = timer_lists_add(sim, &timers->lists, timer->duration, start + timer->duration);
        if (list->expiry < timers->next_expiry) {
            timers->next_expiry = list->expiry;
            timers->wake_at = sim->clock.loop_time + timer->duration;
        }
    }
    timer->start = start;
    list_remove(&timer->link);
    list_append(&list->timers, &timer->link);
    SIM_EMIT(sim, .kind = EVENT_ARMED, .task = &timer->task);
    activate(sim, timer);
}

static void drop_list(Sim *sim, TimerList *list) {
    Timers *timers = &sim->loop.timers;
    timer_lists_remove(&timers->lists, list);
    if (sim->node->before_node_11) sim->loop.closing_timer_handles = true;
    if (list != timers->running_list) sim_free(sim, list);
}

void timer_set(Sim *sim, Timer *timer, Task task, uint32_t duration, bool repeats, bool referenced) {
    *timer = (Timer){.task = task, .duration = duration, .repeats = repeats, .referenced = referenced};
    insert(sim, timer, clock_read(sim, READ_START));
}

void timer_refresh(Sim *sim, Timer *timer) {
    if (!timer->stopped) insert(sim, timer, clock_read(sim, READ_START));
}

void timer_clear(Sim *sim, Timer *timer) {
    if (timer->silenced) return;
    timer->silenced = true;
    if (!timer->active) return;
    SIM_EMIT(sim, .kind = EVENT_CANCELLED, .task = &timer->task);
    timer->stopped = true;
    list_remove(&timer->link);
    /* An unreferenced timer leaves its empty list behind, and that list still decides order. */
    TimerList *list =
        timer->referenced ? timer_lists_find(&sim->loop.timers.lists, timer->duration) : nullptr;
    if (list && list_empty(&list->timers)) drop_list(sim, list);
    deactivate(sim, timer);
}

void timer_reference(Sim *sim, Timer *timer, bool referenced) {
    if (timer->referenced == referenced) return;
    if (sim->node->before_node_11) sim_refuse(sim, "on Node 10, unref() of a timer");
    timer->referenced = referenced;
    if (timer->active) sim->loop.timers.referenced += referenced ? 1 : -1;
}

/* ---- The timers phase. Functions that return false were cut short by a throw. ---- */

static void repeat(Sim *sim, Timer *timer) {
    Millis start = sim->loop.timers.interval_start;
    if (sim->node->before_node_11) {
        sim->loop.step = STEP_AFTER_TIMER;
        Millis earliest = clock_read(sim, READ_INTERVAL) + 1 - timer->duration;
        start = GREATER(start, earliest);
    }
    insert(sim, timer, start);
}

static bool fire(Sim *sim, Timer *timer) {
    list_remove(&timer->link);
    bool returned = true;
    if (!timer->silenced) {
        if (timer->repeats) sim->loop.timers.interval_start = clock_read(sim, READ_INTERVAL);
        sim->loop.step = STEP_IN_TIMER;
        returned = task_call(sim, &timer->task);
    }
    bool survives = returned || !sim->node->before_node_11;
    if (timer->repeats && !timer->silenced && survives)
        repeat(sim, timer);
    else if (!list_linked(&timer->link))
        deactivate(sim, timer);
    return returned;
}

/* The timer is chosen before the drain, so a refresh from that drain is lost. */
static bool run_chosen(Sim *sim, Timer *timer, bool drain_first) {
    Task task = timer->task;
    task_retain(sim, &task);
    sim->loop.timers.chosen = timer;
    sim->loop.step = STEP_BEFORE_TIMER;
    bool returned = (!drain_first || drain_or_throw(sim)) && fire(sim, timer);
    sim->loop.timers.chosen = nullptr;
    task_release(sim, &task);
    return returned;
}

static void postpone(Sim *sim, TimerList *list, Millis expiry) {
    if (sim->node->before_node_11) {
        sim->loop.step = STEP_AFTER_TIMER;
        Millis earliest = clock_read(sim, READ_PASS) + 1;
        expiry = GREATER(expiry, earliest);
    }
    timer_lists_postpone(&sim->loop.timers.lists, list, expiry);
}

static bool run_due_timers(Sim *sim, TimerList *list) {
    Timers *timers = &sim->loop.timers;
    for (bool ran = false; !list_empty(&list->timers); ran = true) {
        Timer *timer = TIMER_OF(list->timers.next);
        if (timer->start + list->duration > timers->pass_time) {
            postpone(sim, list, timer->start + list->duration);
            return true;
        }
        if (!run_chosen(sim, timer, ran && !sim->node->before_node_11)) return false;
    }
    if (timer_lists_find(&timers->lists, list->duration) == list) drop_list(sim, list);
    return true;
}

static bool run_list(Sim *sim, TimerList *list, bool drain_first) {
    Timers *timers = &sim->loop.timers;
    timers->running_list = list;
    sim->loop.step = STEP_BEFORE_LIST;
    bool returned = (!drain_first || drain_or_throw(sim)) && run_due_timers(sim, list);
    timers->running_list = nullptr;
    if (timer_lists_find(&timers->lists, list->duration) != list) sim_free(sim, list);
    return returned;
}

static bool run_due_lists(Sim *sim) {
    Timers *timers = &sim->loop.timers;
    timers->next_expiry = NEVER;
    TimerList *list;
    for (bool ran = false; (list = timer_lists_first(&timers->lists)) && list->expiry <= timers->pass_time;
         ran = true)
        if (!run_list(sim, list, ran)) return false;
    if (list) {
        timers->next_expiry = list->expiry;
        timers->wake_at = GREATER(list->expiry, sim->clock.loop_time + 1);
    }
    return true;
}

/* On Node 10 each list is a libuv timer of its own, so a pass is one list. */
static bool run_one_list(Sim *sim, uint32_t duration) {
    TimerList *list = timer_lists_find(&sim->loop.timers.lists, duration);
    return !list || list->expiry > sim->loop.timers.pass_time || run_list(sim, list, false);
}

static void pass(Sim *sim) {
    Timers *timers = &sim->loop.timers;
    uint32_t first = timers->lists.count ? timer_lists_first(&timers->lists)->duration : 0;
    timers->wake_at = NEVER;
    sim->loop.step = STEP_NONE;
    timers->pass_time = clock_read(sim, READ_PASS);
    timers->in_pass = true;
    /* After a handled throw the pass starts again, with the same time. */
    while (!(sim->node->before_node_11 ? run_one_list(sim, first) : run_due_lists(sim))) loop_uncaught(sim);
    timers->in_pass = false;
    sim->loop.step = STEP_LAST_DRAIN;
    drain(sim);
}

Millis timers_wake_at(const Sim *sim) {
    const Timers *timers = &sim->loop.timers;
    if (!sim->node->before_node_11) return timers->wake_at;
    return timers->lists.count ? timer_lists_first(&timers->lists)->expiry : NEVER;
}

void timers_phase(Sim *sim) {
    loop_begin_phase(sim, LS_PHASE_TIMERS);
    clock_read(sim, READ_TURN);
    while (timers_wake_at(sim) <= sim->clock.loop_time) {
        pass(sim);
        if (sim->node->one_timers_pass) break;
    }
}

const Task *timers_next_task(const Sim *sim) {
    const TimerList *list = timer_lists_first(&sim->loop.timers.lists);
    if (!list || list_empty(&list->timers)) return nullptr;
    const Timer *timer = TIMER_OF(list->timers.next);
    return timer->start + timer->duration <= timers_wake_at(sim) ? &timer->task : nullptr;
}

/* ---- Digests ---- */

void timer_digest(Sim *sim, const Timer *timer, Digest *digest) {
    digest_add(digest, (uint64_t)timer->duration << 8 | (uint64_t)(timer == sim->loop.timers.chosen) << 5 |
                           (uint64_t)timer->repeats << 4 | (uint64_t)timer->referenced << 3 |
                           (uint64_t)timer->active << 2 | (uint64_t)timer->silenced << 1 | timer->stopped);
    task_digest(sim, &timer->task, digest);
}

/* Whatever is due in this pass, or in any to come, is just "due", no matter since when. */
static void digest_deadline(Digest *digest, Millis deadline, Millis due_by) {
    if (deadline <= due_by)
        digest_add(digest, 0);
    else
        digest_time(digest, deadline);
}

static void digest_pass(Sim *sim, Digest *digest, bool loop_time_stands) {
    const Timers *timers = &sim->loop.timers;
    digest_add(digest, timers->running_list ? timers->running_list->duration : 0);
    if (!timers->chosen) return;
    timer_digest(sim, timers->chosen, digest);
    if (!timers->chosen->repeats || sim->loop.step == STEP_BEFORE_TIMER) return;
    digest_deadline(digest, timers->interval_start + timers->chosen->duration, timers->pass_time);
    if (loop_time_stands) digest_time(digest, sim->clock.loop_time + timers->chosen->duration);
}

void timers_digest(Sim *sim, Digest *digest, ClockRead at) {
    const Timers *timers = &sim->loop.timers;
    /* Only the timers phase uses the loop time without reading it afresh. */
    bool loop_time_stands = sim->loop.phase == LS_PHASE_TIMERS && (at == READ_NONE || at == READ_SCRIPT);
    Millis due_by = timers->in_pass    ? timers->pass_time
                    : loop_time_stands ? sim->clock.loop_time
                                       : digest->now;
    if (loop_time_stands) digest_time(digest, sim->clock.loop_time);
    digest_deadline(digest, timers->wake_at, due_by);
    digest_deadline(digest, timers->next_expiry, due_by);
    if (timers->in_pass) digest_pass(sim, digest, loop_time_stands);

    timer_lists_in_order(&timers->lists, digest);
    digest_add(digest, timers->lists.count);
    for (uint32_t i = 0; i < timers->lists.count; i++) {
        const TimerList *list = digest->scratch.items[i];
        digest_add(digest, (uint64_t)list->duration << 1 | (list == timers->running_list));
        digest_deadline(digest, list->expiry, due_by);
        LIST_EACH (link, &list->timers) {
            timer_digest(sim, TIMER_OF(link), digest);
            digest_deadline(digest, TIMER_OF(link)->start + list->duration, due_by);
        }
        digest_add(digest, 0);
    }
}
