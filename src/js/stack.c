#include "js/stack.h"

#include <stdio.h>
#include <string.h>

#include "js/script.h"
#include "js/string_builder.h"
#include "js/wording.h"

enum { MOST_FRAMES = 200, HIDDEN_PROPERTY = JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE };

/* It has the engine's name for text given to eval or Function. */
static bool is_evaluated(JSContext *js, Position position) {
    return engine_file_starts_with(js, position, "<input>");
}

static bool is_script(JSContext *js, Position position) {
    return position.code && !engine_file_starts_with(js, position, "node:") && !is_evaluated(js, position);
}

LsSite stack_site(JSContext *js, Position position) {
    if (!is_script(js, position)) return (LsSite){};
    const char *file = JS_AtomToCString(js, engine_file(position));
    LsSite site = {script_file_label(js_sim(js)->program, file), engine_location(position).line};
    JS_FreeCString(js, file);
    return site;
}

/* The caller frees it. A top level has the name "<eval>", which is none. */
static const char *function_name(JSContext *js, Position position) {
    JSAtom atom = engine_function_name(position);
    const char *name = atom == JS_ATOM_NULL ? nullptr : JS_AtomToCString(js, atom);
    if (!name || (*name && *name != '<')) return name;
    JS_FreeCString(js, name);
    return nullptr;
}

void stack_describe(JSContext *js, Position position, Label *label) {
    label->site = stack_site(js, position);
    const char *name = position.code ? function_name(js, position) : nullptr;
    if (name) snprintf(label->name, sizeof label->name, "%s", name);
    JS_FreeCString(js, name);
}

const EngineFrame *stack_script_frame(JSContext *js) {
    const EngineFrame *frame = engine_frame(js);
    while (frame && !is_script(js, engine_frame_position(frame))) frame = engine_caller(frame);
    return frame;
}

Position stack_script_position(JSContext *js) {
    const EngineFrame *frame = stack_script_frame(js);
    return frame ? engine_frame_position(frame) : (Position){};
}

Place stack_where(Sim *sim) {
    Host *host = host_of(sim);
    Place place = {};
    if (!host || !host->js) return place;
    if (host->placed) return *host->placed;
    for (const EngineFrame *frame = engine_frame(host->js); frame; frame = engine_caller(frame)) {
        LsSite site = stack_site(host->js, engine_frame_position(frame));
        if (!site.file) continue;
        bool in_package = strstr(site.file, "node_modules/");
        if (!place.site.file)
            place.site = site;
        else if (!in_package)
            place.caller = site;
        if (!in_package) break;
    }
    return place;
}

/* ---- The stack of an error ---- */

static int frame_limit(JSContext *js) {
    JSValue limit = JS_GetProperty(js, host_of(js_sim(js))->error_constructor, ATOM(stackTraceLimit));
    double count = 0;
    if (JS_IsNumber(limit)) JS_ToFloat64(js, &count, limit);
    JS_FreeValue(js, limit);
    return count > 0 ? (int)LESSER(count, MOST_FRAMES) : 0;
}

/* A getter that throws leaves its part out. */
static const char *text_of(JSContext *js, JSValueConst object, JSAtom property) {
    JSValue value = JS_GetProperty(js, object, property);
    const char *text = JS_IsUndefined(value) || JS_IsException(value) ? nullptr : JS_ToCString(js, value);
    JS_FreeValue(js, value);
    JS_FreeValue(js, JS_GetException(js));
    return text;
}

static void add_heading(JSContext *js, StringBuilder *text, JSValueConst error) {
    const char *name = text_of(js, error, ATOM(name)), *message = text_of(js, error, ATOM(message));
    builder_add_literal(text, name ? name : "Error");
    if (text->size && message && *message) builder_add_literal(text, ": ");
    if (message) builder_add_literal(text, message);
    JS_FreeCString(js, name);
    JS_FreeCString(js, message);
}

static Location location_in_file(JSContext *js, Position position) {
    Location location = engine_location(position);
    /* The first line of a CommonJS file follows its wrapper. */
    if (location.line == 1 && location.column > COMMONJS_HEAD_SIZE &&
        engine_file_starts_with(js, position, "/"))
        location.column -= COMMONJS_HEAD_SIZE;
    return location;
}

