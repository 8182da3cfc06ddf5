/* What the loaders need of the engine. They find and read files themselves. */
#include <string.h>

#include "js/awaits.h"
#include "js/host.h"
#include "js/script.h"
#include "js/stack.h"

/* The engine keeps every module until the end. */
static const WrapType MODULE = {};

static JSValue wrap_module(JSContext *js, JSModuleDef *module) {
    return js_wrap(js, &MODULE, module);
}

static JSValue throw_syntax_error(JSContext *js, const char *name, Unit unit) {
    JSValue arguments[] = {JS_NewString(js, unit.error), JS_NewString(js, name), JS_NewInt32(js, unit.line),
                           JS_NewInt32(js, unit.column)};
    JSValue error = js_call_export(js, "internal/modules/errors", "syntaxError", 4, arguments);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return JS_IsException(error) ? error : JS_Throw(js, error);
}

/* (name, path, source, isModule) */
static Unit compile_file(JSContext *js, JSValueConst *argv) {
    const LsProgram *program = js_sim(js)->program;
    LsText source;
    const char *name = JS_ToCString(js, argv[0]), *path = JS_ToCString(js, argv[1]);
    source.bytes = JS_ToCStringLen(js, &source.size, argv[2]);
    Unit unit = compiler_compile(((Script *)program->code)->compiler, name, source,
                                 script_unit_flags(program, path, JS_ToBool(js, argv[3])));
    JS_FreeCString(js, name);
    JS_FreeCString(js, path);
    JS_FreeCString(js, source.bytes);
    return unit;
}

static JSValueConst ready_code(JSContext *js, JSValueConst *argv) {
    return JS_ToBool(js, argv[3]) ? JS_UNDEFINED : late_file_code(js, argv[0], argv[2]);
}

NATIVE(compiles) {
    return JS_NewBool(js, !JS_IsUndefined(ready_code(js, argv)) || !compile_file(js, argv).error);
}

/* The wrapper function of a CommonJS file, or an ES module that is yet to be linked. */
NATIVE(compile) {
    JSValue code = ready_code(js, argv);
    if (!JS_IsUndefined(code)) return JS_EvalFunction(js, JS_DupValue(js, code));
    Unit unit = compile_file(js, argv);
    if (unit.error) return throw_syntax_error(js, JS_ToCString(js, argv[0]), unit);
    code = code_read(js, unit.bytecode);
    if (JS_IsException(code)) return code;
    if (JS_ToBool(js, argv[3])) return wrap_module(js, JS_VALUE_GET_PTR(code));
    late_file_note(js, argv[0], argv[2], unit);
    /* The code is never freed: that would touch pages all over the heap, in every schedule. */
    return JS_EvalFunction(js, JS_DupValue(js, code));
}

NATIVE(list_exports) {
    LsText source;
    source.bytes = JS_ToCStringLen(js, &source.size, argv[0]);
    Unit unit = compiler_list_exports(((Script *)js_sim(js)->program->code)->compiler, source);
    JS_FreeCString(js, source.bytes);
    return unit.error ? JS_UNDEFINED : JS_ParseJSON(js, unit.bytecode.bytes, unit.bytecode.size, "");
}

/* ---- Modules whose exports are given, not compiled ---- */

static void each_name(JSContext *js, JSModuleDef *module, JSValueConst names, JSValueConst values) {
    for (uint32_t i = 0;; i++) {
        JSValue item = JS_GetPropertyUint32(js, names, i);
        if (!JS_IsString(item)) return;
        const char *name = JS_ToCString(js, item);
        if (JS_IsUndefined(values))
            JS_AddModuleExport(js, module, name);
        else
            JS_SetModuleExport(js, module, name, JS_GetPropertyUint32(js, values, i));
        JS_FreeCString(js, name);
        JS_FreeValue(js, item);
    }
}

static int evaluate_synthetic(JSContext *js, JSModuleDef *module) {
    JSValue parts = JS_GetModulePrivateValue(js, module);
    JSValue names = JS_GetPropertyUint32(js, parts, 0), evaluate = JS_GetPropertyUint32(js, parts, 1);
    JSValue values = JS_Call(js, evaluate, JS_UNDEFINED, 0, nullptr);
    if (!JS_IsException(values)) each_name(js, module, names, values);
    JS_FreeValue(js, values);
    JS_FreeValue(js, evaluate);
    JS_FreeValue(js, names);
    JS_FreeValue(js, parts);
    return JS_IsException(values) ? -1 : 0;
}

/* (name, [names, evaluate]): `evaluate` returns a value for each of the names. */
NATIVE(synthesize) {
    const char *name = JS_ToCString(js, argv[0]);
    JSModuleDef *module = JS_NewCModule(js, name, evaluate_synthetic);
    JS_FreeCString(js, name);
    JSValue names = JS_GetPropertyUint32(js, argv[1], 0);
    each_name(js, module, names, JS_UNDEFINED);
    JS_FreeValue(js, names);
    JS_SetModulePrivateValue(js, module, JS_DupValue(js, argv[1]));
    return wrap_module(js, module);
}

