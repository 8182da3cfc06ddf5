/* Runs a script on QuickJS. The engine's whole heap is in the run's arena. */
#include "js/host.h"

#include <stdio.h>

#include "js/awaits.h"
#include "js/context.h"
#include "js/jobs.h"
#include "js/library.h"
#include "js/script.h"
#include "js/stack.h"

/* About as many calls deep as Node allows. */
enum { SCRIPT_STACK_SIZE = 18 << 20 }; /* a little deeper than Node goes */
/* A step is a call or a round of a loop. In express, undici and async one takes about 100 ns. */
enum { MOST_STEPS = 300000000, WORK_PER_STEP = 10 };
/* Counted references free most garbage. Looking for cycles touches the whole heap, so it is left to the few
 * runs that grow this large. */
enum { FIRST_COLLECTION = 256 << 20 };

void values_push(Sim *sim, Values *values, JSValueConst value) {
    if (values->count == values->capacity) {
        values->capacity = values->capacity * 2 + 4;
        values->items = sim_resize(sim, values->items, values->capacity * sizeof *values->items);
    }
    values->items[values->count++] = JS_DupValue(js_context(sim), value);
}

/* ---- The engine's memory and time ---- */

static void *allocate(JSMallocState *state, size_t size) {
    Sim *sim = state->opaque;
    void *memory = arena_alloc(&sim->arena, size);
    if (!memory) sim_out_of_memory(sim);
    state->malloc_size += arena_usable_size(memory);
    return memory;
}

static void release(JSMallocState *state, void *memory) {
    state->malloc_size -= arena_usable_size(memory);
    sim_free(state->opaque, memory);
}

static void *resize(JSMallocState *state, void *memory, size_t size) {
    if (!size) {
        release(state, memory);
        return nullptr;
    }
    state->malloc_size -= arena_usable_size(memory);
    memory = sim_resize(state->opaque, memory, size);
    state->malloc_size += arena_usable_size(memory);
    return memory;
}

void host_charge_steps(Sim *sim) {
    Host *host = host_of(sim);
    uint64_t steps = host->steps + ENGINE_STEPS_PER_INTERRUPT - (uint64_t)engine_steps_to_interrupt(host->js);
    if (steps <= host->charged_steps) return;
    sim->work += (steps - host->charged_steps) * WORK_PER_STEP;
    host->charged_steps = steps;
}

void host_stop_if_endless(Sim *sim) {
    if (host_of(sim)->steps <= MOST_STEPS) return;
    /* It has just jumped back, so the loop's line is that of the next instruction, not the last. */
    JSContext *js = js_context(sim);
    Position position = stack_script_position(js);
    if (position.pc && position.pc == engine_frame_position(engine_frame(js)).pc) position.pc++;
    sim_limit(sim, stack_site(js, position),
              "the program has not ended after %d million calls and rounds of loops: is this loop endless?",
              MOST_STEPS / 1000000);
}

/* The engine only notes its place in a loop when it throws. So at the limit it is told to, and the run ends
 * as that error gets its stack. */
static int count_steps(JSRuntime *runtime, void *data) {
    Sim *sim = data;
    host_stop_if_endless(sim);
    host_of(sim)->steps += ENGINE_STEPS_PER_INTERRUPT;
    host_charge_steps(sim);
    return host_of(sim)->steps > MOST_STEPS;
}

static void start_engine(Sim *sim) {
    static const JSMallocFunctions ARENA = {allocate, release, resize, arena_usable_size};
    Host *host = sim->front_state = sim_new(sim, sizeof *host);
    JSRuntime *runtime = JS_NewRuntime2(&ARENA, sim);
    JS_SetMaxStackSize(runtime, SCRIPT_STACK_SIZE);
    JS_SetGCThreshold(runtime, FIRST_COLLECTION);
    JSContext *js = host->js = JS_NewContext(runtime);
    JS_SetInterruptHandler(runtime, count_steps, sim);
    JS_SetContextOpaque(js, host);
#define NEW_ATOM(word) host->atoms.word = JS_NewAtom(js, #word);
    HOST_ATOMS(NEW_ATOM)
    library_init(js);
    jobs_init(js);
    stack_init(js);
    last_match_init(js);
    if (sim_is_traced(sim)) awaits_watch(js);
}

/* ---- The life of the process ---- */

bool host_lifecycle(Sim *sim, const char *name, int argc, JSValueConst *argv) {
    JSValue result = js_call_export(js_context(sim), "internal/process/lifecycle", name, argc, argv);
    JS_FreeValue(js_context(sim), result);
    return !JS_IsException(result);
}

/* A fault in a built-in module, or a script that broke what they stand on. */
[[noreturn]] static void give_up(Sim *sim) {
    JSContext *js = js_context(sim);
    JSValue error = JS_GetException(js);
    const char *text =
        JS_ToCString(js, JS_IsError(js, error) ? JS_GetPropertyStr(js, error, "stack") : error);
    sim_limit(sim, (LsSite){}, "loopsim's own JavaScript failed: %s", text ? text : "");
}