static void add_line(JSContext *js, StringBuilder *text, Position position) {
    const char *name = function_name(js, position);
    Location at = location_in_file(js, position);
    builder_add_literal(text, "\n    at ");
    if (name) {
        builder_add_literal(text, name);
        builder_add_literal(text, " (");
    }
    if (is_evaluated(js, position))
        builder_add_literal(text, "<anonymous>");
    else
        builder_add_atom(js, text, engine_file(position));
    builder_add_literal(text, ":");
    builder_add_number(text, (unsigned)at.line);
    builder_add_literal(text, ":");
    builder_add_number(text, (unsigned)at.column);
    if (name) builder_add_literal(text, ")");
    JS_FreeCString(js, name);
}

JSValue stack_line(JSContext *js, Position position) {
    STRING_BUILDER(text);
    add_line(js, &text, position);
    return builder_string(js, &text);
}

static JSValue stack_lines(JSContext *js, const Position *positions, int count) {
    STRING_BUILDER(text);
    for (int i = 0; i < count; i++) add_line(js, &text, positions[i]);
    return builder_string(js, &text);
}

static JSValue prepared_stack(JSContext *js, JSValueConst error, const Position *positions, int count) {
    JSValue arguments[] = {error, JS_NewArray(js)};
    for (int i = 0; i < count; i++) {
        const char *file = JS_AtomToCString(js, engine_file(positions[i]));
        const char *name = function_name(js, positions[i]);
        Location at = location_in_file(js, positions[i]);
        JSValue parts[] = {name ? JS_NewString(js, name) : JS_NULL,
                           is_evaluated(js, positions[i]) ? JS_UNDEFINED : JS_NewString(js, file),
                           JS_NewInt32(js, at.line), JS_NewInt32(js, at.column)};
        JSValue site = JS_NewArray(js);
        for (uint32_t part = 0; part < COUNT_OF(parts); part++)
            JS_SetPropertyUint32(js, site, part, parts[part]);
        JS_SetPropertyUint32(js, arguments[1], (uint32_t)i, site);
        JS_FreeCString(js, name);
        JS_FreeCString(js, file);
    }
    JSValue stack = js_call_export(js, "internal/call_sites", "prepareStack", 2, arguments);
    JS_FreeValue(js, arguments[1]);
    return stack;
}

static int define_value(JSContext *js, JSValueConst object, JSAtom property, JSValue value, int flags) {
    int defined = JS_DefineProperty(js, object, property, value, JS_UNDEFINED, JS_UNDEFINED,
                                    flags | JS_PROP_HAS_VALUE | JS_PROP_HAS_CONFIGURABLE |
                                        JS_PROP_HAS_WRITABLE | JS_PROP_HAS_ENUMERABLE);
    JS_FreeValue(js, value);
    return defined;
}

enum { STACK_TEXT, STACK_HAS_HEADING, STACK_DATA_COUNT };

/* The getter and the setter. As in V8, the heading has the name and message of the time of the first read. */
static JSValue access_stack(JSContext *js, JSValueConst error, int argc, JSValueConst *argv, int unused,
                            JSValue *data) {
    if (!JS_IsObject(error)) return JS_UNDEFINED;
    if (argc)
        return define_value(js, error, ATOM(stack), JS_DupValue(js, argv[0]), HIDDEN_PROPERTY) < 0
                   ? JS_EXCEPTION
                   : JS_UNDEFINED;
    if (!JS_ToBool(js, data[STACK_HAS_HEADING])) {
        data[STACK_HAS_HEADING] = JS_TRUE;
        STRING_BUILDER(text);
        add_heading(js, &text, error);
        const char *lines = JS_ToCString(js, data[STACK_TEXT]);
        builder_add_literal(&text, lines);
        JS_FreeCString(js, lines);
        JS_FreeValue(js, data[STACK_TEXT]);
        data[STACK_TEXT] = builder_string(js, &text);
    }
    return JS_DupValue(js, data[STACK_TEXT]);
}

static int define_plain_stack(JSContext *js, JSValueConst error, const Position *positions, int count) {
    OWNED lines = stack_lines(js, positions, count);
    JSValue accessor =
        JS_NewCFunctionData(js, access_stack, 0, 0, STACK_DATA_COUNT, (JSValue[]){lines, JS_FALSE});
    return JS_DefinePropertyGetSet(js, error, ATOM(stack), accessor, JS_DupValue(js, accessor),
                                   JS_PROP_CONFIGURABLE | JS_PROP_THROW);
}

