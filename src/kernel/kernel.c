#include "kernel/kernel.h"

#include "loop/sim.h"

/* libuv takes this many events at once, and asks again only if it got that many. */
enum { BATCH_LIMIT = 1024, MOST_BATCHES = 48 };

#define ALARM_OF(in_list) OWNER(in_list, Alarm, link)

void kernel_init(Sim *sim) {
    Kernel *kernel = &sim->kernel;
    Link *lists[] = {&kernel->ready,         &kernel->changed, &kernel->batch,         &kernel->pending,
                     &kernel->pending_batch, &kernel->closing, &kernel->closing_batch, &kernel->alarms};
    for (size_t i = 0; i < COUNT_OF(lists); i++) list_init(lists[i]);
    pool_init(sim);
}

Millis kernel_choose_duration(Sim *sim, Takes takes) {
    if (takes.least < 0) return 0;
    Millis spread = LESSER(takes.most - takes.least, (Millis)UINT32_MAX - 1);
    sim->kernel.choosing = takes;
    Millis duration =
        takes.least + choose(sim, &(Choice){.kind = CHOICE_DURATION, .options = (uint32_t)spread + 1});
    sim->kernel.choosing = (Takes){};
    return duration;
}

/* ---- Alarms ---- */

void alarm_set(Sim *sim, Alarm *alarm, Millis due) {
    Link *alarms = &sim->kernel.alarms, *place = alarms;
    list_remove(&alarm->link);
    while (place->prev != alarms && ALARM_OF(place->prev)->due > due) place = place->prev;
    alarm->due = due;
    list_insert_before(place, &alarm->link);
}

void alarm_cancel(Alarm *alarm) {
    list_remove(&alarm->link);
}

Millis kernel_next_alarm(const Sim *sim) {
    return list_empty(&sim->kernel.alarms) ? NEVER : ALARM_OF(sim->kernel.alarms.next)->due;
}

static void ring_next(Sim *sim) {
    Alarm *alarm = ALARM_OF(list_shift(&sim->kernel.alarms));
    SIM_EMIT(sim, .kind = EVENT_ALARM);
    alarm->ring(sim, alarm);
}

void kernel_catch_up(Sim *sim) {
    while (kernel_next_alarm(sim) < sim->clock.now) ring_next(sim);
}

/* What is due in this very millisecond may come just before poll looks, or just after. */
static void ring_alarms(Sim *sim, bool at_least_one) {
    kernel_catch_up(sim);
    for (; kernel_next_alarm(sim) <= sim->clock.now; at_least_one = false) {
        if (!at_least_one && choose(sim, &(Choice){.kind = CHOICE_ARRIVAL, .options = 2})) break;
        ring_next(sim);
    }
}

/* ---- Poll ---- */

static void register_changes(Sim *sim) {
    while (!list_empty(&sim->kernel.changed)) {
        Watcher *watcher = OWNER(list_shift(&sim->kernel.changed), Watcher, in_changed);
        if (watcher->registered != watcher->wanted) SIM_CALL(sim, CALL_WATCH);
        watcher->registered = watcher->wanted;
        watcher_wake(sim, watcher);
    }
}

/* One epoll_wait. What it reports stays on the ready list until a later one finds it idle, and
 * that is how a descriptor keeps its place. Returns how many it reported. */
static unsigned take_batch(Sim *sim) {
    Kernel *kernel = &sim->kernel;
    Link reported;
    list_init(&reported);
    unsigned count = 0;
    while (!list_empty(&kernel->ready) && count < BATCH_LIMIT) {
        Watcher *watcher = OWNER(list_shift(&kernel->ready), Watcher, in_ready);
        if (!watcher->registered) continue;
        watcher->found = watcher->type->readiness(sim, watcher) & (watcher->registered | IO_TROUBLE);
        if (!watcher->found) continue;
        list_append(&kernel->batch, &watcher->in_batch);
        list_append(&reported, &watcher->in_ready);
        count++;
    }
    list_move(&kernel->ready, &reported);
    return count;
}

static unsigned look(Sim *sim, bool woken) {
    if (!sim->kernel.pool.busy_threads && list_empty(&sim->kernel.alarms)) {
        pool_end_look(sim);
        return list_empty(&sim->kernel.ready) ? 0 : take_batch(sim);
    }
    bool job_may_be_the_cause = pool_next_due(sim) <= sim->clock.now;
    bool ready_before = woken && kernel_next_alarm(sim) <= sim->clock.now;
    uint64_t stamp = sim->kernel.last_stamp;
    ring_alarms(sim, ready_before && !job_may_be_the_cause);
    pool_collect(sim, woken && job_may_be_the_cause && stamp == sim->kernel.last_stamp);
    return take_batch(sim);
}

