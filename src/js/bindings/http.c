/* What Node's HTTP does in C++ and JavaScript cannot. */
#include "js/binding.h"

/* Each piece of a request's body is an outermost callback, although one read may bring several. */
NATIVE(end_callback) {
    Sim *sim = js_sim(js);
    return sim->loop.draining != DRAIN_NONE || drain_or_throw(sim) ? JS_UNDEFINED : JS_EXCEPTION;
}

/* For the Date header and the age of a request, which count in seconds. Were this a read by the script, every
 * millisecond of lag before a response would be a state of its own. */
NATIVE(wall_time) {
    Millis now = js_sim(js)->clock.now;
    sim_saw(js_sim(js), (uint64_t)now / 1000);
    return JS_NewInt64(js, WALL_CLOCK_EPOCH_MS + now);
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("endCallback", 0, end_callback),
    JS_CFUNC_DEF("wallTime", 0, wall_time),
};

const Binding http_binding = BINDING(FUNCTIONS);
