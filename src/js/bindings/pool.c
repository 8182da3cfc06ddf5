/* A trip through the pool for work that touches nothing else, such as a hash. The caller does the work. */
#include <stdio.h>

#include "js/binding.h"
#include "program/program.h"

typedef struct Trip {
    Job job;
    char what[LABEL_SIZE];
    JSValue done, callback;
    uint32_t holds;
} Trip;

static bool run(Sim *sim, void *data) {
    return js_call(js_context(sim), ((Trip *)data)->done, JS_UNDEFINED, 0, nullptr);
}

static void describe(Sim *sim, const void *data, Label *label) {
    const Trip *trip = data;
    snprintf(label->what, sizeof label->what, "%s", trip->what);
    if (JS_IsFunction(js_context(sim), trip->callback)) js_describe(js_context(sim), trip->callback, label);
}

static void retain(Sim *sim, void *data) {
    ((Trip *)data)->holds++;
}

static void release(Sim *sim, void *data) {
    Trip *trip = data;
    if (--trip->holds) return;
    JS_FreeValue(js_context(sim), trip->done);
    JS_FreeValue(js_context(sim), trip->callback);
    sim_free(sim, trip);
}

/* trip(what, done, the script's callback, whether an earlier trip of the call has had its declared time) */
NATIVE(make_trip) {
    static const TaskType TRIP = {.run = run, .describe = describe, .retain = retain, .release = release};
    static const JobType PURE = {};
    Sim *sim = js_sim(js);
    Trip *trip = sim_new(sim, sizeof *trip);
    const char *what = JS_ToCString(js, argv[0]);
    snprintf(trip->what, sizeof trip->what, "%s", what);
    JS_FreeCString(js, what);
    trip->done = JS_DupValue(js, argv[1]);
    trip->callback = JS_DupValue(js, argv[2]);
    Takes takes = directives_takes(&sim->program->directives, trip->what);
    if (takes.least >= 0 && JS_ToBool(js, argv[3])) takes = (Takes){};
    pool_submit(sim, &trip->job, &PURE, task_new(sim, LS_QUEUE_POOL, &TRIP, trip), takes);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {JS_CFUNC_DEF("trip", 4, make_trip)};
const Binding pool_binding = BINDING(FUNCTIONS);