static void enter_function(Sim *sim, const char *what, JSValueConst function,
                           void (*enter)(Sim *, const Task *)) {
    Task task = js_task(js_context(sim), LS_QUEUE_PROCESS, what, function, 0, nullptr);
    task_retain(sim, &task);
    enter(sim, &task);
    task_release(sim, &task);
}

static void load_late_modules(Sim *sim) {
    const Script *script = sim->program->code;
    if (sim->driver->is_unrehearsed) return;
    VEC_EACH (name, &script->late_modules) {
        JSValue exports = js_require(js_context(sim), *name);
        if (JS_IsException(exports)) give_up(sim);
        JS_FreeValue(js_context(sim), exports);
    }
    late_files_prepare(js_context(sim));
}

static void start(Sim *sim) {
    start_engine(sim);
    JSContext *js = js_context(sim);
    JSValue setup = js_require(js, "internal/start");
    if (JS_IsException(setup)) give_up(sim);
    host_of(sim)->process = JS_GetPropertyStr(js, setup, "process");
    host_of(sim)->own_emit = JS_GetProperty(js, host_of(sim)->process, host_of(sim)->atoms.emit);
    load_late_modules(sim);
    /* The script's own code and objects then lie on few pages. */
    arena_forget_free(&sim->arena);
    /* Now, or each schedule would pay for the start again. */
    host_charge_steps(sim);
    JSValue main = JS_GetPropertyStr(js, setup, "main");
    if (JS_ToBool(js, JS_GetPropertyStr(js, setup, "isModule"))) {
        host_of(sim)->exit_needs_script = true;
        loop_enter_module(sim, js_task(js, LS_QUEUE_PROCESS, "module", main, 0, nullptr));
    } else {
        enter_function(sim, "main", main, loop_enter_main);
    }
}

void host_set_thrower(Sim *sim, JSValueConst function) {
    Host *host = host_of(sim);
    JS_FreeValue(host->js, host->thrower);
    host->thrower = JS_DupValue(host->js, function);
}

static void uncaught(Sim *sim) {
    JSValue error = JS_GetException(js_context(sim));
    if (!host_lifecycle(sim, "uncaught", 1, &error)) give_up(sim);
    host_set_thrower(sim, JS_UNDEFINED);
    JS_FreeValue(js_context(sim), error);
}

/* Most scripts neither listen nor replace `emit`, and their runs end without a call into JavaScript. */
static bool process_listens(Sim *sim, JSAtom event) {
    const Host *host = host_of(sim);
    JSValue events = JS_GetProperty(host->js, host->process, host->atoms._events);
    JSValue emit = JS_GetProperty(host->js, host->process, host->atoms.emit);
    bool listens = !JS_StrictEq(host->js, emit, host->own_emit) ||
                   (JS_IsObject(events) && JS_HasProperty(host->js, events, event));
    JS_FreeValue(host->js, emit);
    JS_FreeValue(host->js, events);
    return listens;
}

NATIVE(emit_before_exit) {
    return host_lifecycle(js_sim(js), "beforeExit", 0, nullptr) ? JS_UNDEFINED : JS_EXCEPTION;
}

static void before_exit(Sim *sim) {
    context_enter(sim, 0);
    if (!process_listens(sim, host_of(sim)->atoms.beforeExit)) {
        drain(sim);
        return;
    }
    JSValue emit = JS_NewCFunction(js_context(sim), emit_before_exit, "", 0);
    enter_function(sim, "beforeExit", emit, loop_enter);
    JS_FreeValue(js_context(sim), emit);
}

static void exit_process(Sim *sim) {
    context_enter(sim, 0);
    host_charge_steps(sim);
    if (!host_of(sim)->exit_needs_script && !process_listens(sim, host_of(sim)->atoms.exit)) sim_exit(sim, 0);
    if (!host_lifecycle(sim, "emitLastExit", 0, nullptr))
        uncaught(sim);
    else
        drain_after_exit(sim);
    host_lifecycle(sim, "end", 0, nullptr);
    give_up(sim);
}

static void run_microtasks(Sim *sim) {
    jobs_run(sim);
    host_charge_steps(sim);
}

const FrontEnd SCRIPT_FRONT_END = {
    .load = script_load,
    .unload = script_unload,
    .rehearse = script_rehearse,
    .start = start,
    .enter_context = context_enter,
    .run_microtasks = run_microtasks,
    .count_microtasks = jobs_count,
    .report_rejections = jobs_report_rejections,
    .uncaught = uncaught,
    .before_exit = before_exit,
    .exit = exit_process,
    .where = stack_where,
    .each_unresumed = awaits_each_unresumed,
};
