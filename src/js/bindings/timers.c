/* setTimeout and its kin, and the objects that they return. All rules of order are the loop's. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "js/host.h"
#include "js/stack.h"

/* What a Timeout and an Immediate share. The loop holds the object for as long as it holds the task. */
typedef struct Scheduled {
    void *object;
    JSValue function;
    int argc;
    JSValue *argv;
} Scheduled;

typedef struct ScriptTimer {
    Scheduled call;
    Timer timer;
    double delay;
} ScriptTimer;

typedef struct ScriptImmediate {
    Scheduled call;
    Immediate immediate;
} ScriptImmediate;

enum { ONCE, REPEATS };

static JSValueConst object_of(const Scheduled *call) {
    return JS_MKPTR(JS_TAG_OBJECT, call->object);
}

static bool run(Sim *sim, void *data) {
    Scheduled *call = data;
    JSContext *js = js_context(sim);
    /* The callback may replace itself. */
    JSValue function = JS_DupValue(js, call->function);
    bool returned = js_call(js, function, object_of(call), call->argc, call->argv);
    JS_FreeValue(js, function);
    return returned;
}

static void retain(Sim *sim, void *data) {
    JS_DupValue(js_context(sim), object_of(data));
}

static void release(Sim *sim, void *data) {
    JS_FreeValue(js_context(sim), object_of(data));
}

static void describe_immediate(Sim *sim, const void *data, Label *label) {
    js_describe(js_context(sim), ((const Scheduled *)data)->function, label);
}

static void describe_timer(Sim *sim, const void *data, Label *label) {
    const ScriptTimer *timer = data;
    snprintf(label->what, sizeof label->what, "%s %ums", timer->timer.repeats ? "interval" : "timeout",
             timer->timer.duration);
    js_describe(js_context(sim), timer->call.function, label);
}

static const TaskType TIMER = {.run = run, .describe = describe_timer, .retain = retain, .release = release};
static const TaskType IMMEDIATE = {
    .run = run, .describe = describe_immediate, .retain = retain, .release = release};

static void mark(JSRuntime *runtime, JSValueConst object, JS_MarkFunc *mark_value) {
    const Scheduled *call = JS_GetOpaque(object, JS_GetClassID(object));
    JS_MarkValue(runtime, call->function, mark_value);
    for (int i = 0; i < call->argc; i++) JS_MarkValue(runtime, call->argv[i], mark_value);
}

static void finalize(JSRuntime *runtime, JSValue object) {
    Scheduled *call = JS_GetOpaque(object, JS_GetClassID(object));
    JS_FreeValueRT(runtime, call->function);
    for (int i = 0; i < call->argc; i++) JS_FreeValueRT(runtime, call->argv[i]);
    sim_free(sim_current(), call);
}

/* The arguments follow the struct, of which `size` is the size. */
static void *new_scheduled(JSContext *js, JSClassID class, size_t size, JSValueConst function, int argc,
                           JSValueConst *argv) {
    JSValue object = JS_NewObjectClass(js, (int)class);
    Scheduled *call = sim_alloc(js_sim(js), size + (size_t)argc * sizeof *argv);
    *call = (Scheduled){JS_VALUE_GET_PTR(object), JS_DupValue(js, function), argc,
                        (JSValue *)(void *)((char *)call + size)};
    for (int i = 0; i < argc; i++) call->argv[i] = JS_DupValue(js, argv[i]);
    JS_SetOpaque(object, call);
    return call;
}

static JSValue throw_not_a_function(JSContext *js, JSValueConst value) {
    return js_throw_wrong_type(js, "callback", "function", value);
}

/* ---- Timeouts ---- */

static bool warn_of_delay(JSContext *js, JSValueConst given, double delay) {
    bool is_odd = delay < 0 || (isnan(delay) && !JS_IsUndefined(given));
    if (!(delay > LONGEST_DELAY_MS || (is_odd && js_sim(js)->node->warns_of_odd_delays))) return true;
    JSValue number = JS_NewFloat64(js, delay);
    return !JS_IsException(js_call_export(js, "internal/process/warnings", "warnOfDelay", 1, &number));
}