static unsigned sleep_until_ready(Sim *sim, Millis wake_at) {
    sim->loop.step = STEP_SLEEP;
    SIM_CALL(sim, CALL_SLEEP);
    unsigned count;
    do {
        Millis job_due = pool_next_due(sim), alarm_due = kernel_next_alarm(sim);
        Millis until = LESSER(wake_at, LESSER(job_due, alarm_due));
        if (until == NEVER) endless_asleep(sim);
        if (until > sim->clock.now) {
            const Task *awaited = !sim_is_traced(sim) ? nullptr
                                  : until == job_due  ? &pool_next_job(sim)->task
                                  : until == wake_at  ? timers_next_task(sim)
                                                      : nullptr;
            clock_sleep_until(sim, until, awaited);
        }
        count = look(sim, until < wake_at);
    } while (!count && sim->clock.now < wake_at);
    clock_read(sim, READ_WOKEN);
    return count;
}

static void serve(Sim *sim, Watcher *watcher, unsigned events) {
    sim->kernel.serving = watcher;
    watcher->type->serve(sim, watcher, events);
    sim->kernel.serving = nullptr;
}

static void serve_batch(Sim *sim) {
    Kernel *kernel = &sim->kernel;
    sim->loop.step = STEP_SERVE;
    while (!list_empty(&kernel->batch)) {
        Watcher *watcher = OWNER(list_shift(&kernel->batch), Watcher, in_batch);
        /* An earlier callback of this batch may have lost interest in it. */
        unsigned events = watcher->wanted ? watcher->found & (watcher->wanted | IO_TROUBLE) : 0;
        if (events) serve(sim, watcher, events);
        kernel->served_a_socket |= watcher != &kernel->pool.eventfd;
    }
    kernel->served_a_socket = false;
}

void kernel_poll(Sim *sim, bool may_sleep, Millis wake_at) {
    sim->loop.step = STEP_GLANCE;
    register_changes(sim);
    SIM_CALL(sim, CALL_POLL);
    unsigned count = look(sim, false);
    bool idle = may_sleep && !count;
    if (clock_read(sim, idle ? READ_IDLE : READ_POLL) < wake_at && idle)
        count = sleep_until_ready(sim, wake_at);
    serve_batch(sim);
    for (int batches = 1; count == BATCH_LIMIT && batches < MOST_BATCHES; batches++) {
        SIM_CALL(sim, CALL_POLL);
        count = look(sim, false);
        clock_read(sim, READ_POLL);
        serve_batch(sim);
    }
}

/* ---- Pending and close. Each takes what is there now; what that queues waits for another run. ---- */

void kernel_run_pending(Sim *sim) {
    Kernel *kernel = &sim->kernel;
    list_move(&kernel->pending_batch, &kernel->pending);
    while (!list_empty(&kernel->pending_batch))
        serve(sim, OWNER(list_shift(&kernel->pending_batch), Watcher, in_pending), IO_WRITE);
}

void kernel_run_closing(Sim *sim) {
    Kernel *kernel = &sim->kernel;
    list_move(&kernel->closing_batch, &kernel->closing);
    while (!list_empty(&kernel->closing_batch)) {
        Watcher *watcher = OWNER(list_shift(&kernel->closing_batch), Watcher, in_closing);
        watcher->type->closed(sim, watcher);
    }
}

/* ---- Digests ---- */

static void digest_watchers(const Link *list, size_t link_offset, Digest *digest) {
    LIST_EACH (link, list) {
        const Watcher *watcher = (const Watcher *)(const void *)((const char *)link - link_offset);
        unsigned found = list_linked(&watcher->in_batch) ? watcher->found : 0;
        digest_add(digest, watcher->identity << 12 | found << 8 | watcher->wanted << 4 | watcher->registered);
    }
    digest_add(digest, 0);
}

static void digest_network(Sim *sim, Digest *digest) {
    const Kernel *kernel = &sim->kernel;
    digest_watchers(&kernel->ready, offsetof(Watcher, in_ready), digest);
    digest_watchers(&kernel->changed, offsetof(Watcher, in_changed), digest);
    digest_watchers(&kernel->batch, offsetof(Watcher, in_batch), digest);
    digest_watchers(&kernel->pending, offsetof(Watcher, in_pending), digest);
    digest_watchers(&kernel->pending_batch, offsetof(Watcher, in_pending), digest);
    digest_watchers(&kernel->closing, offsetof(Watcher, in_closing), digest);
    digest_watchers(&kernel->closing_batch, offsetof(Watcher, in_closing), digest);
    digest_add(digest, (kernel->serving ? kernel->serving->identity : 0) << 1 | kernel->served_a_socket);
    digest_add(digest, kernel->keeping_alive);
    pool_digest_places(sim, digest);
}

void kernel_digest(Sim *sim, Digest *digest) {
    const Kernel *kernel = &sim->kernel;
    pool_digest(sim, digest);
    if (kernel->choosing.most)
        digest_add(digest, (uint64_t)kernel->choosing.least << 32 ^ (uint64_t)kernel->choosing.most);
    /* Exactly, not by order: an overdue alarm may set the next one from its own time. */
    LIST_EACH (link, &kernel->alarms) {
        digest_add(digest, ALARM_OF(link)->identity);
        digest_add(digest, (uint64_t)(ALARM_OF(link)->due - digest->now));
    }
    if (kernel->parts[PART_NETWORK]) digest_network(sim, digest);
    for (int i = 0; i < PART_COUNT; i++)
        if (kernel->parts[i]) kernel->parts[i]->digest(sim, kernel->parts[i], digest);
}
