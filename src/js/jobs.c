#include "js/jobs.h"

#include <stdio.h>

#include "js/stack.h"

enum { REACTION_RESOLVE = 0, REACTION_HANDLER = 2 };

typedef struct EngineJob {
    JSJobFunc *function;
    int argc;
    JSValue argv[];
} EngineJob;

static JSValue import_dynamically(JSContext *js, int argc, JSValueConst *argv) {
    return js_call_export(js, "internal/modules/esm", "importDynamically", argc, argv);
}

static bool run_job(Sim *sim, void *data) {
    EngineJob *job = data;
    JSContext *js = js_context(sim);
    JSValue result = job->function(js, job->argc, job->argv);
    JS_FreeValue(js, result);
    for (int i = 0; i < job->argc; i++) JS_FreeValue(js, job->argv[i]);
    sim_free(sim, job);
    return !JS_IsException(result);
}

static void describe_job(Sim *sim, const void *data, Label *label) {
    const EngineJob *job = data;
    const char *what = job->function == import_dynamically ? "import" : "promise adopts a thenable";
    if (job->function == promise_reaction_job) {
        JSValueConst handler = job->argv[REACTION_HANDLER];
        js_describe(js_context(sim), handler, label);
        what = engine_resumes_await(handler)            ? "await"
               : engine_function_position(handler).code ? "then"
                                                        : "promise passes its result on";
    }
    snprintf(label->what, sizeof label->what, "%s", what);
}

/* A reaction is queued by whatever settles the promise, but belongs to the line that asked for it. */
static Task new_traced_task(Sim *sim, const TaskType *type, EngineJob *job) {
    Label label = {0};
    describe_job(sim, job, &label);
    Place place = {.site = label.site};
    if (label.site.file) host_of(sim)->placed = &place;
    Task task = task_new(sim, LS_QUEUE_PROMISE, type, job);
    host_of(sim)->placed = NULL;
    return task;
}

/* It replaces the engine's queue, so that promise jobs are tasks like any other. */
int JS_EnqueueJob(JSContext *js, JSJobFunc *function, int argc, JSValueConst *argv) {
    static const TaskType JOB = {.run = run_job, .describe = describe_job};
    Sim *sim = js_sim(js);
    EngineJob *job = sim_alloc(sim, sizeof *job + (size_t)argc * sizeof *argv);
    job->function = function == js_dynamic_import_job ? import_dynamically : function;
    job->argc = argc;
    for (int i = 0; i < argc; i++) job->argv[i] = JS_DupValue(js, argv[i]);
    Task task =
        sim_is_traced(sim) ? new_traced_task(sim, &JOB, job) : task_new(sim, LS_QUEUE_PROMISE, &JOB, job);
    task_queue_push(sim, &host_of(sim)->jobs.queue, task);
    return 0;
}

void jobs_run(Sim *sim) {
    TaskQueue *queue = &host_of(sim)->jobs.queue;
    while (queue->count)
        if (!task_queue_run_next(sim, queue)) loop_uncaught(sim);
}

uint32_t jobs_count(Sim *sim) {
    return host_of(sim)->jobs.queue.count;
}

/* ---- Rejections ---- */

static void track_rejection(JSContext *js, JSValueConst promise, JSValueConst reason, JS_BOOL handled,
                            void *unused) {
    Sim *sim = js_sim(js);
    Jobs *jobs = &host_of(sim)->jobs;
    Values *rejected = &jobs->rejected;
    if (!handled)
        values_push(sim, rejected, promise);
    else if (rejected->count && JS_StrictEq(js, rejected->items[rejected->count - 1], promise))
        JS_FreeValue(js, rejected->items[--rejected->count]);
    else if (jobs->has_reported)
        values_push(sim, &jobs->handled_late, promise);
}

void jobs_init(JSContext *js) {
    JS_SetHostPromiseRejectionTracker(JS_GetRuntime(js), track_rejection, NULL);
}

/* Empties the list into an array of those that are `handled`, or are not. */
static JSValue take_promises(JSContext *js, Values *promises, bool handled, uint32_t *count) {
    JSValue array = JS_NewArray(js);
    *count = 0;
    for (uint32_t i = 0; i < promises->count; i++) {
        if (engine_promise_is_handled(promises->items[i]) == handled)
            JS_DefinePropertyValueUint32(js, array, (*count)++, promises->items[i], JS_PROP_C_W_E);
        else
            JS_FreeValue(js, promises->items[i]);
    }
    promises->count = 0;
    return array;
}

bool jobs_report_rejections(Sim *sim) {
    Jobs *jobs = &host_of(sim)->jobs;
    if (!jobs->rejected.count && !jobs->handled_late.count) return false;
    JSContext *js = js_context(sim);
    uint32_t late, unhandled;
    JSValue lists[] = {take_promises(js, &jobs->handled_late, true, &late),
                       take_promises(js, &jobs->rejected, false, &unhandled)};
    jobs->has_reported |= unhandled > 0;
    if ((late || unhandled) && !host_lifecycle(sim, "reportRejections", 2, lists)) loop_uncaught(sim);
    JS_FreeValue(js, lists[0]);
    JS_FreeValue(js, lists[1]);
    return late || unhandled;
}