static JSValue set_timer(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int repeats) {
    double delay;
    if (!JS_IsFunction(js, argv[0])) return throw_not_a_function(js, argv[0]);
    if (JS_ToFloat64(js, &delay, argv[1]) || !warn_of_delay(js, argv[1], delay)) return JS_EXCEPTION;
    Sim *sim = js_sim(js);
    ScriptTimer *timer =
        new_scheduled(js, CLASS_TIMEOUT, sizeof *timer, argv[0], GREATER(argc - 2, 0), argv + 2);
    uint32_t duration = timer_duration(delay);
    timer->delay = delay >= 1 && delay <= LONGEST_DELAY_MS ? delay : duration;
    /* A trace describes the task as soon as it is made. */
    timer->timer = (Timer){.duration = duration, .repeats = repeats};
    timer_set(sim, &timer->timer, task_new(sim, LS_QUEUE_TIMER, &TIMER, timer), duration, repeats, true);
    return object_of(&timer->call);
}

static void stop(JSContext *js, JSValueConst object) {
    ScriptTimer *timer = JS_GetOpaque(object, CLASS_TIMEOUT);
    if (timer) timer_clear(js_sim(js), &timer->timer);
}

NATIVE(clear_timer) {
    JSValueConst by_id = host_of(js_sim(js))->timers_by_id;
    if (!(JS_IsNumber(argv[0]) || JS_IsString(argv[0])) || !JS_IsObject(by_id)) {
        stop(js, argv[0]);
        return JS_UNDEFINED;
    }
    JSAtom id = JS_ValueToAtom(js, argv[0]);
    JSValue object = JS_GetProperty(js, by_id, id);
    stop(js, object);
    JS_DeleteProperty(js, by_id, id, 0);
    JS_FreeValue(js, object);
    JS_FreeAtom(js, id);
    return JS_UNDEFINED;
}

typedef enum Member {
    REF,
    UNREF,
    HAS_REF,
    REFRESH,
    CLOSE,
    ID,
    DESTROYED,
    DELAY,
    PERIOD,
    CALLBACK,
    START,
    NEIGHBOUR,
    ARGUMENTS
} Member;

static JSValue arguments_of(JSContext *js, const Scheduled *call) {
    JSValue list = call->argc ? JS_NewArray(js) : JS_UNDEFINED;
    for (int i = 0; i < call->argc; i++)
        JS_SetPropertyUint32(js, list, (uint32_t)i, JS_DupValue(js, call->argv[i]));
    return list;
}

static JSValue start_of(JSContext *js, const Timer *timer) {
    js_sim(js)->needs |= NEEDS_ABSOLUTE_TIME;
    sim_saw(js_sim(js), (uint64_t)timer->start);
    return JS_NewInt64(js, timer->start);
}

static JSValue timer_id(JSContext *js, ScriptTimer *timer) {
    Host *host = host_of(js_sim(js));
    if (!JS_IsObject(host->timers_by_id)) host->timers_by_id = JS_NewObjectProto(js, JS_NULL);
    uint32_t id = timer->timer.task.serial;
    JS_SetPropertyUint32(js, host->timers_by_id, id, JS_DupValue(js, object_of(&timer->call)));
    return JS_NewUint32(js, id);
}

static JSValue timer_member(JSContext *js, JSValueConst self, int member) {
    ScriptTimer *script_timer = JS_GetOpaque(self, CLASS_TIMEOUT);
    if (!script_timer) return JS_UNDEFINED;
    Sim *sim = js_sim(js);
    Timer *timer = &script_timer->timer;
    switch ((Member)member) {
    case REF:
    case UNREF: timer_reference(sim, timer, member == REF); break;
    case REFRESH: timer_refresh(sim, timer); break;
    case CLOSE: timer_clear(sim, timer); break;
    case HAS_REF: return JS_NewBool(js, timer->referenced);
    case ID: return timer_id(js, script_timer);
    case DESTROYED: return JS_NewBool(js, !timer->active);
    case DELAY: return JS_NewFloat64(js, timer->stopped ? -1 : script_timer->delay);
    case PERIOD: return timer->repeats ? JS_NewFloat64(js, script_timer->delay) : JS_NULL;
    case START: return start_of(js, timer);
    case NEIGHBOUR: return JS_NULL;
    case ARGUMENTS: return arguments_of(js, &script_timer->call);
    case CALLBACK: return timer->silenced ? JS_NULL : JS_DupValue(js, script_timer->call.function);
    }
    return JS_DupValue(js, self);
}

