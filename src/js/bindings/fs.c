/* Hands fs requests to the kernel. lib/internal/fs/drive.js is the only caller. */
#include <stdio.h>
#include <string.h>

#include "js/stack.h"
#include "kernel/files/request.h"
#include "program/program.h"

enum { AS_TEXT = 1, THEN_FLUSH = 2, SKIP_WRITE = 4, PROMISED = 8 };

/* One call of the script's, which may make many requests. */
typedef struct Caller {
    JSValue name, callback;
    JSValue function; /* keeps the code of `origin` */
    Position origin;
    bool has_started;
} Caller;

typedef struct Pending {
    FsRequest request;
    JSValue plan, done, held_caller;
    const Caller *caller;
    JSValue buffer; /* the script's, to be written or filled */
    bool has_filled;
    int options;
    uint32_t holds;
} Pending;

static void free_caller(Sim *sim, void *data) {
    Caller *caller = data;
    JS_FreeValue(js_context(sim), caller->name);
    JS_FreeValue(js_context(sim), caller->callback);
    JS_FreeValue(js_context(sim), caller->function);
    sim_free(sim, caller);
}

static const WrapType CALLER = {.finalize = free_caller};

/* (name, callback) */
NATIVE(new_caller) {
    Caller *caller = sim_alloc(js_sim(js), sizeof *caller);
    const EngineFrame *frame = stack_script_frame(js);
    *caller = (Caller){.name = JS_DupValue(js, argv[0]),
                       .callback = JS_DupValue(js, argv[1]),
                       .function = frame ? JS_DupValue(js, engine_frame_function(frame)) : JS_UNDEFINED,
                       .origin = frame ? engine_frame_position(frame) : (Position){}};
    return js_wrap(js, &CALLER, caller);
}

static double number(JSContext *js, JSValueConst value) {
    double result = 0;
    if (JS_IsNumber(value)) JS_ToFloat64(js, &result, value);
    return result;
}

static int64_t integer(JSContext *js, JSValueConst value) {
    int64_t result = 0;
    if (JS_IsNumber(value)) JS_ToInt64(js, &result, value);
    return result;
}

/* A detached array is an empty one, and so is any other value. */
static LsText bytes_in(JSContext *js, JSValueConst array) {
    size_t size = 0;
    const uint8_t *bytes = JS_IsObject(array) ? js_bytes(js, array, &size) : (const uint8_t *)"";
    if (!bytes) JS_FreeValue(js, JS_GetException(js));
    return bytes ? (LsText){(const char *)bytes, size} : (LsText){"", 0};
}

static Bytes copy_of(JSContext *js, JSValueConst value) {
    Bytes copy = {};
    LsText text = bytes_in(js, value);
    if (JS_IsString(value)) text.bytes = JS_ToCStringLen(js, &text.size, value);
    bytes_append(js_sim(js), &copy, text.bytes, text.size);
    if (JS_IsString(value)) JS_FreeCString(js, text.bytes);
    return copy;
}

static void fill(JSContext *js, JSValueConst buffer, const FsRequest *request) {
    LsText room = bytes_in(js, buffer);
    size_t size = LESSER(room.size, request->data.size);
    if (request->call == FS_READ && size) memcpy((char *)room.bytes, request->data.bytes, size);
}

/* The numbers of a plan hold no references. */
#define FIELD_OF(plan, name) JS_GetProperty(js, plan, ATOM(name))

/* Returns the plan's options. */
static int read_request(JSContext *js, JSValueConst plan, JSValueConst other, FsRequest *request) {
    int options = (int)integer(js, FIELD_OF(plan, options));
    OWNED where = FIELD_OF(plan, where);
    JSValue position = FIELD_OF(plan, position), length = FIELD_OF(plan, length);
    *request = (FsRequest){.call = (FsCall)integer(js, FIELD_OF(plan, call)),
                           .fd = (int32_t)integer(js, where),
                           .flags = (uint32_t)integer(js, FIELD_OF(plan, flags)),
                           .mode = (uint32_t)integer(js, FIELD_OF(plan, mode)),
                           .position = integer(js, position),
                           .length = integer(js, length),
                           .accessed = number(js, position),
                           .modified = number(js, length),
                           .is_text = options & AS_TEXT,
                           .is_promised = options & PROMISED,
                           .flushes = options & THEN_FLUSH,
                           .skips_write = options & SKIP_WRITE};
    if (JS_IsString(where)) request->path = copy_of(js, where).bytes;
    if (request->call == FS_WRITE || request->call == FS_WRITE_FILE)
        request->data = copy_of(js, other);
    else if (JS_IsString(other))
        request->target = copy_of(js, other).bytes;
    return options;
}

