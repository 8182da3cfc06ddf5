/* The script's clocks and random numbers. */
#include "js/host.h"
#include "js/stack.h"

/* One call site that reads this often in one callback is waiting for the clock. */
enum { READS_BEFORE_BUSY = 1000, READS_PER_BUSY_MS = 10, WORK_PER_READ = 4 };
/* The call, the test and the jump back. They are far cheaper than most steps, and the read pays for them. */
enum { STEPS_PER_ROUND = 3 };

static ClockSite *site_at(Sim *sim, ClockReads *reads, const uint8_t *pc) {
    if (reads->callback != sim->callbacks) {
        reads->callback = sim->callbacks;
        reads->count = 0;
    }
    for (uint32_t i = reads->count; i-- > 0;)
        if (reads->sites[i].pc == pc) return &reads->sites[i];
    if (reads->count == reads->capacity) {
        reads->capacity = reads->capacity * 2 + 4;
        reads->sites = sim_resize(sim, reads->sites, reads->capacity * sizeof *reads->sites);
    }
    reads->sites[reads->count] = (ClockSite){.pc = pc};
    return &reads->sites[reads->count++];
}

/* Milliseconds since the process began. How a wait moves the clock follows from what the script had seen
 * before, so that is not part of its history. */
static Millis read_clock(JSContext *js) {
    Sim *sim = js_sim(js);
    ClockReads *reads = &host_of(sim)->clock;
    uint64_t count = ++site_at(sim, reads, stack_script_position(js).pc)->reads;
    sim->work += WORK_PER_READ;
    if (count > 1) host_of(sim)->charged_steps += STEPS_PER_ROUND;
    Millis now = clock_read_for_script(sim, count == 1);
    if (count == 1 || now != reads->last_seen) sim_saw(sim, (uint64_t)now);
    if (count > READS_BEFORE_BUSY && count % READS_PER_BUSY_MS == 0) {
        clock_busy(sim, 1);
        now++;
    }
    return reads->last_seen = now;
}

NATIVE(elapsed) {
    return JS_NewInt64(js, read_clock(js));
}

NATIVE(date_now) {
    return JS_NewInt64(js, WALL_CLOCK_EPOCH_MS + read_clock(js));
}

/* `self` is new.target, and `engine` holds the engine's own Date. */
static JSValue construct_date(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int unused,
                              JSValue *engine) {
    bool is_new = JS_IsConstructor(js, self);
    if (is_new && argc) return JS_CallConstructor2(js, *engine, self, argc, argv);
    JSValue now = date_now(js, JS_UNDEFINED, 0, nullptr);
    JSValue date = JS_CallConstructor2(js, *engine, is_new ? self : *engine, 1, &now);
    if (is_new || JS_IsException(date)) return date;
    JSValue text = JS_ToString(js, date);
    JS_FreeValue(js, date);
    return text;
}

NATIVE(virtual_date) {
    JSValue constructor = JS_NewCFunctionData(js, construct_date, 7, 0, 1, argv);
    JS_SetConstructorBit(js, constructor, true);
    return constructor;
}

NATIVE(busy) {
    int64_t duration;
    if (JS_ToInt64(js, &duration, argv[0])) return JS_EXCEPTION;
    if (duration > 0) clock_busy(js_sim(js), duration);
    return JS_UNDEFINED;
}

NATIVE(math_random) {
    uint64_t bits = sim_random(js_sim(js));
    return JS_NewFloat64(js, (double)(bits >> 11) * 0x1p-53);
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("elapsed", 0, elapsed),
    JS_CFUNC_DEF("now", 0, date_now),
    JS_CFUNC_DEF("virtualDate", 1, virtual_date),
    JS_CFUNC_DEF("random", 0, math_random),
    JS_CFUNC_DEF("busy", 1, busy),
    JS_PROP_INT64_DEF("epoch", WALL_CLOCK_EPOCH_MS, 0),
};

const Binding clock_binding = BINDING(FUNCTIONS);
