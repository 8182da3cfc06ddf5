/* Start-up as an ES module, whose top level runs inside a promise job. */
#include <stdio.h>

#include "scenario/interpreter.h"

static bool queue_top_level(Sim *sim, void *data) {
    async_queue_start(sim, &scenario_of(sim)->main);
    return true;
}

void module_start(Sim *sim) {
    static const TaskType MODULE = {
        .run = queue_top_level, .describe = callback_describe, .digest = callback_digest};
    refuse_on_node_10(sim, "an ES module");
    loop_enter_module(sim, task_new(sim, LS_QUEUE_PROCESS, &MODULE, (void *)&scenario_of(sim)->main.plain));
}

/* An error of the top level, on its way through the promises of Node's loader. */
typedef struct Failure {
    Error error;
    int jobs_left;
} Failure;

static const TaskType FAILURE;

static bool pass_failure_on(Sim *sim, void *data) {
    Failure *failure = data;
    if (--failure->jobs_left)
        jobs_add(sim, &FAILURE, failure);
    else
        throw_error(sim, failure->error);
    return failure->jobs_left > 0;
}

static void describe_failure(Sim *sim, const void *data, Label *label) {
    snprintf(label->what, sizeof label->what, "the loader passes an error on");
    label->site = site_of_line(sim, ((const Failure *)data)->error.line);
}

static void digest_failure(Sim *sim, const void *data, Digest *digest) {
    const Failure *failure = data;
    error_digest(failure->error, digest);
    digest_add(digest, (uint64_t)failure->jobs_left);
}

static const TaskType FAILURE = {
    .run = pass_failure_on, .describe = describe_failure, .digest = digest_failure};

void module_fail(Sim *sim) {
    Failure *failure = sim_alloc(sim, sizeof *failure);
    *failure = (Failure){interpreter_of(sim)->thrown,
                         sim->node->module_error_jobs + scenario_of(sim)->has_top_level_await};
    jobs_add(sim, &FAILURE, failure);
}
