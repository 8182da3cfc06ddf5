/* Promise jobs, and async blocks. A scenario cannot keep a promise, so each has one waiter at most. */
#include <stdio.h>
#include <string.h>

#include "scenario/interpreter.h"

/* Node 10 wraps an awaited promise in a new one: a job adopts it, and another passes its result on. */
typedef enum Stage { STAGE_RUNNING, STAGE_ADOPTING, STAGE_PASSING_ON, STAGE_RESUMING } Stage;

/* One run of an async block. */
typedef struct Coroutine {
    Link link;
    const Statement *block, *await;
    struct Coroutine *waiter; /* awaits this one */

    /* While it runs. */
    struct Coroutine *outer;
    uint32_t base;

    /* While it waits. */
    Frame *frames;
    uint32_t frame_count;
    Stage stage;
    uint32_t adoption; /* its number among them */
    bool is_settled;
    Error rejection;
} Coroutine;

void jobs_add(Sim *sim, const TaskType *type, const void *data) {
    sim->loop.has_no_jobs = false;
    task_queue_push(sim, &interpreter_of(sim)->jobs, task_new(sim, LS_QUEUE_PROMISE, type, (void *)data));
}

void jobs_run_all(Sim *sim) {
    TaskQueue *jobs = &interpreter_of(sim)->jobs;
    while (jobs->count)
        if (!task_queue_run_next(sim, jobs)) loop_uncaught(sim);
}

/* ---- promise and microtask, which differ in where a throw goes ---- */

static bool run_reaction(Sim *sim, void *callback) {
    if (!callback_run(sim, callback)) process_reject(sim);
    callback_free(sim, callback);
    return true;
}

Flow run_microtask(Sim *sim, const Statement *statement) {
    static const TaskType REACTION = {
        .run = run_reaction, .describe = callback_describe, .digest = callback_digest};
    const Callback *callback = callback_new(sim, statement);
    if (statement->kind == STATEMENT_PROMISE) {
        jobs_add(sim, &REACTION, callback);
    } else {
        refuse_on_node_10(sim, "queueMicrotask");
        jobs_add(sim, &CALLBACK_ONCE, callback);
    }
    return FLOW_ON;
}

/* ---- Running a coroutine ---- */

static void save_frames(Sim *sim, Coroutine *coroutine) {
    Interpreter *interpreter = interpreter_of(sim);
    coroutine->frame_count = interpreter->depth - coroutine->base;
    size_t size = coroutine->frame_count * sizeof(Frame);
    coroutine->frames = memcpy(sim_alloc(sim, size), interpreter->frames + coroutine->base, size);
    interpreter->depth = coroutine->base;
}

static void restore_frames(Sim *sim, Coroutine *coroutine) {
    for (uint32_t i = 0; i < coroutine->frame_count; i++)
        *frames_push(sim, coroutine->block, nullptr) = coroutine->frames[i];
    sim_free(sim, coroutine->frames);
    coroutine->frames = nullptr;
    coroutine->frame_count = 0;
}

/* Runs it to its next await, or to its end. */
static Flow advance(Sim *sim, Coroutine *coroutine) {
    Interpreter *interpreter = interpreter_of(sim);
    Error rejection = coroutine->rejection;
    coroutine->rejection = (Error){};
    coroutine->is_settled = false;
    coroutine->stage = STAGE_RUNNING;
    coroutine->base = interpreter->depth;
    coroutine->outer = interpreter->coroutine;
    if (coroutine->frames)
        restore_frames(sim, coroutine);
    else
        frames_push(sim, coroutine->block, coroutine->block->body);

    interpreter->coroutine = coroutine;
    bool throws = rejection.message && !frames_unwind(sim, coroutine->base);
    Flow flow = throws ? throw_error(sim, rejection) : frames_run(sim, coroutine->base);
    interpreter->coroutine = coroutine->outer;
    if (flow == FLOW_SUSPENDED) save_frames(sim, coroutine);
    return flow;
}

static void conclude(Sim *sim, Coroutine *coroutine, Flow flow) {
    if (flow == FLOW_SUSPENDED) return;
    if (coroutine->waiter)
        coroutine_settle(sim, coroutine->waiter,
                         flow == FLOW_THROWN ? interpreter_of(sim)->thrown : (Error){});
    else if (flow == FLOW_THROWN && coroutine->block == &scenario_of(sim)->main)
        module_fail(sim);
    else if (flow == FLOW_THROWN)
        process_reject(sim);
    list_remove(&coroutine->link);
    sim_free(sim, coroutine);
}

