/* Calls that go to the thread pool. They touch no files, so only their trips and times matter. */
#include <string.h>

#include "program/calls.h"
#include "scenario/interpreter.h"

typedef struct Request {
    Job job;
    const Callback *callback;
    unsigned trips;
} Request;

static bool run(Sim *sim, void *data) {
    return callback_run(sim, ((Request *)data)->callback);
}

static void describe(Sim *sim, const void *data, Label *label) {
    callback_describe(sim, ((const Request *)data)->callback, label);
}

static void digest(Sim *sim, const void *data, Digest *into) {
    callback_digest(sim, ((const Request *)data)->callback, into);
}

static void release(Sim *sim, void *data) {
    callback_free(sim, ((Request *)data)->callback);
    sim_free(sim, data);
}

static bool has_more_trips(Sim *sim, Job *job) {
    return job->trip < OWNER(job, Request, job)->trips;
}

static bool came_after_node_10(const char *call) {
    return !strcmp(call, "fs.rm") || !strcmp(call, "fs.opendir") || !strcmp(call, "fs.lutimes");
}

Flow run_request(Sim *sim, const Statement *statement) {
    static const TaskType TASK = {.run = run, .describe = describe, .digest = digest, .release = release};
    static const JobType WORK = {.again = has_more_trips}, LOOKUP = {.is_lookup = true};
    if (sim->node->before_node_11 && came_after_node_10(statement->call))
        refuse_on_node_10(sim, statement->call);
    Request *request = sim_alloc(sim, sizeof *request);
    request->callback = callback_new(sim, statement);
    request->trips = pool_call_trips(sim->node, statement->call, statement->fails);
    pool_submit(sim, &request->job, strcmp(statement->call, "dns.lookup") ? &WORK : &LOOKUP,
                task_new(sim, LS_QUEUE_POOL, &TASK, request), statement->takes);
    return FLOW_ON;
}