/* ---- Linking and running ---- */

static JSValueConst module_of(JSContext *js, JSValueConst handle) {
    return JS_MKPTR(JS_TAG_MODULE, js_unwrap(js, handle, &MODULE));
}

/* [specifier, attributes] for each import. */
NATIVE(requests) {
    JSValue list = JS_NewArray(js), attributes;
    JSAtom specifier;
    for (int i = 0; engine_module_request(module_of(js, argv[0]), i, &specifier, &attributes); i++) {
        JSValue request = JS_NewArray(js);
        JS_SetPropertyUint32(js, request, 0, JS_AtomToString(js, specifier));
        JS_SetPropertyUint32(js, request, 1, JS_DupValue(js, attributes));
        JS_SetPropertyUint32(js, list, (uint32_t)i, request);
    }
    return list;
}

static char *name_import(JSContext *js, const char *importer, const char *specifier, void *unused) {
    JSValue arguments[] = {JS_NewString(js, importer), JS_NewString(js, specifier)};
    JSValue result = js_call_export(js, "internal/modules/esm", "nameOfImport", 2, arguments);
    const char *text = JS_IsException(result) ? nullptr : JS_ToCString(js, result);
    char *name = text ? js_strdup(js, text) : nullptr;
    JS_FreeCString(js, text);
    JS_FreeValue(js, result);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return name;
}

/* All that it imports must have been compiled, so the engine finds each by its name. Returns a promise. */
NATIVE(evaluate) {
    JSValueConst module = module_of(js, argv[0]);
    JS_SetModuleLoaderFunc(JS_GetRuntime(js), name_import, nullptr, nullptr);
    if (JS_ResolveModule(js, module) < 0) return JS_EXCEPTION;
    return JS_EvalFunction(js, JS_DupValue(js, module));
}

NATIVE(namespace_of) {
    return JS_GetModuleNamespace(js, js_unwrap(js, argv[0], &MODULE));
}

NATIVE(meta_of) {
    return JS_GetImportMeta(js, js_unwrap(js, argv[0], &MODULE));
}

NATIVE(awaits) {
    return JS_NewBool(js, engine_module_awaits(module_of(js, argv[0])));
}

NATIVE(is_running) {
    return JS_NewBool(js, engine_module_is_running(module_of(js, argv[0])));
}

/* The engine runs each module as an async function, and leaves that function's promise unhandled. */
NATIVE(forget_rejections) {
    Values *rejected = &host_of(js_sim(js))->jobs.rejected;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rejected->count; i++) {
        JSValue reason = JS_PromiseResult(js, rejected->items[i]);
        if (JS_SameValue(js, reason, argv[0]))
            JS_FreeValue(js, rejected->items[i]);
        else
            rejected->items[kept++] = rejected->items[i];
        JS_FreeValue(js, reason);
    }
    rejected->count = kept;
    return JS_UNDEFINED;
}

/* Calls back when this version of Node would have read a module's file. */
NATIVE(after_read) {
    loop_enter_module(js_sim(js), js_task(js, LS_QUEUE_POOL, "import", argv[0], 0, nullptr));
    return JS_UNDEFINED;
}

/* ---- Top-level awaits that never resume ---- */

NATIVE(watch_awaits) {
    awaits_watch(js);
    return JS_UNDEFINED;
}

/* [file, line] */
NATIVE(unsettled_await) {
    LsSite site = awaits_unsettled_top_level(js);
    JSValue pair = JS_NewArray(js);
    if (!site.file) return pair;
    JS_SetPropertyUint32(js, pair, 0, JS_NewString(js, site.file));
    JS_SetPropertyUint32(js, pair, 1, JS_NewInt32(js, site.line));
    return pair;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("compile", 4, compile),
    JS_CFUNC_DEF("compiles", 4, compiles),
    JS_CFUNC_DEF("listExports", 1, list_exports),
    JS_CFUNC_DEF("synthesize", 2, synthesize),
    JS_CFUNC_DEF("requests", 1, requests),
    JS_CFUNC_DEF("evaluate", 1, evaluate),
    JS_CFUNC_DEF("namespaceOf", 1, namespace_of),
    JS_CFUNC_DEF("metaOf", 1, meta_of),
    JS_CFUNC_DEF("awaits", 1, awaits),
    JS_CFUNC_DEF("isRunning", 1, is_running),
    JS_CFUNC_DEF("forgetRejections", 1, forget_rejections),
    JS_CFUNC_DEF("afterRead", 1, after_read),
    JS_CFUNC_DEF("watchAwaits", 0, watch_awaits),
    JS_CFUNC_DEF("unsettledAwait", 0, unsettled_await),
};

const Binding modules_binding = BINDING(FUNCTIONS);
