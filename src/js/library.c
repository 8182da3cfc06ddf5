#include "js/library.h"

#include <string.h>

#include "js/host.h"
#include "js/script.h"

const LibraryEntry *library_find(const char *name) {
    for (const LibraryEntry *entry = LIBRARY; entry->name; entry++)
        if (!strcmp(entry->name, name)) return entry;
    return nullptr;
}

/* A class that is never instantiated lends its prototype's slot, which every context has. */
void library_init(JSContext *js) {
    JS_NewClass(JS_GetRuntime(js), CLASS_LIBRARY, &(JSClassDef){.class_name = "Library"});
    JS_SetClassProto(js, CLASS_LIBRARY, JS_NewObjectProto(js, JS_NULL));
}

static JSValue require_atom(JSContext *js, JSAtom name);

NATIVE(require) {
    JSAtom name = JS_ValueToAtom(js, argv[0]);
    JSValue exports = require_atom(js, name);
    JS_FreeAtom(js, name);
    return exports;
}

static bool run_module(JSContext *js, const LibraryEntry *entry, JSValueConst module, JSValueConst exports) {
    size_t size = entry->bytecode_size;
    if (JS_GetContextOpaque(js)) {
        js_sim(js)->work += size / BYTECODE_BYTES_PER_WORK;
        script_note_module(js_sim(js), entry->name);
    }
    JSValue code = JS_ReadObject(js, entry->bytecode, size, JS_READ_OBJ_BYTECODE);
    JSValue function = JS_IsException(code) ? code : JS_EvalFunction(js, code);
    if (JS_IsException(function)) return false;
    JSValue arguments[] = {exports, JS_NewCFunction(js, require, "require", 1), module};
    bool returned = js_call(js, function, exports, 3, arguments);
    JS_FreeValue(js, arguments[1]);
    JS_FreeValue(js, function);
    return returned;
}

static bool fill_module(JSContext *js, const char *name, JSValueConst module) {
    const LibraryEntry *entry = library_find(name);
    JSValue exports;
    if (entry) {
        exports = JS_NewObject(js);
    } else if (!strncmp(name, "node:", 5)) {
        exports = js_require(js, name + 5);
    } else if (!strncmp(name, "internal/", 9) || !strncmp(name, "binding/", 8)) {
        exports = JS_ThrowReferenceError(js, "there is no built-in module '%s'", name);
    } else {
        JSValue argument = JS_NewString(js, name);
        exports = js_call_export(js, "internal/unsimulated", "standIn", 1, &argument);
        JS_FreeValue(js, argument);
    }
    if (JS_IsException(exports)) return false;
    JS_DefinePropertyValueStr(js, module, "exports", JS_DupValue(js, exports), JS_PROP_C_W_E);
    bool filled = true;
    if (entry && entry->binding)
        JS_SetPropertyFunctionList(js, exports, entry->binding->entries, entry->binding->count);
    else if (entry)
        filled = run_module(js, entry, module, exports);
    JS_FreeValue(js, exports);
    return filled;
}

static JSValue require_atom(JSContext *js, JSAtom name) {
    JSValue loaded = JS_GetClassProto(js, CLASS_LIBRARY);
    JSValue module = JS_GetProperty(js, loaded, name);
    bool filled = true;
    if (JS_IsUndefined(module)) {
        module = JS_NewObject(js);
        JS_SetProperty(js, loaded, name, JS_DupValue(js, module));
        const char *text = JS_AtomToCString(js, name);
        filled = fill_module(js, text, module);
        JS_FreeCString(js, text);
        if (!filled) JS_DeleteProperty(js, loaded, name, 0);
    }
    JSValue exports = filled ? JS_GetPropertyStr(js, module, "exports") : JS_EXCEPTION;
    JS_FreeValue(js, module);
    JS_FreeValue(js, loaded);
    return exports;
}

JSValue js_require(JSContext *js, const char *module) {
    JSAtom name = JS_NewAtom(js, module);
    JSValue exports = require_atom(js, name);
    JS_FreeAtom(js, name);
    return exports;
}