static JSValue timer_method(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int member) {
    return timer_member(js, self, member);
}

static const JSCFunctionListEntry TIMEOUT_MEMBERS[] = {
    JS_CFUNC_MAGIC_DEF("refresh", 0, timer_method, REFRESH),
    JS_CFUNC_MAGIC_DEF("unref", 0, timer_method, UNREF),
    JS_CFUNC_MAGIC_DEF("ref", 0, timer_method, REF),
    JS_CFUNC_MAGIC_DEF("hasRef", 0, timer_method, HAS_REF),
    JS_CFUNC_MAGIC_DEF("close", 0, timer_method, CLOSE),
    JS_CFUNC_MAGIC_DEF("[Symbol.toPrimitive]", 0, timer_method, ID),
};

/* ---- Immediates ---- */

NATIVE(set_immediate) {
    if (!JS_IsFunction(js, argv[0])) return throw_not_a_function(js, argv[0]);
    Sim *sim = js_sim(js);
    ScriptImmediate *set = new_scheduled(js, CLASS_IMMEDIATE, sizeof *set, argv[0], argc - 1, argv + 1);
    immediate_set(sim, &set->immediate, task_new(sim, LS_QUEUE_IMMEDIATE, &IMMEDIATE, set), true);
    return object_of(&set->call);
}

NATIVE(clear_immediate) {
    ScriptImmediate *set = JS_GetOpaque(argv[0], CLASS_IMMEDIATE);
    if (set) immediate_clear(js_sim(js), &set->immediate);
    return JS_UNDEFINED;
}

static JSValue immediate_member(JSContext *js, JSValueConst self, int member) {
    ScriptImmediate *set = JS_GetOpaque(self, CLASS_IMMEDIATE);
    if (!set) return JS_UNDEFINED;
    bool waits = list_linked(&set->immediate.link);
    if (member == HAS_REF) return JS_NewBool(js, waits && set->immediate.referenced);
    if (member == DESTROYED) return JS_NewBool(js, !waits);
    if (member == NEIGHBOUR) return JS_NULL;
    if (member == ARGUMENTS) return arguments_of(js, &set->call);
    if (member == CALLBACK) return waits ? JS_DupValue(js, set->call.function) : JS_NULL;
    immediate_reference(js_sim(js), &set->immediate, member == REF);
    return JS_DupValue(js, self);
}

static JSValue immediate_method(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int member) {
    return immediate_member(js, self, member);
}

static const JSCFunctionListEntry IMMEDIATE_MEMBERS[] = {
    JS_CFUNC_MAGIC_DEF("ref", 0, immediate_method, REF),
    JS_CFUNC_MAGIC_DEF("unref", 0, immediate_method, UNREF),
    JS_CFUNC_MAGIC_DEF("hasRef", 0, immediate_method, HAS_REF),
};

/* ---- Fields. They are own properties in Node. Here they are made up when read, so a timer costs less. ----
 */

typedef struct Field {
    const char *name;
    Member member;
} Field;

static const Field TIMEOUT_FIELDS[] = {
    {"_idleTimeout", DELAY}, {"_idlePrev", NEIGHBOUR},  {"_idleNext", NEIGHBOUR},
    {"_idleStart", START},   {"_onTimeout", CALLBACK},  {"_timerArgs", ARGUMENTS},
    {"_repeat", PERIOD},     {"_destroyed", DESTROYED}, {}};
static const Field IMMEDIATE_FIELDS[] = {{"_idleNext", NEIGHBOUR},   {"_idlePrev", NEIGHBOUR},
                                         {"_onImmediate", CALLBACK}, {"_argv", ARGUMENTS},
                                         {"_destroyed", DESTROYED},  {}};

static const Field *fields_of(JSValueConst object) {
    return JS_GetClassID(object) == CLASS_TIMEOUT ? TIMEOUT_FIELDS : IMMEDIATE_FIELDS;
}

