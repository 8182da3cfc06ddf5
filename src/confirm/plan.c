/* Watches a replay, and ties all that the machine did in it to a call of the main thread. */
#include "confirm/plan.h"

#include "base/text.h"
#include "confirm/steps.h"
#include "kernel/files/request.h"
#include "program/program.h"
#include "search/replay.h"

/* Linux delays an ACK by 40 ms, and its timers tick 250 times a second. */
enum { KERNEL_TIMER_MS = 50 };

typedef struct Moment {
    Spot spot;
    uint64_t serial;
    uint64_t last_stamp; /* of the ready list, before the call */
} Moment;

typedef struct Planned {
    Step step;
    uint64_t moment; /* the serial */
    uint64_t stamp;  /* of its job: it can come before any socket with a later one */
    size_t order;
} Planned;

typedef struct Started {
    const Job *job;
    long number;
    Moment moment;
    size_t last_work; /* from 1; 0 before its first effect */
} Started;

typedef struct Planner {
    Replay replay;
    Counter counter;
    VEC(Moment) moments; /* since the poll before the last */
    size_t last_poll;    /* its place among those */
    VEC(Planned) steps;
    VEC(Started) running;
    long started_count;
    Millis spun;        /* time that shows at the next call */
    size_t waking_step; /* from 1: the finish whose place among the sockets is being chosen */
    Moment first_poll;
    Moment polls_after_shutdown[2]; /* by the parity of their count, until they have been given a nap */
    bool has_shut_down;
    size_t first_of_moment;
    bool walks_paths;
} Planner;

/* ---- Steps ---- */

static void move_step(Planned *planned, const Moment *moment) {
    planned->step.spot = moment->spot;
    planned->moment = moment->serial;
}

static void add_step(Planner *planner, Action action, long number) {
    Planned planned = {.step = {.action = action, .number = number}, .order = planner->steps.count};
    move_step(&planned, &VEC_LAST(&planner->moments));
    VEC_PUSH(&planner->steps, planned);
}

/* Time passes a millisecond at a time, and makes one step. */
static void add_time(Planner *planner, Millis duration) {
    if (planner->steps.count > planner->first_of_moment &&
        VEC_LAST(&planner->steps).step.action == ACTION_PASS)
        VEC_LAST(&planner->steps).step.number += duration;
    else
        add_step(planner, ACTION_PASS, duration);
}

static void forget_old_moments(Planner *planner) {
    Moment *items = planner->moments.items;
    planner->moments.count -= planner->last_poll;
    memmove(items, items + planner->last_poll, planner->moments.count * sizeof *items);
    planner->last_poll = planner->moments.count;
}

static void note_call(Planner *planner, const Sim *sim, SystemCall call) {
    count_call(&planner->counter, call);
    Moment moment = {planner->counter.spot, VEC_LAST(&planner->moments).serial + 1, sim->kernel.last_stamp};
    if (call == CALL_POLL) forget_old_moments(planner);
    if (call == CALL_POLL && moment.spot.polls == 1) planner->first_poll = moment;
    if (call == CALL_POLL && planner->has_shut_down)
        planner->polls_after_shutdown[moment.spot.polls % 2] = moment;
    planner->has_shut_down = call == CALL_SHUTDOWN || (planner->has_shut_down && call != CALL_POLL);
    VEC_PUSH(&planner->moments, moment);
    planner->first_of_moment = planner->steps.count;
    /* Even a sleep of no length is a step, since the preload finds its place again by them. */
    if (planner->spun || call == CALL_SLEEP) add_time(planner, planner->spun);
    planner->spun = 0;
}

static void note_time(Planner *planner, const Sim *sim, const Event *event) {
    if (event->step == LS_STEP_EARLY) {
        add_step(planner, ACTION_MISS, event->duration);
    } else if (sim->loop.step == STEP_TURN_END) {
        planner->spun += event->duration;
    } else if (event->step == LS_STEP_BUSY && sim->front == &SCENARIO_FRONT_END) {
        /* Exported, it reads the clock once to begin, and then until the time is up. */
        note_call(planner, sim, CALL_DATE);
        note_call(planner, sim, CALL_DATE);
        add_time(planner, event->duration);
    } else {
        add_time(planner, event->duration);
    }
}

/* ---- Files ---- */

