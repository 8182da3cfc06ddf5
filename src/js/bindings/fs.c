/* Hands fs requests to the kernel. lib/internal/fs/drive.js is the only caller. */
#include <stdio.h>
#include <string.h>

#include "js/binding.h"
#include "kernel/files/request.h"
#include "program/program.h"

enum { AS_TEXT = 1, THEN_FLUSH = 2, SKIP_WRITE = 4, PROMISED = 8 };
enum {
    ARG_CALL,
    ARG_WHERE,
    ARG_OTHER,
    ARG_FLAGS,
    ARG_MODE,
    ARG_POSITION,
    ARG_LENGTH,
    ARG_OPTIONS,
    ARG_COUNT
};

typedef struct Pending {
    FsRequest request;
    JSValue done, label, callback;
    JSValue buffer; /* the script's, to be written or filled */
    bool has_filled;
    int options;
    uint32_t holds;
} Pending;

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
    Bytes copy = {0};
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

static void read_request(JSContext *js, JSValueConst *argv, FsRequest *request) {
    int64_t options = integer(js, argv[ARG_OPTIONS]);
    *request = (FsRequest){.call = (FsCall)integer(js, argv[ARG_CALL]),
                           .fd = (int32_t)integer(js, argv[ARG_WHERE]),
                           .flags = (uint32_t)integer(js, argv[ARG_FLAGS]),
                           .mode = (uint32_t)integer(js, argv[ARG_MODE]),
                           .position = integer(js, argv[ARG_POSITION]),
                           .length = integer(js, argv[ARG_LENGTH]),
                           .accessed = number(js, argv[ARG_POSITION]),
                           .modified = number(js, argv[ARG_LENGTH]),
                           .is_text = options & AS_TEXT,
                           .is_promised = options & PROMISED,
                           .flushes = options & THEN_FLUSH,
                           .skips_write = options & SKIP_WRITE};
    if (JS_IsString(argv[ARG_WHERE])) request->path = copy_of(js, argv[ARG_WHERE]).bytes;
    if (request->call == FS_WRITE || request->call == FS_WRITE_FILE)
        request->data = copy_of(js, argv[ARG_OTHER]);
    else if (JS_IsString(argv[ARG_OTHER]))
        request->target = copy_of(js, argv[ARG_OTHER]).bytes;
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

/* A failure is a negative number, which holds the step that failed and its errno. */
static JSValue take_result(JSContext *js, FsRequest *request, int options) {
    JSValue result;
    FsCall call = request->call;
    if (request->error)
        result = JS_NewInt32(js, -(int32_t)(request->failed_step << 8 | request->error));
    else if (call == FS_STAT || call == FS_LSTAT || call == FS_FSTAT)
        result = status_array(js, &request->status);
    else if (options & AS_TEXT || call == FS_READ_FILE)
        result = data_value(js, &request->data, options & AS_TEXT);
    else
        result = JS_NewInt64(js, request->count);
    fs_request_clear(js_sim(js), request);
    return result;
}

NATIVE(run) {
    FsRequest request;
    read_request(js, argv, &request);
    fs_request_run(js_sim(js), &request);
    fill(js, argv[ARG_OTHER], &request);
    return take_result(js, &request, (int)integer(js, argv[ARG_OPTIONS]));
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
    JSValue result = take_result(js, &pending->request, pending->options);
    bool returned = js_call(js, pending->done, JS_UNDEFINED, 1, &result);
    JS_FreeValue(js, result);
    return returned;
}

static void name_call_of(JSContext *js, const Pending *pending, char what[LABEL_SIZE]) {
    const char *name = JS_ToCString(js, pending->label);
    snprintf(what, LABEL_SIZE, "fs.%s", name);
    JS_FreeCString(js, name);
}

static void describe(Sim *sim, const void *data, Label *label) {
    JSContext *js = js_context(sim);
    const Pending *pending = data;
    name_call_of(js, pending, label->what);
    if (JS_IsFunction(js, pending->callback)) js_describe(js, pending->callback, label);
}

static void retain(Sim *sim, void *data) {
    ((Pending *)data)->holds++;
}

static void release(Sim *sim, void *data) {
    JSContext *js = js_context(sim);
    Pending *pending = data;
    if (--pending->holds) return;
    JS_FreeValue(js, pending->done);
    JS_FreeValue(js, pending->label);
    JS_FreeValue(js, pending->callback);
    JS_FreeValue(js, pending->buffer);
    sim_free(sim, pending);
}

static const TaskType FS_TASK = {.run = deliver, .describe = describe, .retain = retain, .release = release};

/* After the request: done, the name of the script's call, its callback, and whether this is its first
 * request. Returns a number for `abort`. */
NATIVE(start) {
    Sim *sim = js_sim(js);
    Pending *pending = sim_alloc(sim, sizeof *pending);
    *pending = (Pending){.done = JS_DupValue(js, argv[ARG_COUNT]),
                         .label = JS_DupValue(js, argv[ARG_COUNT + 1]),
                         .callback = JS_DupValue(js, argv[ARG_COUNT + 2]),
                         .buffer = JS_DupValue(js, argv[ARG_OTHER]),
                         .options = (int)integer(js, argv[ARG_OPTIONS])};
    read_request(js, argv, &pending->request);
    if (JS_IsObject(pending->buffer)) pending->request.live_data = live_data;
    Takes takes = UNDECLARED;
    if (sim->program->directives.times.count) {
        char what[LABEL_SIZE];
        name_call_of(js, pending, what);
        takes = directives_takes(&sim->program->directives, what);
        if (takes.least >= 0 && !JS_ToBool(js, argv[ARG_COUNT + 3])) takes = (Takes){0};
    }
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

NATIVE(saw_clock_time) {
    fs_saw_clock_time(js_sim(js));
    return JS_UNDEFINED;
}

#define NUMBER_OF(call, name, ...) JS_PROP_INT32_DEF(name, call, 0),
static const JSCFunctionListEntry FUNCTIONS[] = {JS_CFUNC_DEF("run", ARG_COUNT, run),
                                                 JS_CFUNC_DEF("start", ARG_COUNT + 4, start),
                                                 JS_CFUNC_DEF("abort", 1, abort_request),
                                                 JS_CFUNC_DEF("systemName", 1, system_name),
                                                 JS_CFUNC_DEF("sawClockTime", 0, saw_clock_time),
                                                 JS_PROP_INT32_DEF("AS_TEXT", AS_TEXT, 0),
                                                 JS_PROP_INT32_DEF("THEN_FLUSH", THEN_FLUSH, 0),
                                                 JS_PROP_INT32_DEF("SKIP_WRITE", SKIP_WRITE, 0),
                                                 JS_PROP_INT32_DEF("PROMISED", PROMISED, 0),
                                                 JS_PROP_INT32_DEF("USER", SCRIPT_USER, 0),
                                                 FS_CALLS(NUMBER_OF)};
const Binding fs_binding = BINDING(FUNCTIONS);
