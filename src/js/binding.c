#include "js/binding.h"

#include <stdio.h>

#include "js/host.h"
#include "js/stack.h"

JSValue js_new_array(JSContext *js, int count, JSValueConst *items) {
    JSValue array = JS_NewArray(js);
    for (int i = 0; i < count; i++)
        JS_DefinePropertyValueUint32(js, array, (uint32_t)i, JS_DupValue(js, items[i]), JS_PROP_C_W_E);
    return array;
}

uint32_t js_length(JSContext *js, JSValueConst list) {
    OWNED length = JS_IsObject(list) ? JS_GetProperty(js, list, ATOM(length)) : JS_UNDEFINED;
    return JS_VALUE_GET_TAG(length) == JS_TAG_INT ? (uint32_t)GREATER(JS_VALUE_GET_INT(length), 0) : 0;
}

bool js_call(JSContext *js, JSValueConst function, JSValueConst self, int argc, JSValueConst *argv) {
    JSValue result = JS_Call(js, function, self, argc, argv);
    JS_FreeValue(js, result);
    if (JS_IsException(result)) host_set_thrower(js_sim(js), function);
    return !JS_IsException(result);
}

JSValue js_call_export(JSContext *js, const char *module, const char *name, int argc, JSValueConst *argv) {
    JSValue exports = js_require(js, module);
    if (JS_IsException(exports)) return exports;
    JSValue function = JS_GetPropertyStr(js, exports, name);
    JSValue result = JS_IsException(function) ? function : JS_Call(js, function, exports, argc, argv);
    JS_FreeValue(js, function);
    JS_FreeValue(js, exports);
    return result;
}

JSValue js_throw_wrong_type(JSContext *js, const char *name, const char *expected, JSValueConst value) {
    JSValue arguments[] = {JS_NewString(js, name), JS_NewString(js, expected), value};
    JSValue thrown = js_call_export(js, "internal/validators", "wrongType", 3, arguments);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return thrown;
}

/* ---- Tasks ---- */

typedef struct Callback {
    const char *what;
    uint32_t holds;
    int argc;
    JSValue function, argv[];
} Callback;

static bool run_callback(Sim *sim, void *data) {
    Callback *callback = data;
    return js_call(js_context(sim), callback->function, JS_UNDEFINED, callback->argc, callback->argv);
}

static void describe_callback(Sim *sim, const void *data, Label *label) {
    const Callback *callback = data;
    if (callback->what) snprintf(label->what, sizeof label->what, "%s", callback->what);
    js_describe(js_context(sim), callback->function, label);
}

static void retain_callback(Sim *sim, void *data) {
    ((Callback *)data)->holds++;
}

static void release_callback(Sim *sim, void *data) {
    Callback *callback = data;
    if (--callback->holds) return;
    JSContext *js = js_context(sim);
    JS_FreeValue(js, callback->function);
    for (int i = 0; i < callback->argc; i++) JS_FreeValue(js, callback->argv[i]);
    sim_free(sim, callback);
}

Task js_task(JSContext *js, LsQueue queue, const char *what, JSValueConst function, int argc,
             JSValueConst *argv) {
    static const TaskType CALLBACK = {.run = run_callback,
                                      .describe = describe_callback,
                                      .retain = retain_callback,
                                      .release = release_callback};
    Sim *sim = js_sim(js);
    Callback *callback = sim_alloc(sim, sizeof *callback + (size_t)argc * sizeof *argv);
    *callback = (Callback){.what = what, .argc = argc, .function = JS_DupValue(js, function)};
    for (int i = 0; i < argc; i++) callback->argv[i] = JS_DupValue(js, argv[i]);
    return task_new(sim, queue, &CALLBACK, callback);
}

void js_describe(JSContext *js, JSValueConst function, Label *label) {
    stack_describe(js, engine_function_position(function), label);
}

/* ---- C data in a JavaScript object ---- */

typedef struct Wrapped {
    const WrapType *type;
    void *data;
} Wrapped;

static void finalize_wrapped(JSRuntime *runtime, JSValue object) {
    Wrapped *wrapped = JS_GetOpaque(object, CLASS_WRAPPED);
    if (wrapped->type->finalize) wrapped->type->finalize(sim_current(), wrapped->data);
    sim_free(sim_current(), wrapped);
}

JSValue js_wrap(JSContext *js, const WrapType *type, void *data) {
    if (!JS_IsRegisteredClass(JS_GetRuntime(js), CLASS_WRAPPED))
        JS_NewClass(JS_GetRuntime(js), CLASS_WRAPPED, &(JSClassDef){"Handle", .finalizer = finalize_wrapped});
    Wrapped *wrapped = sim_alloc(js_sim(js), sizeof *wrapped);
    *wrapped = (Wrapped){type, data};
    JSValue object = JS_NewObjectClass(js, CLASS_WRAPPED);
    JS_SetOpaque(object, wrapped);
    return object;
}

void *js_unwrap(JSContext *js, JSValueConst value, const WrapType *type) {
    Wrapped *wrapped = JS_GetOpaque(value, CLASS_WRAPPED);
    if (wrapped && wrapped->type == type) return wrapped->data;
    JS_ThrowTypeError(js, "Illegal invocation");
    return nullptr;
}

/* ---- Bytes ---- */

uint8_t *js_bytes(JSContext *js, JSValueConst array, size_t *size) {
    size_t offset, whole;
    JSValue buffer = JS_GetTypedArrayBuffer(js, array, &offset, size, nullptr);
    if (JS_IsException(buffer)) return nullptr;
    uint8_t *bytes = JS_GetArrayBuffer(js, &whole, buffer);
    JS_FreeValue(js, buffer);
    return bytes ? bytes + offset : nullptr;
}

JSValue js_new_bytes(JSContext *js, const void *bytes, size_t size) {
    JSValue arguments[] = {JS_NewArrayBufferCopy(js, size ? bytes : "", size), JS_UNDEFINED, JS_UNDEFINED};
    if (JS_IsException(arguments[0])) return arguments[0];
    JSValue array = JS_NewTypedArray(js, 3, arguments, JS_TYPED_ARRAY_UINT8);
    JS_FreeValue(js, arguments[0]);
    return array;
}
