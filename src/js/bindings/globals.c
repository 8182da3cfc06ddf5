/* Globals that load their module when they are first read. */
#include "js/binding.h"

enum { NAME, MODULE };

static void settle(JSContext *js, JSValueConst name, JSValueConst value) {
    JSValue global = JS_GetGlobalObject(js);
    JSAtom atom = JS_ValueToAtom(js, name);
    JS_DefinePropertyValue(js, global, atom, JS_DupValue(js, value), JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
    JS_FreeAtom(js, atom);
    JS_FreeValue(js, global);
}

/* One function is both the getter and the setter. */
static JSValue access_global(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int unused,
                             JSValue *data) {
    if (argc) {
        settle(js, data[NAME], argv[0]);
        return JS_UNDEFINED;
    }
    const char *module = JS_ToCString(js, data[MODULE]), *name = JS_ToCString(js, data[NAME]);
    JSValue exports = js_require(js, module);
    JSValue value = JS_IsException(exports) ? exports : JS_GetPropertyStr(js, exports, name);
    if (!JS_IsException(value)) settle(js, data[NAME], value);
    JS_FreeValue(js, exports);
    JS_FreeCString(js, name);
    JS_FreeCString(js, module);
    return value;
}

/* (module, names) */
NATIVE(define_globals) {
    JSValue global = JS_GetGlobalObject(js), name;
    for (uint32_t i = 0; JS_IsString(name = JS_GetPropertyUint32(js, argv[1], i)); i++) {
        JSValue accessor = JS_NewCFunctionData(js, access_global, 0, 0, 2, (JSValue[]){name, argv[0]});
        JSAtom atom = JS_ValueToAtom(js, name);
        JS_DefinePropertyGetSet(js, global, atom, accessor, JS_DupValue(js, accessor), JS_PROP_CONFIGURABLE);
        JS_FreeAtom(js, atom);
        JS_FreeValue(js, name);
    }
    JS_FreeValue(js, global);
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {JS_CFUNC_DEF("defineGlobals", 2, define_globals)};

const Binding globals_binding = BINDING(FUNCTIONS);
