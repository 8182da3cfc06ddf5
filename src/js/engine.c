/* The offsets are from the library's debug information: gdb -batch -ex 'ptype/o struct JSRuntime' quickjs.o
 */
#include "js/engine.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>
#include <time.h>

static_assert(sizeof(void *) == 8, "the offsets are those of 64-bit builds");

#define FIELD(Type, base, offset) (*(Type *)(void *)((char *)(base) + (offset)))

enum {
    RUNTIME_ATOMS = 96,
    RUNTIME_CLASSES = 112,
    RUNTIME_OBJECTS = 136,
    RUNTIME_COLLECTOR_PHASE = 184,
    RUNTIME_FRAME = 264,
    CONTEXT_INTERRUPT_COUNTER = 432,
    CLASS_SIZE = 40,
    CLASS_FINALIZER = 8,
    HEADER_KIND = 4,
    HEADER_LINK = 8,
    LINK_NEXT = 8,
    STRING_LENGTH = 4,
    STRING_CHARACTERS = 16,
    OBJECT_SHAPE = 32,
    OBJECT_SLOTS = 40,
    OBJECT_DATA = 48,
    SHAPE_IS_SHARED = 24,
    SHAPE_SLOT_COUNT = 40,
    SHAPE_SLOTS = 64,
    FRAME_FUNCTION = 8,
    FRAME_ARGUMENTS = 24,
    FRAME_VARIABLES = 32,
    FRAME_PC = 48,
    FRAME_ARGUMENT_COUNT = 56,
    CODE_FLAGS = 25,
    CODE_MORE_FLAGS = 26,
    CODE_BYTES = 32,
    CODE_NAME = 44,
    CODE_VARIABLE_COUNT = 66,
    CODE_OPERAND_COUNT = 70,
    CODE_FILE = 104,
    CODE_SOURCE_SIZE = 108,
    CODE_LINES_SIZE = 112,
    CODE_LINES = 120,
    CODE_SOURCE = 128,
    COROUTINE_COMPLETED = 48,
    COROUTINE_FRAME = 88,
    PROMISE_HANDLED = 40,
    MODULE_REQUESTS = 48,
    MODULE_REQUEST_COUNT = 56,
    MODULE_AWAITS = 152,
    MODULE_STATUS = 155,
    REQUEST_SIZE = 32,
    REQUEST_ATTRIBUTES = 16,
    NATIVE_DATA_VALUES = 16,
    ASYNC_GENERATOR_COROUTINE = 16,
};

enum {
    IS_DERIVED_CONSTRUCTOR = 1 << 2,
    REMOVING_CYCLES = 2,
    EVALUATING = 3,
    HAS_DEBUG = 1 << 2,
    KIND_MASK = 15,
    KIND_OBJECT = 0
};

enum {
    CLASS_FUNCTION = 13,
    CLASS_BOUND_FUNCTION = 14,
    CLASS_NATIVE_WITH_DATA = 15,
    CLASS_GENERATOR_FUNCTION = 16,
    CLASS_PROMISE_RESOLVE = 52,
    CLASS_ASYNC_FUNCTION = 54,
    CLASS_AWAIT_RESOLVE = 55,
    CLASS_AWAIT_REJECT = 56,
    CLASS_ASYNC_GENERATOR_FUNCTION = 58,
    CLASS_ASYNC_GENERATOR = 59,
};

/* Scripts live in UTC. */
struct tm *engine_local_time(const time_t *time, struct tm *parts) {
    *parts = (struct tm){};
    return parts;
}

/* The engine writes each error's stack with this, and nothing else. stack.c throws that text away. */
int engine_print_frame(void *buffer, const char *format, ...) {
    return 0;
}

JSValueConst engine_string_of(const uint8_t *characters) {
    return JS_MKPTR(JS_TAG_STRING, (void *)(characters - STRING_CHARACTERS));
}

static void *data_of(JSValueConst object) {
    return FIELD(void *, JS_VALUE_GET_PTR(object), OBJECT_DATA);
}

const EngineFrame *engine_frame(JSContext *js) {
    return FIELD(EngineFrame *, JS_GetRuntime(js), RUNTIME_FRAME);
}

const EngineFrame *engine_caller(const EngineFrame *frame) {
    return FIELD(EngineFrame *, frame, 0);
}

