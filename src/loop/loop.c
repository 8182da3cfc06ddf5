#include "loop/loop.h"

#include "loop/sim.h"

enum { MOST_PENDING_RUNS = 8, MODULE_READ_TRIPS = 4 };

void loop_init(Sim *sim) {
    timers_init(sim);
    immediates_init(sim);
}

void loop_begin_phase(Sim *sim, LsPhase phase) {
    sim->loop.phase = phase;
    sim->loop.step = STEP_NONE;
}

static bool waits_for_something(const Sim *sim) {
    return sim->loop.timers.referenced || sim->kernel.keeping_alive || sim->kernel.pool.count;
}

static bool has_work_at_once(const Sim *sim) {
    return sim->loop.immediates.referenced || sim->loop.closing_timer_handles ||
           !list_empty(&sim->kernel.pending) || !list_empty(&sim->kernel.closing);
}

bool loop_alive(const Sim *sim) {
    return waits_for_something(sim) || has_work_at_once(sim);
}

static void pending_phase(Sim *sim) {
    loop_begin_phase(sim, LS_PHASE_PENDING);
    kernel_run_pending(sim);
}

/* Idle and prepare run no user code. What they leave behind is how long poll may sleep. */
static bool prepare_phase(Sim *sim) {
    loop_begin_phase(sim, LS_PHASE_PREPARE);
    return waits_for_something(sim) && !has_work_at_once(sim);
}

static void poll_phase(Sim *sim, bool may_sleep) {
    loop_begin_phase(sim, LS_PHASE_POLL);
    kernel_poll(sim, may_sleep, timers_wake_at(sim));
}

static void pending_phase_again(Sim *sim) {
    Loop *loop = &sim->loop;
    while (!list_empty(&sim->kernel.pending) && loop->pending_runs++ < MOST_PENDING_RUNS) pending_phase(sim);
    loop->pending_runs = 0;
}

static void close_phase(Sim *sim) {
    loop_begin_phase(sim, LS_PHASE_CLOSE);
    sim->loop.closing_timer_handles = false;
    kernel_run_closing(sim);
    sim->loop.step = STEP_TURN_END;
    clock_count_turn(sim);
}

/* libuv 1.45 moved the alive test from before the timers phase to after it. Unrolled, the phases
 * are the same, so a turn is counted from its timers phase in every version. */
static void run(Sim *sim) {
    Loop *loop = &sim->loop;
    const Profile *node = sim->node;
    if (!loop_alive(sim)) {
        SIM_CALL(sim, CALL_CLOCK); /* a stall here is as good as one at the next read */
        return;
    }
    loop->entering = true;
    do {
        loop->turn++;
        timers_phase(sim);
        if (node->timers_last && !loop->entering && !loop_alive(sim)) break;
        loop->entering = false;
        pending_phase(sim);
        bool may_sleep = prepare_phase(sim);
        poll_phase(sim, may_sleep);
        if (node->pending_after_poll) pending_phase_again(sim);
        check_phase(sim);
        close_phase(sim);
    } while (node->timers_last || loop_alive(sim));
}

void loop_main(Sim *sim) {
    sim->front->start(sim);
    do {
        run(sim);
        loop_begin_phase(sim, LS_PHASE_EXIT);
        sim->loop.step = STEP_BEFORE_EXIT;
        sim->front->before_exit(sim);
    } while (loop_alive(sim));
    sim->loop.step = STEP_NONE;
    sim->front->exit(sim);
    unreachable();
}

void loop_uncaught(Sim *sim) {
    bool nested = sim->loop.in_uncaught;
    sim->loop.in_uncaught = true;
    sim->front->uncaught(sim);
    sim->loop.in_uncaught = nested;
    immediate_set_empty(sim);
}

void loop_enter(Sim *sim, const Task *task) {
    if (task_call(sim, task))
        drain(sim);
    else
        loop_uncaught(sim);
}

void loop_enter_main(Sim *sim, const Task *task) {
    if (!task_call(sim, task)) {
        loop_uncaught(sim);
        if (sim->node->before_node_11) return;
    }
    drain(sim);
}

static bool read_module_again(Sim *sim, Job *job) {
    return job->trip < MODULE_READ_TRIPS;
}

void loop_enter_module(Sim *sim, Task task) {
    static const JobType READ_MODULE = {.again = read_module_again};
    if (sim->node->sync_modules)
        loop_enter(sim, &task);
    else
        pool_submit(sim, sim_alloc(sim, sizeof(Job)), &READ_MODULE, task, UNDECLARED);
}

void loop_next_tick(Sim *sim, Task task) {
    task_queue_push(sim, &sim->loop.ticks, task);
}

static bool run_ticks(Sim *sim) {
    sim->loop.draining = DRAIN_TICKS;
    while (sim->loop.ticks.count)
        if (!task_queue_run_next(sim, &sim->loop.ticks)) return false;
    return true;
}

[[gnu::noinline]] static bool drain_queues(Sim *sim) {
    Loop *loop = &sim->loop;
    bool returned;
    while ((returned = run_ticks(sim))) {
        loop->draining = DRAIN_MICROTASKS;
        sim->front->run_microtasks(sim);
        loop->draining = DRAIN_REJECTIONS;
        if (loop->ticks.count) continue;
        Reported reported = sim->front->report_rejections(sim);
        returned = reported != REPORT_THREW;
        if (reported != REPORTED_SOME) break;
    }
    loop->draining = DRAIN_NONE;
    return returned;
}

bool drain_or_throw(Sim *sim) {
    return (sim->loop.has_no_jobs && !sim->loop.ticks.count) || drain_queues(sim);
}

void drain(Sim *sim) {
    if (!drain_or_throw(sim)) loop_uncaught(sim);
}

void drain_after_exit(Sim *sim) {
    Reported reported;
    do {
        sim->front->run_microtasks(sim);
    } while ((reported = sim->front->report_rejections(sim)) == REPORTED_SOME);
    if (reported == REPORT_THREW) loop_uncaught(sim);
}

void loop_digest(Sim *sim, Digest *digest, ClockRead at) {
    const Loop *loop = &sim->loop;
    bool first_check_to_come = loop->turn <= 1 && !sim->node->drains_every_check;
    digest_add(digest, (uint64_t)loop->phase | (uint64_t)loop->step << 8 | (uint64_t)loop->draining << 16 |
                           (uint64_t)loop->pending_runs << 24 | (uint64_t)loop->entering << 32 |
                           (uint64_t)loop->in_uncaught << 33 | (uint64_t)loop->closing_timer_handles << 34 |
                           (uint64_t)first_check_to_come << 35);
    timers_digest(sim, digest, at);
    immediates_digest(sim, digest);
    task_queue_digest(sim, &loop->ticks, digest);
}