/* The row that ends the list, if there is no such field. */
static const Field *find_field(JSContext *js, JSValueConst object, JSAtom key) {
    const char *name = JS_AtomToCString(js, key);
    const Field *field = fields_of(object);
    while (field->name && (*name != '_' || strcmp(field->name, name) != 0)) field++;
    JS_FreeCString(js, name);
    return field;
}

static int get_field(JSContext *js, JSPropertyDescriptor *descriptor, JSValueConst object, JSAtom key) {
    const Field *field = find_field(js, object, key);
    if (!field->name || !descriptor) return field->name != nullptr;
    JSValue value =
        (JS_GetClassID(object) == CLASS_TIMEOUT ? timer_member : immediate_member)(js, object, field->member);
    *descriptor = (JSPropertyDescriptor){JS_PROP_C_W_E, value, JS_UNDEFINED, JS_UNDEFINED};
    return true;
}

static int define_field(JSContext *js, JSValueConst object, JSAtom key, JSValueConst value,
                        JSValueConst getter, JSValueConst setter, int flags) {
    const Field *field = find_field(js, object, key);
    if (field->name) sim_refuse(js_sim(js), "changing a timer's %s", field->name);
    return JS_DefineProperty(js, object, key, value, getter, setter, flags | JS_PROP_NO_EXOTIC);
}

static int list_fields(JSContext *js, JSPropertyEnum **list, uint32_t *count, JSValueConst object) {
    *list = js_malloc(js, COUNT_OF(TIMEOUT_FIELDS) * sizeof **list);
    *count = 0;
    for (const Field *field = fields_of(object); field->name; field++)
        (*list)[(*count)++] = (JSPropertyEnum){true, JS_NewAtom(js, field->name)};
    return 0;
}

/* ---- Ticks and microtasks ---- */

NATIVE(next_tick) {
    if (!JS_IsFunction(js, argv[0])) return throw_not_a_function(js, argv[0]);
    loop_next_tick(js_sim(js), js_task(js, LS_QUEUE_TICK, nullptr, argv[0], argc - 1, argv + 1));
    return JS_UNDEFINED;
}

NATIVE(queue_microtask) {
    if (!JS_IsFunction(js, argv[0])) return throw_not_a_function(js, argv[0]);
    Sim *sim = js_sim(js);
    task_queue_push(sim, &host_of(sim)->jobs.queue,
                    js_task(js, LS_QUEUE_PROMISE, "microtask", argv[0], 0, nullptr));
    return JS_UNDEFINED;
}

static void define_class(JSContext *js, JSClassID class, JSValueConst prototype,
                         const JSCFunctionListEntry *members, int count) {
    static const JSClassExoticMethods FIELDS = {.get_own_property = get_field,
                                                .define_own_property = define_field,
                                                .get_own_property_names = list_fields};
    JS_NewClass(JS_GetRuntime(js), class,
                &(JSClassDef){"Object", .finalizer = finalize, .gc_mark = mark,
                              .exotic = (JSClassExoticMethods *)&FIELDS});
    JS_SetPropertyFunctionList(js, prototype, members, count);
    JS_SetClassProto(js, class, JS_DupValue(js, prototype));
}

NATIVE(use_prototypes) {
    define_class(js, CLASS_TIMEOUT, argv[0], TIMEOUT_MEMBERS, COUNT_OF(TIMEOUT_MEMBERS));
    define_class(js, CLASS_IMMEDIATE, argv[1], IMMEDIATE_MEMBERS, COUNT_OF(IMMEDIATE_MEMBERS));
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_MAGIC_DEF("setTimeout", 2, set_timer, ONCE),
    JS_CFUNC_MAGIC_DEF("setInterval", 2, set_timer, REPEATS),
    JS_CFUNC_DEF("clearTimeout", 1, clear_timer),
    JS_CFUNC_DEF("clearInterval", 1, clear_timer),
    JS_CFUNC_DEF("setImmediate", 1, set_immediate),
    JS_CFUNC_DEF("clearImmediate", 1, clear_immediate),
    JS_CFUNC_DEF("nextTick", 1, next_tick),
    JS_CFUNC_DEF("queueMicrotask", 1, queue_microtask),
    JS_CFUNC_DEF("usePrototypes", 2, use_prototypes),
};

const Binding timers_binding = BINDING(FUNCTIONS);
