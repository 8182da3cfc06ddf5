#include "js/jobs.h"

#include <stdio.h>

#include "js/awaits.h"
#include "js/context.h"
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

/* ---- Only for traces. A reaction is queued by whatever settles the promise, but belongs to the line that
 * asked for it. So each call of `then` notes its place, under the promise that it returns. ---- */

static const WrapType PLACE = {.finalize = sim_free};

static uint32_t key_of(const Sim *sim, const void *promise) {
    return (uint32_t)((size_t)((const char *)promise - (const char *)sim) / sizeof(void *));
}

static JSValue note_then(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int unused,
                         JSValue *then) {
    Sim *sim = js_sim(js);
    Jobs *jobs = &host_of(sim)->jobs;
    uint32_t queued = jobs->queue.count;
    jobs->in_then = true;
    JSValue promise = JS_Call(js, *then, self, argc, argv);
    jobs->in_then = false;
    if (!JS_IsObject(promise) || jobs->queue.count != queued) return promise;
    Place *place = sim_alloc(sim, sizeof *place);
    *place = stack_where(sim);
    JS_SetPropertyUint32(js, jobs->places, key_of(sim, JS_VALUE_GET_PTR(promise)),
                         js_wrap(js, &PLACE, place));
    return promise;
}

static void watch_then(JSContext *js) {
    host_of(js_sim(js))->jobs.places = JS_NewObjectProto(js, JS_NULL);
    JSValue global = JS_GetGlobalObject(js), class = JS_GetPropertyStr(js, global, "Promise");
    JSValue prototype = JS_GetPropertyStr(js, class, "prototype");
    JSValue then = JS_GetPropertyStr(js, prototype, "then");
    JSValue noting = JS_NewCFunctionData(js, note_then, 2, 0, 1, &then);
    JS_DefinePropertyValueStr(js, noting, "name", JS_NewString(js, "then"), JS_PROP_CONFIGURABLE);
    JS_SetPropertyStr(js, prototype, "then", noting);
}

static Place place_of_job(Sim *sim, const EngineJob *job) {
    JSContext *js = js_context(sim);
    const Jobs *jobs = &host_of(sim)->jobs;
    if (job->function != promise_reaction_job || jobs->in_then) return stack_where(sim);
    const void *promise = engine_promise_of(job->argv[REACTION_RESOLVE]);
    JSValue noted = promise ? JS_GetPropertyUint32(js, jobs->places, key_of(sim, promise)) : JS_UNDEFINED;
    if (JS_IsUndefined(noted))
        return (Place){.site = stack_site(js, engine_function_position(job->argv[REACTION_HANDLER]))};
    Place place = *(Place *)js_unwrap(js, noted, &PLACE);
    JS_FreeValue(js, noted);
    return place;
}

static Task new_traced_task(Sim *sim, const TaskType *type, EngineJob *job) {
    if (job->function == promise_reaction_job) awaits_note_settlement(sim, job->argv[REACTION_HANDLER]);
    Place place = place_of_job(sim, job);
    host_of(sim)->placed = &place;
    Task task = task_new(sim, LS_QUEUE_PROMISE, type, job);
    host_of(sim)->placed = nullptr;
    return task;
}

/* ---- The queue ---- */

/* It took three jobs in Node 10's V8. */
static void refuse_await(Sim *sim, JSValueConst handler) {
    if (!engine_resumes_await(handler)) return;
    Place place = {.site = stack_site(js_context(sim), engine_function_position(handler))};
    if (!place.site.file) return;
    host_of(sim)->placed = &place;
    sim_refuse(sim, "on Node 10, await");
}

/* It replaces the engine's queue, so that promise jobs are tasks like any other. */
int JS_EnqueueJob(JSContext *js, JSJobFunc *function, int argc, JSValueConst *argv) {
    static const TaskType JOB = {.run = run_job, .describe = describe_job};
    Sim *sim = js_sim(js);
    if (sim->node->before_node_11 && function == promise_reaction_job)
        refuse_await(sim, argv[REACTION_HANDLER]);
    EngineJob *job = sim_alloc(sim, sizeof *job + (size_t)argc * sizeof *argv);
    job->function = function == js_dynamic_import_job ? import_dynamically : function;
    job->argc = argc;
    for (int i = 0; i < argc; i++) job->argv[i] = JS_DupValue(js, argv[i]);
    Task task =
        sim_is_traced(sim) ? new_traced_task(sim, &JOB, job) : task_new(sim, LS_QUEUE_PROMISE, &JOB, job);
    if (function == promise_reaction_job && host_of(sim)->contexts.key)
        task.context =
            context_of(sim, argv[JS_IsObject(argv[REACTION_RESOLVE]) ? REACTION_RESOLVE : REACTION_HANDLER]);
    TaskQueue *queue = &host_of(sim)->jobs.queue;
    task_queue_push(sim, queue, task);
    /* A job that V8 does not have goes first, and so takes no turn. */
    if (function == promise_reaction_job && engine_resumes_surplus_await(argv[REACTION_HANDLER]))
        queue->ring[--queue->head & (queue->capacity - 1)] = task;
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
    if (!handled) context_mark(sim, promise);
    if (!handled)
        values_push(sim, rejected, promise);
    else if (rejected->count && JS_StrictEq(js, rejected->items[rejected->count - 1], promise))
        JS_FreeValue(js, rejected->items[--rejected->count]);
    else if (jobs->has_reported)
        values_push(sim, &jobs->handled_late, promise);
}

void jobs_init(JSContext *js) {
    JS_SetHostPromiseRejectionTracker(JS_GetRuntime(js), track_rejection, nullptr);
    if (sim_is_traced(js_sim(js))) watch_then(js);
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

/* A listener threw, and lifecycle.js has left in the array those that it did not get to. */
static void report_again_later(JSContext *js, JSValueConst unreported) {
    Sim *sim = js_sim(js);
    Values *rejected = &host_of(sim)->jobs.rejected, newer = *rejected;
    *rejected = (Values){};
    JSValue promise;
    for (uint32_t i = 0; JS_IsObject(promise = JS_GetPropertyUint32(js, unreported, i)); i++) {
        values_push(sim, rejected, promise);
        JS_FreeValue(js, promise);
    }
    for (uint32_t i = 0; i < newer.count; i++) {
        values_push(sim, rejected, newer.items[i]);
        JS_FreeValue(js, newer.items[i]);
    }
    sim_free(sim, newer.items);
}

Reported jobs_report_rejections(Sim *sim) {
    Jobs *jobs = &host_of(sim)->jobs;
    if (!jobs->rejected.count && !jobs->handled_late.count) return REPORTED_NOTHING;
    JSContext *js = js_context(sim);
    uint32_t late, unhandled;
    JSValue lists[] = {take_promises(js, &jobs->handled_late, true, &late),
                       take_promises(js, &jobs->rejected, false, &unhandled)};
    jobs->has_reported |= unhandled > 0;
    bool threw = (late || unhandled) && !host_lifecycle(sim, "reportRejections", 2, lists);
    if (threw && !sim->node->drops_rejections) report_again_later(js, lists[1]);
    JS_FreeValue(js, lists[0]);
    JS_FreeValue(js, lists[1]);
    return threw ? REPORT_THREW : late || unhandled ? REPORTED_SOME : REPORTED_NOTHING;
}