/* Native frames are left out: V8 has none for `call`, `apply` and bound functions, and packages count. */
static int define_stack_from(JSContext *js, JSValueConst error, const EngineFrame *frame) {
    Host *host = host_of(js_sim(js));
    Position positions[MOST_FRAMES];
    int count = 0;
    for (int limit = frame_limit(js); frame && count < limit; frame = engine_caller(frame))
        if ((positions[count] = engine_frame_position(frame)).code) count++;

    JSValue prepare = JS_GetProperty(js, host->error_constructor, ATOM(prepareStackTrace));
    bool prepares = JS_IsFunction(js, prepare) && !host->in_stack_hook;
    JS_FreeValue(js, prepare);
    if (!prepares) return define_plain_stack(js, error, positions, count);
    host->in_stack_hook = true;
    JSValue stack = prepared_stack(js, error, positions, count);
    host->in_stack_hook = false;
    if (JS_IsException(stack)) return -1;
    return define_value(js, error, ATOM(stack), stack, HIDDEN_PROPERTY | JS_PROP_THROW);
}

static bool is_error_constructor(JSContext *js, JSValueConst function) {
    JSValueConst base = host_of(js_sim(js))->error_constructor;
    if (engine_function_position(function).code || !JS_IsConstructor(js, function)) return false;
    JSValue parent = JS_GetPrototype(js, function);
    bool is = JS_StrictEq(js, function, base) || JS_StrictEq(js, parent, base);
    JS_FreeValue(js, parent);
    return is;
}

static bool is_in_subclass_constructor(const EngineFrame *frame) {
    Position position = engine_frame_position(frame);
    return position.code && engine_is_derived_constructor(position);
}

[[gnu::noinline]] static int define_stack(JSContext *js, JSValueConst error) {
    host_stop_if_endless(js_sim(js));
    /* The error may be in flight already. */
    JSValue thrown = JS_GetException(js);
    const EngineFrame *frame = engine_frame(js);
    if (frame && is_error_constructor(js, engine_frame_function(frame))) {
        do frame = engine_caller(frame);
        while (frame && is_in_subclass_constructor(frame));
    } else {
        wording_follow_v8(js, error, frame);
    }
    if (define_stack_from(js, error, frame) < 0)
        define_value(js, error, ATOM(stack), JS_UNDEFINED, HIDDEN_PROPERTY);
    JS_Throw(js, thrown);
    return true;
}

/* The engine gives the error of Promise.any neither a message nor a stack. */
static void complete_aggregate_error(JSContext *js, JSValueConst error) {
    const Atoms *atoms = &host_of(js_sim(js))->atoms;
    const EngineFrame *frame = engine_frame(js);
    if (frame && is_error_constructor(js, engine_frame_function(frame))) return;
    define_value(js, error, atoms->message, JS_NewString(js, "All promises were rejected"), HIDDEN_PROPERTY);
    define_plain_stack(js, error, nullptr, 0);
}

/* It replaces the engine's. Only the parts that the engine gives its errors come with these flags. */
int JS_DefinePropertyValue(JSContext *js, JSValueConst object, JSAtom property, JSValue value, int flags) {
    const Host *host = flags == HIDDEN_PROPERTY ? JS_GetContextOpaque(js) : nullptr;
    if (host && property == host->atoms.errors && JS_IsError(js, object))
        complete_aggregate_error(js, object);
    if (!host || property != host->atoms.stack) return define_value(js, object, property, value, flags);
    JS_FreeValue(js, value);
    return define_stack(js, object);
}

NATIVE(capture_stack_trace) {
    if (!JS_IsObject(argv[0])) return JS_ThrowTypeError(js, "Invalid argument");
    const EngineFrame *frame = engine_frame(js);
    if (JS_IsFunction(js, argv[1])) {
        while (frame && !JS_StrictEq(js, engine_frame_function(frame), argv[1])) frame = engine_caller(frame);
        if (frame) frame = engine_caller(frame);
    }
    return define_stack_from(js, argv[0], frame) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

void stack_init(JSContext *js) {
    static const JSCFunctionListEntry STATICS[] = {
        JS_CFUNC_DEF("captureStackTrace", 2, capture_stack_trace),
        JS_PROP_INT32_DEF("stackTraceLimit", 10, JS_PROP_C_W_E),
    };
    Host *host = host_of(js_sim(js));
    JSValue global = JS_GetGlobalObject(js), range_error = JS_GetPropertyStr(js, global, "RangeError");
    host->error_constructor = JS_GetPropertyStr(js, global, "Error");
    host->range_error_prototype = JS_GetPropertyStr(js, range_error, "prototype");
    JS_SetPropertyFunctionList(js, host->error_constructor, STATICS, COUNT_OF(STATICS));
    JS_FreeValue(js, range_error);
    JS_FreeValue(js, global);
}