static Coroutine *new_coroutine(Sim *sim, const Statement *block) {
    Coroutine *coroutine = sim_alloc(sim, sizeof *coroutine);
    *coroutine = (Coroutine){.block = block, .stage = STAGE_RESUMING};
    if (sim_is_traced(sim)) list_append(&interpreter_of(sim)->coroutines, &coroutine->link);
    return coroutine;
}

void async_each_unresumed(Sim *sim, void (*visit)(Sim *sim, LsSite site)) {
    LIST_EACH (link, &interpreter_of(sim)->coroutines) {
        const Coroutine *coroutine = OWNER(link, Coroutine, link);
        if (coroutine->frames) visit(sim, site_of_line(sim, coroutine->await->line));
    }
}

Flow run_async(Sim *sim, const Statement *statement) {
    Coroutine *coroutine = new_coroutine(sim, statement);
    if (statement->is_awaited) coroutine->waiter = interpreter_of(sim)->coroutine;
    conclude(sim, coroutine, advance(sim, coroutine));
    return FLOW_ON;
}

/* ---- Waiting ---- */

static const TaskType AWAIT;

static bool run_await_job(Sim *sim, void *data) {
    Coroutine *coroutine = data;
    if (coroutine->stage == STAGE_RESUMING) {
        conclude(sim, coroutine, advance(sim, coroutine));
        return true;
    }
    interpreter_of(sim)->adopted += coroutine->stage == STAGE_ADOPTING;
    coroutine->stage++;
    if (coroutine->is_settled) jobs_add(sim, &AWAIT, coroutine);
    return true;
}

static void describe_await(Sim *sim, const void *data, Label *label) {
    const Coroutine *coroutine = data;
    snprintf(label->what, sizeof label->what, "%s",
             !coroutine->await                      ? "top level"
             : coroutine->stage == STAGE_ADOPTING   ? "await adopts a promise"
             : coroutine->stage == STAGE_PASSING_ON ? "await passes a result on"
                                                    : "await");
    label->site = site_of_line(sim, (coroutine->await ? coroutine->await : coroutine->block)->line);
}

static void digest_await(Sim *sim, const void *data, Digest *digest) {
    digest_add(digest, STATEMENT_AWAIT);
    coroutine_digest(sim, data, digest);
}

static const TaskType AWAIT = {.run = run_await_job, .describe = describe_await, .digest = digest_await};

void coroutine_settle(Sim *sim, Coroutine *coroutine, Error error) {
    coroutine->is_settled = true;
    coroutine->rejection = error;
    if (coroutine->stage > STAGE_ADOPTING) jobs_add(sim, &AWAIT, coroutine);
}

Flow run_await(Sim *sim, const Statement *statement) {
    Interpreter *interpreter = interpreter_of(sim);
    Coroutine *coroutine = interpreter->coroutine;
    coroutine->await = statement;
    if (statement->body)
        statement_run(sim, statement->body);
    else
        coroutine->is_settled = true;
    bool adopts = statement->body && sim->node->before_node_11;
    coroutine->stage = adopts ? STAGE_ADOPTING : STAGE_RESUMING;
    if (adopts) coroutine->adoption = interpreter->adoptions++;
    if (adopts || coroutine->is_settled) jobs_add(sim, &AWAIT, coroutine);
    return FLOW_SUSPENDED;
}

void async_queue_start(Sim *sim, const Statement *block) {
    jobs_add(sim, &AWAIT, new_coroutine(sim, block));
}

/* ---- Digests ---- */

void coroutine_digest(Sim *sim, const Coroutine *coroutine, Digest *digest) {
    for (; coroutine; coroutine = coroutine->waiter) {
        /* Its job and what it awaits both lead here. The place of the job ties the two together. */
        uint32_t place = coroutine->stage == STAGE_ADOPTING
                             ? coroutine->adoption - interpreter_of(sim)->adopted
                         : coroutine->stage == STAGE_RUNNING ? coroutine->base
                                                             : 0;
        bool is_main = coroutine->block == &scenario_of(sim)->main;
        digest_add(digest, (uint64_t)place << 8 | coroutine->stage << 3 | coroutine->is_settled << 2 |
                               is_main << 1 | 1);
        error_digest(coroutine->rejection, digest);
        frames_digest(coroutine->frames, coroutine->frame_count, digest);
        if (is_main && !coroutine->await) digest->mentioned |= coroutine->block->alone.reads;
    }
    digest_add(digest, 0);
}

void jobs_digest(Sim *sim, Digest *digest) {
    const Interpreter *interpreter = interpreter_of(sim);
    task_queue_digest(sim, &interpreter->jobs, digest);
    for (const Coroutine *running = interpreter->coroutine; running; running = running->outer)
        coroutine_digest(sim, running, digest);
    digest_add(digest, 0);
}