JSValueConst engine_frame_function(const EngineFrame *frame) {
    return FIELD(JSValue, frame, FRAME_FUNCTION);
}

static const EngineCode *code_of(JSValueConst function) {
    switch (JS_GetClassID(function)) {
    case CLASS_FUNCTION:
    case CLASS_GENERATOR_FUNCTION:
    case CLASS_ASYNC_FUNCTION:
    case CLASS_ASYNC_GENERATOR_FUNCTION:
        return FIELD(uint8_t, data_of(function), CODE_MORE_FLAGS) & HAS_DEBUG ? data_of(function) : nullptr;
    default: return nullptr;
    }
}

Position engine_frame_position(const EngineFrame *frame) {
    const EngineCode *code = code_of(engine_frame_function(frame));
    return (Position){code, code ? FIELD(const uint8_t *, frame, FRAME_PC) : nullptr};
}

JSValueConst engine_frame_first_argument(const EngineFrame *frame) {
    return FIELD(int, frame, FRAME_ARGUMENT_COUNT) ? *FIELD(JSValue *, frame, FRAME_ARGUMENTS) : JS_UNDEFINED;
}

Operation engine_failed_operation(Position position) {
    enum { THROW_ERROR = 49, THROW_ERROR_SIZE = 6, APPEND = 79, TO_OBJECT = 111, FOR_OF_START = 123 };
    ptrdiff_t done = position.pc ? position.pc - FIELD(const uint8_t *, position.code, CODE_BYTES) : 0;
    if (!done) return OPERATION_OTHER;
    if (position.pc[-1] == APPEND || position.pc[-1] == FOR_OF_START) return OPERATION_ITERATE;
    if (position.pc[-1] == TO_OBJECT) return OPERATION_DESTRUCTURE;
    bool throws = done >= THROW_ERROR_SIZE && position.pc[-THROW_ERROR_SIZE] == THROW_ERROR;
    return throws ? OPERATION_FORBIDDEN : OPERATION_OTHER;
}

JSValueConst engine_nullish_operand(const EngineFrame *frame) {
    const EngineCode *code = code_of(engine_frame_function(frame));
    const JSValue *operands =
        FIELD(JSValue *, frame, FRAME_VARIABLES) + FIELD(uint16_t, code, CODE_VARIABLE_COUNT);
    for (int i = 0; i < FIELD(uint16_t, code, CODE_OPERAND_COUNT); i++)
        if (JS_IsNull(operands[i]) || JS_IsUndefined(operands[i])) return operands[i];
    return JS_UNDEFINED;
}

static Position coroutine_position(const char *coroutine) {
    if (!coroutine || FIELD(int, coroutine, COROUTINE_COMPLETED)) return (Position){};
    return engine_frame_position((const EngineFrame *)(coroutine + COROUTINE_FRAME));
}

/* An async generator resumes through a native function whose first value is the generator. */
static const void *coroutine_of(JSValueConst function) {
    JSClassID class = JS_GetClassID(function);
    if (class == CLASS_AWAIT_RESOLVE || class == CLASS_AWAIT_REJECT) return data_of(function);
    if (class != CLASS_NATIVE_WITH_DATA || !FIELD(uint8_t, data_of(function), sizeof(void *) + 1))
        return nullptr;
    JSValueConst first = FIELD(JSValue, data_of(function), NATIVE_DATA_VALUES);
    if (JS_GetClassID(first) != CLASS_ASYNC_GENERATOR) return nullptr;
    return FIELD(void *, data_of(first), ASYNC_GENERATOR_COROUTINE);
}

bool engine_resumes_await(JSValueConst function) {
    return coroutine_of(function) != nullptr;
}

Position engine_waiting_position(JSValueConst continuation) {
    return coroutine_position(coroutine_of(continuation));
}

/* It is known by the instructions that lead to it: a jump back unless done, `.value`, three nips, await. */
bool engine_resumes_surplus_await(JSValueConst function) {
    static const uint8_t LEADING[] = {0xe8, 0xe3, 0x3d, 0x44, 0, 0, 0, 0x0f, 0x0f, 0x0f, 0x89};
    if (JS_GetClassID(function) != CLASS_NATIVE_WITH_DATA) return false;
    Position at = engine_waiting_position(function);
    return at.pc && at.pc - FIELD(const uint8_t *, at.code, CODE_BYTES) >= (ptrdiff_t)sizeof LEADING &&
           !memcmp(at.pc - sizeof LEADING, LEADING, sizeof LEADING);
}