static SystemCall call_of(const FsRequest *request) {
    switch (request->step) {
    case FS_OPEN:
    case FS_OPENDIR:
    case FS_PEEK:
    case FS_COPY_FILE: return CALL_OPEN;
    case FS_CLOSE: return CALL_CLOSE;
    case FS_READ: return CALL_READ;
    case FS_WRITE: return request->fd == 1 ? CALL_PRINT : request->fd == 2 ? CALL_NONE : CALL_WRITE;
    case FS_STAT:
    case FS_LSTAT:
    case FS_FSTAT: return CALL_STAT;
    case FS_ACCESS: return CALL_ACCESS;
    case FS_READDIR: return CALL_LIST;
    case FS_READ_ENTRIES: return CALL_NONE;
    case FS_COPY_CONTENT: return CALL_COPY;
    default: return CALL_FILE;
    }
}

static void note_file_call(Planner *planner, const Sim *sim, const FsRequest *request) {
    if (call_of(request) != CALL_NONE) note_call(planner, sim, call_of(request));
    /* It opens both of its files. */
    if (request->step == FS_COPY_FILE) count_call(&planner->counter, CALL_OPEN);
}

/* ---- Jobs ---- */

static Started *started_of(Planner *planner, const Job *job) {
    Started *started = planner->running.items;
    while (started->job != job) started++;
    return started;
}

static void add_job_step(Planner *planner, Action action, const Started *started) {
    add_step(planner, action, started->number);
    VEC_LAST(&planner->steps).stamp = started->job->stamp;
}

static void note_start(Planner *planner, const Sim *sim, const Job *job) {
    /* Lookups wait in a queue of their own, so among them it matters when each job is picked up. */
    if (sim->kernel.pool.busy_lookups) add_step(planner, ACTION_START, planner->started_count);
    VEC_PUSH(&planner->running, (Started){job, planner->started_count++, VEC_LAST(&planner->moments), 0});
}

/* Only a request for files has several effects in one trip. */
static void note_effect(Planner *planner, const Job *job) {
    Started *started = started_of(planner, job);
    if (started->last_work)
        planner->steps.items[started->last_work - 1].step.until = call_of((const FsRequest *)job);
    add_job_step(planner, ACTION_WORK, started);
    started->last_work = planner->steps.count;
}

/* The job took the script's buffer before the script changed it, so it works as soon as it has a thread. */
static void work_at_once(Planner *planner, const Job *job) {
    const Started *started = started_of(planner, job);
    for (size_t i = 0; i < started->last_work; i++) {
        Planned *planned = &planner->steps.items[i];
        if (planned->step.action == ACTION_WORK && planned->step.number == started->number)
            move_step(planned, &started->moment);
    }
}

static void note_finish(Planner *planner, const Sim *sim, const Job *job) {
    Started *started = started_of(planner, job);
    add_job_step(planner, ACTION_FINISH, started);
    *started = planner->running.items[--planner->running.count];
    if (!list_linked(&sim->kernel.pool.eventfd.in_ready)) planner->waking_step = planner->steps.count;
}

/* Linux can give a socket its place before it is ready, on an ACK for one. So the earlier the better, but not
 * before a call that the job has to follow. */
static bool may_precede(const Moment *moment, uint64_t own_stamp) {
    SystemCall call = moment->spot.call;
    return moment->last_stamp >= own_stamp &&
           (call == CALL_CLOCK || (call >= CALL_WATCH && call <= CALL_HANG_UP));
}

/* The ACK of a FIN is to come before the poll, which then takes that socket off the ready list again. */
static void wait_for_ack(Planner *planner, const Moment *finish) {
    Moment *poll = &planner->polls_after_shutdown[finish->spot.polls % 2];
    if (!poll->serial || poll->spot.polls != finish->spot.polls) return;
    add_step(planner, ACTION_NAP, KERNEL_TIMER_MS);
    move_step(&VEC_LAST(&planner->steps), poll);
    *poll = (Moment){};
}

/* The simulator puts the pool's wake-up ahead of a socket after the fact. A real job has to finish before the
 * call that makes the socket ready, and so have the effects that come before its own. */
