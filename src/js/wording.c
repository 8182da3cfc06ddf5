#include "js/wording.h"

#include <string.h>

#include "base/text.h"

/* In the engine's message a star stands for any text. In V8's, a star stands for that text, and an at sign
 * for the function that was called. */
typedef struct Wording {
    const char *engine, *v8;
    bool is_range_error;
} Wording;

static const Wording WORDINGS[] = {
    {"cannot read property '*' of undefined", "Cannot read properties of undefined (reading '*')", false},
    {"cannot read property '*' of null", "Cannot read properties of null (reading '*')", false},
    {"cannot read property of *", "Cannot read properties of *", false},
    {"cannot set property '*' of undefined", "Cannot set properties of undefined (setting '*')", false},
    {"cannot set property '*' of null", "Cannot set properties of null (setting '*')", false},
    {"'*' is not defined", "* is not defined", false},
    {"this is not initialized",
     "Must call super constructor in derived class before accessing 'this' or returning from derived "
     "constructor",
     false},
    {"* is not initialized", "Cannot access '*' before initialization", false},
    {"not a function", "@ is not a function", false},
    {"cannot convert to object", "Cannot convert undefined or null to object", false},
    {"circular reference", "Converting circular structure to JSON", false},
    {"cannot convert symbol to *", "Cannot convert a Symbol value to a *", false},
    {"empty array", "Reduce of empty array with no initial value", false},
    {"invalid array length", "Invalid array length", false},
    {"Date value is NaN", "Invalid time value", false},
    {"promise self resolution", "Chaining cycle detected for promise #<Promise>", false},
    {"class constructors must be invoked with 'new'", "Class constructor @ cannot be invoked without 'new'",
     false},
    {"cannot convert bigint to number", "Cannot mix BigInt and other types, use explicit conversions", false},
    {"BigInt division by zero", "Division by zero", false},
    {"invalid 'instanceof' right operand", "Right-hand side of 'instanceof' is not an object", false},
    {"expecting hex digit", "URI malformed", false},
    {"malformed UTF-8", "URI malformed", false},
    {"invalid value used as WeakMap key", "Invalid value used as weak map key", false},
    {"'*' is read-only", "Cannot assign to read only property '*' of object '#<Object>'", false},
    {"toPrimitive", "Cannot convert object to primitive value", false},
    {"not a constructor", "@ is not a constructor", false},
    {"stack overflow", "Maximum call stack size exceeded", true},
    {"string too long", "Invalid string length", true},
};

static bool matches(const char *pattern, const char *message, LsText *starred) {
    const char *star = strchr(pattern, '*');
    if (!star) return !strcmp(pattern, message);
    size_t before = (size_t)(star - pattern), after = strlen(star + 1), size = strlen(message);
    if (size < before + after || strncmp(pattern, message, before) != 0 ||
        strcmp(star + 1, message + size - after) != 0)
        return false;
    *starred = (LsText){message + before, size - before - after};
    return true;
}

/* It frees the arguments. */
static JSValue ask_script(JSContext *js, const char *name, JSValue first, JSValue second, JSValue third) {
    JSValue arguments[] = {first, second, third};
    JSValue message = js_call_export(js, "internal/language/wording", name, COUNT_OF(arguments), arguments);
    for (size_t i = 0; i < COUNT_OF(arguments); i++) JS_FreeValue(js, arguments[i]);
    return message;
}

static JSValue from_source(JSContext *js, const char *name, const EngineFrame *frame, JSValue value) {
    const char *start, *end, *at = engine_source(engine_frame_position(frame), &start, &end);
    if (!at) return JS_UNDEFINED;
    return ask_script(js, name, JS_NewStringLen(js, start, (size_t)(at - start)),
                      JS_NewStringLen(js, at, (size_t)(end - at)), value);
}

static JSValue reworded(JSContext *js, const char *v8, LsText starred, const EngineFrame *frame) {
    size_t before = strcspn(v8, "*@");
    if (!v8[before]) return JS_NewString(js, v8);
    /* A class refuses a call from inside its own frame. */
    if (before && v8[before] == '@') frame = engine_caller(frame);
    bool names_callee = v8[before] == '@';
    OWNED callee = names_callee && frame && engine_frame_position(frame).code
                       ? from_source(js, "callee", frame, JS_UNDEFINED)
                       : JS_UNDEFINED;
    const char *name = JS_IsString(callee) ? JS_ToCString(js, callee) : nullptr;
    LsText part = names_callee ? text_of(name ? name : "value") : starred;
    char *text =
        sim_text(js_sim(js), "%.*s%.*s%s", (int)before, v8, (int)part.size, part.bytes, v8 + before + 1);
    JS_FreeCString(js, name);
    JSValue message = JS_NewString(js, text);
    sim_free(js_sim(js), text);
    return message;
}

static JSValue from_table(JSContext *js, JSValueConst error, const char *text, const EngineFrame *frame) {
    for (const Wording *wording = WORDINGS; wording < WORDINGS + COUNT_OF(WORDINGS); wording++) {
        LsText starred = {};
        if (!matches(wording->engine, text, &starred)) continue;
        if (wording->is_range_error) JS_SetPrototype(js, error, host_of(js_sim(js))->range_error_prototype);
        return reworded(js, wording->v8, starred, frame);
    }
    return JS_UNDEFINED;
}

static JSValue from_circumstances(JSContext *js, const char *text, const EngineFrame *frame) {
    Position position = engine_frame_position(frame);
    if (!position.code)
        return ask_script(js, "inBuiltIn", JS_NewString(js, text),
                          JS_DupValue(js, engine_frame_function(frame)),
                          JS_DupValue(js, engine_frame_first_argument(frame)));
    if (!strcmp(text, "not a function")) return from_source(js, "inCall", frame, JS_UNDEFINED);
    Operation operation = engine_failed_operation(position);
    if (operation == OPERATION_FORBIDDEN && strstr(text, "is read-only"))
        return JS_NewString(js, "Assignment to constant variable.");
    if (operation == OPERATION_ITERATE && (strstr(text, "not iterable") || strstr(text, "Symbol.iterator")))
        return from_source(js, "inIteration", frame, JS_UNDEFINED);
    if (operation == OPERATION_DESTRUCTURE && !strcmp(text, "cannot convert to object"))
        return from_source(js, "inDestructuring", frame, engine_nullish_operand(frame));
    return JS_UNDEFINED;
}

void wording_follow_v8(JSContext *js, JSValueConst error, const EngineFrame *frame) {
    Host *host = host_of(js_sim(js));
    JSValue message = JS_GetProperty(js, error, host->atoms.message), v8 = JS_UNDEFINED;
    const char *text = JS_IsString(message) ? JS_ToCString(js, message) : nullptr;
    if (text && strstr(text, "too many arguments in function call"))
        sim_refuse(js_sim(js), "a call with more than 65534 arguments");
    /* No script can run once the stack is full. */
    if (text && frame && !host->in_wording && strcmp(text, "stack overflow") != 0) {
        host->in_wording = true;
        v8 = from_circumstances(js, text, frame);
        host->in_wording = false;
    }
    if (text && !JS_IsString(v8)) v8 = from_table(js, error, text, frame);
    if (JS_IsString(v8)) JS_SetProperty(js, error, host->atoms.message, v8);
    JS_FreeCString(js, text);
    JS_FreeValue(js, message);
}