Position engine_function_position(JSValueConst function) {
    while (JS_GetClassID(function) == CLASS_BOUND_FUNCTION) function = FIELD(JSValue, data_of(function), 0);
    return code_of(function) ? (Position){code_of(function), nullptr} : engine_waiting_position(function);
}

JSAtom engine_file(Position position) {
    return FIELD(JSAtom, position.code, CODE_FILE);
}

bool engine_file_starts_with(JSContext *js, Position position, const char *start) {
    enum { WIDE_SHIFT = 31 };
    JSAtom file = engine_file(position);
    if (file >> WIDE_SHIFT) return false; /* it stands for a number */
    const char *name = FIELD(char **, JS_GetRuntime(js), RUNTIME_ATOMS)[file];
    uint32_t length = FIELD(uint32_t, name, STRING_LENGTH), is_wide = length >> WIDE_SHIFT;
    length -= is_wide << WIDE_SHIFT;
    for (uint32_t i = 0; start[i]; i++) {
        if (i == length) return false;
        int unit = is_wide ? FIELD(uint16_t, name, STRING_CHARACTERS + 2 * i) : name[STRING_CHARACTERS + i];
        if (unit != start[i]) return false;
    }
    return true;
}

JSAtom engine_function_name(Position position) {
    return FIELD(JSAtom, position.code, CODE_NAME);
}

bool engine_is_derived_constructor(Position position) {
    return FIELD(uint8_t, position.code, CODE_FLAGS) & IS_DERIVED_CONSTRUCTOR;
}

static int read_unsigned(const uint8_t **at) {
    uint32_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        value |= (uint32_t)(byte & 127) << shift;
        if (byte < 128) return (int)value;
    }
}

static int read_signed(const uint8_t **at) {
    int zigzag = read_unsigned(at);
    return zigzag % 2 ? -(zigzag / 2) - 1 : zigzag / 2;
}

/* The table starts with the function's own line and column, from 0. Each entry then moves the offset, the
 * line and the column. Its first byte packs the first two moves, or is 0 if they follow in full. */
Location engine_location(Position position) {
    enum { PACKED_LINES = 5 };
    const uint8_t *at = FIELD(const uint8_t *, position.code, CODE_LINES);
    if (!at) return (Location){};
    const uint8_t *end = at + FIELD(int, position.code, CODE_LINES_SIZE);
    Location location;
    location.line = read_unsigned(&at) + 1;
    location.column = read_unsigned(&at) + 1;
    if (!position.pc) return location;
    for (const uint8_t *pc = FIELD(const uint8_t *, position.code, CODE_BYTES); at < end;) {
        int packed = *at++ - 1;
        pc += packed < 0 ? read_unsigned(&at) : packed / PACKED_LINES;
        if (pc >= position.pc) break;
        location.line += packed < 0 ? read_signed(&at) : packed % PACKED_LINES - 1;
        location.column += read_signed(&at);
    }
    return location;
}

const char *engine_source(Position position, const char **start, const char **end) {
    const char *at = *start = FIELD(const char *, position.code, CODE_SOURCE);
    if (!at) return nullptr;
    *end = at + FIELD(int, position.code, CODE_SOURCE_SIZE);
    Location here = engine_location((Position){position.code, nullptr}), wanted = engine_location(position);
    for (; at < *end; at++) {
        if ((*at & 0xc0) == 0x80) continue;
        if (here.line == wanted.line && here.column == wanted.column) return at;
        here = *at == '\n' ? (Location){here.line + 1, 1} : (Location){here.line, here.column + 1};
    }
    return nullptr;
}

typedef struct SlotName {
    uint32_t next : 26, flags : 6;
    JSAtom atom;
} SlotName;

typedef union Slot {
    JSValue value;
    JSRefCountHeader *accessors[2];
} Slot;

/* It takes over one reference to the shape, and to what each slot holds. */
JSValue JS_NewObjectFromShape(JSContext *js, void *shape, JSClassID class, Slot *slots);