static void place_waking(Planner *planner, const Sim *sim) {
    const Link *eventfd = &sim->kernel.pool.eventfd.in_ready;
    size_t last = planner->waking_step;
    planner->waking_step = 0;
    if (!list_linked(eventfd) || eventfd->next == &sim->kernel.ready) return;
    uint64_t stamp = OWNER(eventfd->next, Watcher, in_ready)->stamp;
    const Moment *moment = &VEC_LAST(&planner->moments);
    while (moment > planner->moments.items && moment->last_stamp >= stamp) moment--;
    while (moment > planner->moments.items && may_precede(moment - 1, sim->kernel.pool.eventfd.stamp))
        moment--;
    /* One call can make two sockets ready, and a job cannot be steered in between. The first is served now.
     */
    if (eventfd->prev != &sim->kernel.ready && moment < &VEC_LAST(&planner->moments) &&
        OWNER(eventfd->prev, Watcher, in_ready)->stamp > moment->last_stamp)
        moment++;
    for (Planned *planned = planner->steps.items + last; planned-- > planner->steps.items;) {
        if (planned->step.spot.polls < moment->spot.polls) break;
        if (planned->stamp && planned->stamp < stamp && planned->moment > moment->serial)
            move_step(planned, moment);
    }
    wait_for_ack(planner, moment);
}

/* ---- The replay ---- */

static void observe(void *observer, Sim *sim, const Event *event) {
    Planner *planner = observer;
    if (planner->waking_step) place_waking(planner, sim);
    switch (event->kind) {
    case EVENT_CALL:
        if (event->job)
            note_file_call(planner, sim, (const FsRequest *)event->job);
        else
            note_call(planner, sim, event->call);
        break;
    case EVENT_SUBMITTED:
        note_call(planner, sim, CALL_SUBMIT);
        planner->walks_paths |= strcmp(task_label(sim, event->task).what, "fs.realpath") == 0;
        break;
    case EVENT_STARTED: note_start(planner, sim, event->job); break;
    case EVENT_EFFECT: note_effect(planner, event->job); break;
    case EVENT_FINISHED: note_finish(planner, sim, event->job); break;
    case EVENT_ALARM: add_step(planner, ACTION_NAP, KERNEL_TIMER_MS); break;
    case EVENT_STEP:
        if (event->duration) note_time(planner, sim, event);
        break;
    default: break;
    }
}

static uint32_t answer(void *strategy, Sim *sim, const Choice *choice) {
    Planner *planner = strategy;
    uint32_t value = replay_answer(&planner->replay, sim, choice);
    if (value && choice->kind == CHOICE_ARRIVAL && choice->jobs) work_at_once(planner, *choice->jobs);
    return value;
}

/* V8's wake-ups would decide where the pool's results stand among the sockets. A script's own must go
 * through. */
static void hush_v8(Planner *planner, const Sim *sim) {
    if (!planner->started_count || !sim->kernel.parts[PART_NETWORK] || sim->kernel.parts[PART_WAKEUPS])
        return;
    add_step(planner, ACTION_HUSH, 0);
    move_step(&VEC_LAST(&planner->steps), &planner->first_poll);
}

static int compare_steps(const void *one, const void *other) {
    const Planned *a = one, *b = other;
    if (a->moment != b->moment) return a->moment < b->moment ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static void write_steps(Planner *planner, Steering *steering) {
    qsort(planner->steps.items, planner->steps.count, sizeof(Planned), compare_steps);
    Builder builder;
    FILE *text = builder_open(&builder);
    VEC_EACH (planned, &planner->steps) {
        const Step *step = &planned->step;
        fprintf(text, "%ld %ld %s %ld %s %ld %s\n", step->spot.polls, step->spot.submits,
                CALL_WORDS[step->spot.call], step->spot.nth, ACTION_WORDS[step->action], step->number,
                CALL_WORDS[step->until]);
        steering->times_reads |= step->spot.call == CALL_DATE;
    }
    steering->steps = builder_close(&builder);
}

Steering steering_for(const LsProgram *program, const Answers *answers) {
    Planner planner = {.replay = replay_of(answers, 0)};
    VEC_PUSH(&planner.moments, (Moment){});
    Driver driver = {.answer = answer, .strategy = &planner, .observe = observe, .observer = &planner};
    Machine *machine = machine_start(program, driver, false);
    machine_resume(machine, TO_THE_END);
    const Sim *sim = machine_sim(machine);
    note_call(&planner, sim, CALL_POLL);
    hush_v8(&planner, sim);
    add_step(&planner, ACTION_END, 0);

    Steering steering = {.walks_paths = planner.walks_paths,
                         .uses_sockets = sim->kernel.parts[PART_NETWORK] != nullptr,
                         .uses_random_values = sim->has_data_seed};
    write_steps(&planner, &steering);
    machine_free(machine);
    free(planner.moments.items);
    free(planner.steps.items);
    free(planner.running.items);
    return steering;
}
