/* Runs a scenario. A choice can fall in the middle of a callback, and a digest cannot see the C stack.
 * So whatever says how the program goes on is kept here, in the arena. */
#ifndef SCENARIO_INTERPRETER_H
#define SCENARIO_INTERPRETER_H

#include "loop/sim.h"
#include "scenario/syntax.h"

typedef enum Flow { FLOW_ON, FLOW_THROWN, FLOW_SUSPENDED } Flow;

/* A block that is being run. */
typedef struct Frame {
    const Statement *at; /* running, or else the next to run */
    const Statement *owner;
    struct Channel *channel; /* the socket or server that it is written in, or nullptr */
    uint32_t more_rounds;
    bool catches;
} Frame;

/* What is thrown. With no message, it is no error. */
typedef struct Error {
    const char *message;
    int line;
} Error;

typedef struct Listeners {
    const Callback **items;
    uint32_t count;
    uint32_t next, end; /* of the emit in progress */
} Listeners;

/* What `as NAME` keeps, or how often a `first` has run. */
typedef union Slot {
    struct Handle *handle;
    struct Channel *channel;
    int64_t count;
} Slot;

typedef struct Rejection {
    Link link;
    Error error;
} Rejection;

typedef struct Process {
    Listeners listeners[ON_EXIT + 1];
    Link rejections;
    uint32_t rejections_to_report; /* in the round that is under way */
    int exit_code;
    bool has_exit_code, is_exiting, is_dying;
} Process;

typedef struct Interpreter {
    Frame *frames;
    uint32_t depth, capacity;
    uint32_t steps;
    Error thrown;
    int traced_line; /* stands for the running line, once a throw has left it */

    TaskQueue jobs;
    struct Coroutine *coroutine; /* the innermost one that is running */
    uint32_t adoptions, adopted; /* Node 10's first job of an await: how many were queued, and have run */
    Link coroutines;             /* all that have not ended, for a trace */
    Process process;
    Link channels; /* those that may still do something */
    Slot slots[];
} Interpreter;

static inline Interpreter *interpreter_of(const Sim *sim) {
    return sim->front_state;
}

static inline Frame *top_frame(const Sim *sim) {
    return &interpreter_of(sim)->frames[interpreter_of(sim)->depth - 1];
}

static inline const Scenario *scenario_of(const Sim *sim) {
    return sim->program->code;
}

static inline LsSite site_of_line(const Sim *sim, int line) {
    return (LsSite){sim->program->source.name, line};
}

#define DECLARE_RUNNER(kind, keyword, parse, run, ...) Flow run(Sim *sim, const Statement *statement);
STATEMENTS(DECLARE_RUNNER)

/* ---- interpreter.c ---- */

Flow statement_run(Sim *sim, const Statement *statement);
void frames_grow(Sim *sim, const Statement *owner);

/* The block runs once the running statement has returned. The frame may move at the next push. */
static inline Frame *frames_push_in(Sim *sim, const Statement *owner, const Statement *block,
                                    struct Channel *channel) {
    Interpreter *interpreter = interpreter_of(sim);
    if (interpreter->depth == interpreter->capacity) frames_grow(sim, owner);
    Frame *frame = &interpreter->frames[interpreter->depth++];
    *frame = (Frame){.at = block, .owner = owner, .channel = channel};
    return frame;
}

/* In the channel of the running block. */
Frame *frames_push(Sim *sim, const Statement *owner, const Statement *block);
/* Runs the frames above `base`. They are gone when it returns, unless it is suspended. */
Flow frames_run(Sim *sim, uint32_t base);
/* Drops frames above `base` until one catches what was thrown. False if none does. */
bool frames_unwind(Sim *sim, uint32_t base);
void frames_digest(const Frame *frames, uint32_t count, Digest *digest);

Flow throw_error(Sim *sim, Error error);
void error_digest(Error error, Digest *digest);
/* Ends the run on Node 10, where the thing is missing or not modelled. */
void refuse_on_node_10(Sim *sim, const char *what);

/* ---- callback.c ---- */

const Callback *callback_new_closure(Sim *sim, const Statement *statement);

/* For the running statement. It has one owner, who frees it. */
static inline const Callback *callback_new(Sim *sim, const Statement *statement) {
    return statement->is_awaited || top_frame(sim)->channel ? callback_new_closure(sim, statement)
                                                            : &statement->plain;
}

static inline void callback_free(Sim *sim, const Callback *callback) {
    if (callback != &callback->statement->plain) sim_free(sim, (Callback *)callback);
}

/* False if it threw. */
bool callback_run(Sim *sim, const Callback *callback);
void callback_describe(Sim *sim, const void *data, Label *label);
void callback_digest(Sim *sim, const void *data, Digest *digest);

/* It runs the callback once, and frees it. */
extern const TaskType CALLBACK_ONCE;

static inline Task callback_task(Sim *sim, LsQueue queue, const Callback *callback) {
    return task_new(sim, queue, &CALLBACK_ONCE, (Callback *)callback);
}

void listeners_add(Sim *sim, Listeners *listeners, const Callback *callback);
/* False if one threw, and then the rest are not called. */
bool listeners_emit(Sim *sim, Listeners *listeners);
void listeners_clear(Sim *sim, Listeners *listeners);
void listeners_digest(Sim *sim, const Listeners *listeners, Digest *digest);

/* ---- scheduling.c ---- */

/* One that nothing can bring back to life reads as a name that was never set. */
void handle_digest(Sim *sim, const Name *name, const struct Handle *handle, Digest *digest);

/* ---- async.c ---- */

void jobs_add(Sim *sim, const TaskType *type, const void *data);
/* A job that starts the async block. */
void async_queue_start(Sim *sim, const Statement *block);
/* What it awaits is done. */
void coroutine_settle(Sim *sim, struct Coroutine *coroutine, Error error);
void coroutine_digest(Sim *sim, const struct Coroutine *coroutine, Digest *digest);
void async_each_unresumed(Sim *sim, void (*visit)(Sim *sim, LsSite site));
void jobs_run_all(Sim *sim);
void jobs_digest(Sim *sim, Digest *digest);

/* ---- module.c ---- */

void module_start(Sim *sim);
/* The top level has just thrown. */
void module_fail(Sim *sim);

/* ---- process.c ---- */

/* A promise that nobody awaits is rejected with what was just thrown. */
void process_reject(Sim *sim);
Reported process_report_rejections(Sim *sim);
void process_uncaught(Sim *sim);
void process_before_exit(Sim *sim);
[[noreturn]] void process_end(Sim *sim);
void process_digest(Sim *sim, Digest *digest);

#endif