static JSValue status_array(JSContext *js, const FileStatus *status) {
    const double *ms = status->times.ms;
    const double fields[] = {
        status->mode, status->links, (double)status->number,  (double)status->size, ms[0], ms[1],
        ms[2],        ms[3],         status->times.from_clock};
    JSValue array = JS_NewArray(js);
    for (uint32_t i = 0; i < COUNT_OF(fields); i++)
        JS_SetPropertyUint32(js, array, i, JS_NewFloat64(js, fields[i]));
    return array;
}

/* Text that is all ASCII comes as a string, so that most scripts never load Buffer. */
static JSValue data_value(JSContext *js, const Bytes *data, bool as_text) {
    const char *bytes = data->size ? data->bytes : "";
    unsigned char bits = 0;
    for (size_t i = 0; as_text && i < data->size; i++) bits |= (unsigned char)bytes[i];
    return as_text && bits < 0x80 ? JS_NewStringLen(js, bytes, data->size)
                                  : JS_NewArrayBufferCopy(js, (const uint8_t *)bytes, data->size);
}

static JSValue result_of(JSContext *js, const FsRequest *request, int options) {
    FsCall call = request->call;
    if (call == FS_STAT || call == FS_LSTAT || call == FS_FSTAT) return status_array(js, &request->status);
    if (options & AS_TEXT || call == FS_READ_FILE) return data_value(js, &request->data, options & AS_TEXT);
    return JS_NewInt64(js, request->count);
}

/* The call's value, by the plan's `finish` or drive.js's `failed`; either may throw. `caller` is nullptr for
 * a synchronous call. */
static JSValue conclude(JSContext *js, JSValueConst plan, FsRequest *request, int options,
                        const Caller *caller) {
    if (!request->error) {
        OWNED finish = FIELD_OF(plan, finish);
        OWNED result = JS_IsUndefined(finish) ? JS_UNDEFINED : result_of(js, request, options);
        fs_request_clear(js_sim(js), request);
        return JS_IsUndefined(finish) ? finish : JS_Call(js, finish, plan, 1, &result);
    }
    OWNED line = !caller               ? JS_UNDEFINED
                 : caller->origin.code ? stack_line(js, caller->origin)
                                       : JS_NewString(js, "");
    JSValue arguments[] = {plan, JS_NewInt32(js, request->error), JS_NewInt32(js, request->failed_step), line,
                           caller ? caller->callback : JS_UNDEFINED};
    fs_request_clear(js_sim(js), request);
    return js_call_export(js, "internal/fs/drive", "failed", COUNT_OF(arguments), arguments);
}

/* (plan) */
NATIVE(run) {
    FsRequest request;
    OWNED other = FIELD_OF(argv[0], other);
    int options = read_request(js, argv[0], other, &request);
    fs_request_run(js_sim(js), &request);
    fill(js, other, &request);
    return conclude(js, argv[0], &request, options, nullptr);
}

static LsText live_data(Sim *sim, const FsRequest *request) {
    return bytes_in(js_context(sim), ((const Pending *)request)->buffer);
}

static void fill_once(Sim *sim, Pending *pending) {
    if (!pending->has_filled) fill(js_context(sim), pending->buffer, &pending->request);
    pending->has_filled = true;
}

/* Reads into the same memory that have also finished have written over what this one brought. */
static void fill_with_later_reads(Sim *sim, const Pending *pending, const Link *jobs) {
    LsText own = live_data(sim, &pending->request);
    LIST_EACH (link, jobs) {
        const Task *task = &OWNER(link, Job, link)->task;
        Pending *later = task->data;
        if (task->type != pending->request.job.task.type || later->request.call != FS_READ) continue;
        LsText other = live_data(sim, &later->request);
        if (other.bytes >= own.bytes + own.size || own.bytes >= other.bytes + other.size) continue;
        fs_request_seen(sim, &later->request);
        fill_once(sim, later);
    }
}

static bool deliver(Sim *sim, void *data) {
    JSContext *js = js_context(sim);
    Pending *pending = data;
    fs_request_seen(sim, &pending->request);
    if (pending->request.call == FS_READ) {
        fill_once(sim, pending);
        fill_with_later_reads(sim, pending, &sim->kernel.pool.batch);
    }
    JSValue value = conclude(js, pending->plan, &pending->request, pending->options, pending->caller);
    OWNED error = JS_IsException(value) ? JS_GetException(js) : JS_NULL;
    OWNED result = JS_IsException(value) ? JS_UNDEFINED : value;
    return js_call(js, pending->done, JS_UNDEFINED, JS_IsUndefined(result) ? 1 : 2,
                   (JSValue[]){error, result});
}

static void name_call_of(JSContext *js, const Pending *pending, char what[LABEL_SIZE]) {
    const char *name = JS_ToCString(js, pending->caller->name);
    snprintf(what, LABEL_SIZE, "fs.%s", name);
    JS_FreeCString(js, name);
}

