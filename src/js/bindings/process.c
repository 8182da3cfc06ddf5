/* What a script is given, and how its run ends. */
#include "js/host.h"
#include "js/script.h"
#include "js/stack.h"
#include "kernel/files/files.h"

static JSValue new_strings(JSContext *js, LsStrings strings) {
    JSValue array = JS_NewArray(js);
    for (uint32_t i = 0; i < strings.count; i++)
        JS_SetPropertyUint32(js, array, i, JS_NewString(js, strings.items[i]));
    return array;
}

typedef enum Given { ARGUMENTS, ENVIRONMENT, MAIN_PATH, MAIN_SOURCE, IS_TRACED } Given;

static JSValue get_given(JSContext *js, JSValueConst self, int given) {
    const LsProgram *program = js_sim(js)->program;
    const LsOptions *options = &program->options;
    switch ((Given)given) {
    case ARGUMENTS: return new_strings(js, options->arguments);
    case ENVIRONMENT: return new_strings(js, options->env);
    case MAIN_PATH: return JS_NewString(js, files_main_path(js_sim(js)));
    case IS_TRACED: return JS_NewBool(js, sim_is_traced(js_sim(js)));
    case MAIN_SOURCE: return JS_NewStringLen(js, program->source.text, program->source.size);
    }
    return JS_UNDEFINED;
}

static JSValue get_profile(JSContext *js, JSValueConst self) {
    const Profile *node = js_sim(js)->node;
    JSValue row = JS_NewObject(js);
    JS_SetPropertyStr(js, row, "major", JS_NewInt32(js, node->major));
    JS_SetPropertyStr(js, row, "version", JS_NewString(js, node->version));
    JS_SetPropertyStr(js, row, "libuv", JS_NewString(js, node->libuv));
#define FLAG(name, member) JS_SetPropertyStr(js, row, name, JS_NewBool(js, node->member))
    FLAG("beforeNode11", before_node_11);
    JS_SetPropertyStr(js, row, "moduleErrorJobs", JS_NewInt32(js, node->module_error_jobs));
    FLAG("cancelsListen", cancels_listen);
    FLAG("syncModules", sync_modules);
    FLAG("newerStreams", newer_streams);
    FLAG("readlineByEvents", readline_by_events);
    FLAG("pipelineDrains", pipeline_drains);
    FLAG("blobReadsInSteps", blob_reads_in_steps);
    FLAG("guardedStreams", guarded_streams);
    FLAG("leanStreams", lean_streams);
    FLAG("oneTripFiles", one_trip_files);
    return row;
}

NATIVE(refuse) {
    const char *name = JS_ToCString(js, argv[0]);
    if (!name) return JS_EXCEPTION;
    sim_refuse(js_sim(js), "%s", name);
}

NATIVE(exit_run) {
    int32_t code;
    if (JS_ToInt32(js, &code, argv[0])) return JS_EXCEPTION;
    host_charge_steps(js_sim(js));
    sim_exit(js_sim(js), code);
}

/* (file, line), or the running line if there is no file. */
static LsSite site_of(JSContext *js, JSValueConst *argv) {
    Sim *sim = js_sim(js);
    if (!JS_IsString(argv[0])) return stack_where(sim).site;
    const char *file = JS_ToCString(js, argv[0]);
    LsSite site = {script_file_label(sim->program, file), 0};
    JS_ToInt32(js, &site.line, argv[1]);
    JS_FreeCString(js, file);
    return site;
}

/* (message, file, line): why the run fails, should its exit code not be 0. */
NATIVE(fail) {
    const char *message = JS_ToCString(js, argv[0]);
    if (!message) return JS_EXCEPTION;
    sim_fail(js_sim(js), site_of(js, argv + 1), message);
    JS_FreeCString(js, message);
    return JS_UNDEFINED;
}

/* (message, file, line) */
NATIVE(trace_throw) {
    Sim *sim = js_sim(js);
    size_t size;
    const char *message = JS_ToCStringLen(js, &size, argv[0]);
    if (!message) return JS_EXCEPTION;
    Place place = {.site = site_of(js, argv + 1)};
    host_of(sim)->placed = &place;
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_THROW, .text = {message, size});
    host_of(sim)->placed = nullptr;
    JS_FreeCString(js, message);
    return JS_UNDEFINED;
}

NATIVE(note_exit_code) {
    host_of(js_sim(js))->exit_needs_script = true;
    return JS_UNDEFINED;
}

NATIVE(size_pool) {
    const char *setting = JS_ToCString(js, argv[0]);
    if (!setting) return JS_EXCEPTION;
    pool_resize(js_sim(js), pool_size_of(setting));
    JS_FreeCString(js, setting);
    return JS_UNDEFINED;
}

/* After a throw that was handled without unwinding to the loop. */
NATIVE(force_turn) {
    immediate_set_empty(js_sim(js));
    return JS_UNDEFINED;
}

NATIVE(promise_result) {
    return JS_PromiseResult(js, argv[0]);
}

NATIVE(promise_state) {
    return JS_NewInt32(js, (int)JS_PromiseState(js, argv[0]));
}

NATIVE(is_handled) {
    return JS_NewBool(js, (int)JS_PromiseState(js, argv[0]) >= 0 && engine_promise_is_handled(argv[0]));
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CGETSET_MAGIC_DEF("arguments", get_given, nullptr, ARGUMENTS),
    JS_CGETSET_MAGIC_DEF("environment", get_given, nullptr, ENVIRONMENT),
    JS_CGETSET_MAGIC_DEF("mainPath", get_given, nullptr, MAIN_PATH),
    JS_CGETSET_MAGIC_DEF("mainSource", get_given, nullptr, MAIN_SOURCE),
    JS_CGETSET_MAGIC_DEF("isTraced", get_given, nullptr, IS_TRACED),
    JS_CGETSET_DEF("profile", get_profile, nullptr),
    JS_CFUNC_DEF("refuse", 1, refuse),
    JS_CFUNC_DEF("exit", 1, exit_run),
    JS_CFUNC_DEF("fail", 3, fail),
    JS_CFUNC_DEF("traceThrow", 3, trace_throw),
    JS_CFUNC_DEF("noteExitCode", 0, note_exit_code),
    JS_CFUNC_DEF("sizePool", 1, size_pool),
    JS_CFUNC_DEF("forceTurn", 0, force_turn),
    JS_CFUNC_DEF("promiseState", 1, promise_state),
    JS_CFUNC_DEF("promiseResult", 1, promise_result),
    JS_CFUNC_DEF("isHandled", 1, is_handled),
};

const Binding process_binding = BINDING(FUNCTIONS);