JSValue engine_copy_object(JSContext *js, JSValueConst model) {
    JSRefCountHeader *shape = FIELD(JSRefCountHeader *, JS_VALUE_GET_PTR(model), OBJECT_SHAPE);
    Slot *slots = FIELD(Slot *, JS_VALUE_GET_PTR(model), OBJECT_SLOTS);
    assert(FIELD(uint8_t, shape, SHAPE_IS_SHARED));
    shape->ref_count++;
    for (int i = 0; i < FIELD(int, shape, SHAPE_SLOT_COUNT); i++) {
        if (((&FIELD(SlotName, shape, SHAPE_SLOTS))[i].flags & JS_PROP_TMASK) == JS_PROP_NORMAL) {
            JS_DupValue(js, slots[i].value);
            continue;
        }
        for (size_t which = 0; which < 2; which++)
            if (slots[i].accessors[which]) slots[i].accessors[which]->ref_count++;
    }
    return JS_NewObjectFromShape(js, shape, ENGINE_CLASS_OBJECT, slots);
}

int engine_steps_to_interrupt(JSContext *js) {
    return FIELD(int, js, CONTEXT_INTERRUPT_COUNTER);
}

bool engine_promise_is_handled(JSValueConst promise) {
    return FIELD(int, data_of(promise), PROMISE_HANDLED);
}

const void *engine_promise_of(JSValueConst resolve) {
    if (JS_GetClassID(resolve) != CLASS_PROMISE_RESOLVE) return nullptr;
    return JS_VALUE_GET_PTR(FIELD(JSValue, data_of(resolve), 0));
}

bool engine_module_request(JSValueConst module, int index, JSAtom *specifier, JSValueConst *attributes) {
    if (index >= FIELD(int, JS_VALUE_GET_PTR(module), MODULE_REQUEST_COUNT)) return false;
    char *request = FIELD(char *, JS_VALUE_GET_PTR(module), MODULE_REQUESTS) + (size_t)index * REQUEST_SIZE;
    *specifier = FIELD(JSAtom, request, 0);
    *attributes = FIELD(JSValue, request, REQUEST_ATTRIBUTES);
    return true;
}

bool engine_module_awaits(JSValueConst module) {
    return FIELD(uint8_t, JS_VALUE_GET_PTR(module), MODULE_AWAITS);
}

bool engine_module_is_running(JSValueConst module) {
    return FIELD(uint8_t, JS_VALUE_GET_PTR(module), MODULE_STATUS) == EVALUATING;
}

void engine_each_object(JSContext *js, JSValueConst after, void (*visit)(void *data, JSValueConst object),
                        void *data) {
    char *head = (char *)JS_GetRuntime(js) + RUNTIME_OBJECTS;
    char *link = JS_IsObject(after) ? (char *)JS_VALUE_GET_PTR(after) + HEADER_LINK : head;
    while ((link = FIELD(char *, link, LINK_NEXT)) != head) {
        char *header = link - HEADER_LINK;
        if ((FIELD(uint8_t, header, HEADER_KIND) & KIND_MASK) == KIND_OBJECT)
            visit(data, JS_MKPTR(JS_TAG_OBJECT, header));
    }
}

void engine_watch_awaits(JSContext *js, JSClassFinalizer *finalizer, JSClassFinalizer **original) {
    char *class =
        FIELD(char *, JS_GetRuntime(js), RUNTIME_CLASSES) + (size_t)CLASS_AWAIT_RESOLVE * CLASS_SIZE;
    *original = FIELD(JSClassFinalizer *, class, CLASS_FINALIZER);
    FIELD(JSClassFinalizer *, class, CLASS_FINALIZER) = finalizer;
}

bool engine_is_plain_await(JSValueConst object) {
    return engine_is_fulfilment(object) || JS_GetClassID(object) == CLASS_AWAIT_REJECT;
}

bool engine_is_fulfilment(JSValueConst object) {
    return JS_GetClassID(object) == CLASS_AWAIT_RESOLVE;
}

const void *engine_coroutine(JSValueConst continuation) {
    return coroutine_of(continuation);
}

bool engine_collects(JSRuntime *runtime) {
    return FIELD(uint8_t, runtime, RUNTIME_COLLECTOR_PHASE) == REMOVING_CYCLES;
}