static void describe(Sim *sim, const void *data, Label *label) {
    JSContext *js = js_context(sim);
    const Pending *pending = data;
    name_call_of(js, pending, label->what);
    if (JS_IsFunction(js, pending->caller->callback)) js_describe(js, pending->caller->callback, label);
}

static void retain(Sim *sim, void *data) {
    ((Pending *)data)->holds++;
}

static void release(Sim *sim, void *data) {
    JSContext *js = js_context(sim);
    Pending *pending = data;
    if (--pending->holds) return;
    JS_FreeValue(js, pending->done);
    JS_FreeValue(js, pending->plan);
    JS_FreeValue(js, pending->held_caller);
    JS_FreeValue(js, pending->buffer);
    sim_free(sim, pending);
}

static const TaskType FS_TASK = {.run = deliver, .describe = describe, .retain = retain, .release = release};

/* (plan, caller, done). Returns a number for `abort`. */
NATIVE(start) {
    Sim *sim = js_sim(js);
    Caller *caller = js_unwrap(js, argv[1], &CALLER);
    Pending *pending = sim_alloc(sim, sizeof *pending);
    *pending = (Pending){.plan = JS_DupValue(js, argv[0]),
                         .held_caller = JS_DupValue(js, argv[1]),
                         .caller = caller,
                         .done = JS_DupValue(js, argv[2]),
                         .buffer = FIELD_OF(argv[0], other)};
    pending->options = read_request(js, argv[0], pending->buffer, &pending->request);
    if (JS_IsObject(pending->buffer)) pending->request.live_data = live_data;
    Takes takes = UNDECLARED;
    if (sim->program->directives.times.count) {
        char what[LABEL_SIZE];
        name_call_of(js, pending, what);
        takes = directives_takes(&sim->program->directives, what);
        if (takes.least >= 0 && caller->has_started) takes = (Takes){};
    }
    caller->has_started = true;
    Task task = task_new(sim, LS_QUEUE_POOL, &FS_TASK, pending);
    fs_request_submit(sim, &pending->request, task, takes);
    return JS_NewInt64(js, task.serial);
}

NATIVE(abort_request) {
    Pool *pool = &js_sim(js)->kernel.pool;
    Link *lists[] = {&pool->queued, &pool->running, &pool->done, &pool->batch};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH (link, lists[i]) {
            const Task *task = &OWNER(link, Job, link)->task;
            if (task->type == &FS_TASK && task->serial == integer(js, argv[0]))
                ((Pending *)task->data)->request.is_aborted = true;
        }
    }
    return JS_UNDEFINED;
}

#define SYSTEM_NAME_OF(call, name, system_name, ...) [call] = (system_name),
NATIVE(system_name) {
    static const char *const NAMES[] = {FS_CALLS(SYSTEM_NAME_OF)};
    return JS_NewString(js, NAMES[integer(js, argv[0])]);
}

/* An Error whose stack is left to the caller. */
NATIVE(new_bare_error) {
    JSValue error = JS_NewError(js);
    enum {
        HIDDEN = JS_PROP_HAS_VALUE | JS_PROP_HAS_WRITABLE | JS_PROP_WRITABLE | JS_PROP_HAS_CONFIGURABLE |
                 JS_PROP_CONFIGURABLE
    };
    JS_DefineProperty(js, error, ATOM(message), argv[0], JS_UNDEFINED, JS_UNDEFINED, HIDDEN);
    JS_DefineProperty(js, error, ATOM(stack), JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED, HIDDEN);
    return error;
}

NATIVE(saw_clock_time) {
    fs_saw_clock_time(js_sim(js));
    return JS_UNDEFINED;
}

#define NUMBER_OF(call, name, ...) JS_PROP_INT32_DEF(name, call, 0),
static const JSCFunctionListEntry FUNCTIONS[] = {JS_CFUNC_DEF("run", 1, run),
                                                 JS_CFUNC_DEF("newCaller", 2, new_caller),
                                                 JS_CFUNC_DEF("start", 3, start),
                                                 JS_CFUNC_DEF("abort", 1, abort_request),
                                                 JS_CFUNC_DEF("systemName", 1, system_name),
                                                 JS_CFUNC_DEF("newBareError", 1, new_bare_error),
                                                 JS_CFUNC_DEF("sawClockTime", 0, saw_clock_time),
                                                 JS_PROP_INT32_DEF("AS_TEXT", AS_TEXT, 0),
                                                 JS_PROP_INT32_DEF("THEN_FLUSH", THEN_FLUSH, 0),
                                                 JS_PROP_INT32_DEF("SKIP_WRITE", SKIP_WRITE, 0),
                                                 JS_PROP_INT32_DEF("PROMISED", PROMISED, 0),
                                                 JS_PROP_INT32_DEF("USER", SCRIPT_USER, 0),
                                                 FS_CALLS(NUMBER_OF)};
const Binding fs_binding = BINDING(FUNCTIONS);
