/* All that loopsim knows of QuickJS beyond its header. It holds for the pinned build only, and
 * tests/unit/test_js_engine.c fails if it stops holding.
 *
 * js.mk also opens five seams in the engine's object file: its calls of localtime_r and dbuf_printf come to
 * engine.c, those of lre_exec to last_match.c, jobs.c replaces JS_EnqueueJob, and stack.c replaces
 * JS_DefinePropertyValue, through which every error gets its stack. */
#ifndef JS_ENGINE_H
#define JS_ENGINE_H

#include <quickjs.h>

enum {
    ENGINE_CLASS_OBJECT = 1,
    ENGINE_CLASS_ARRAY = 2,
    ENGINE_CLASS_COUNT = 62,
    ENGINE_STEPS_PER_INTERRUPT = 10000
};

typedef struct EngineFrame EngineFrame;
typedef struct EngineCode EngineCode;

/* A place in compiled code. `code` is nullptr in a native function, and `pc` for a function's head. */
typedef struct Position {
    const EngineCode *code;
    const uint8_t *pc;
} Position;

typedef struct Location {
    int line, column;
} Location;

/* The innermost call, or nullptr. */
const EngineFrame *engine_frame(JSContext *js);
const EngineFrame *engine_caller(const EngineFrame *frame);
JSValueConst engine_frame_function(const EngineFrame *frame);
Position engine_frame_position(const EngineFrame *frame);
JSValueConst engine_frame_first_argument(const EngineFrame *frame);

/* For a frame of compiled code that is throwing: what its instruction was doing. */
typedef enum Operation {
    OPERATION_OTHER,
    OPERATION_ITERATE,
    OPERATION_DESTRUCTURE,
    OPERATION_FORBIDDEN
} Operation;
Operation engine_failed_operation(Position position);
/* The lowest operand that is null or undefined, which is the one that could not be destructured. */
JSValueConst engine_nullish_operand(const EngineFrame *frame);

/* It sees through bound functions. For the continuation of an `await`, it is that `await`. */
Position engine_function_position(JSValueConst function);
bool engine_resumes_await(JSValueConst function);
/* When a generator is closed during a `yield*`, the engine awaits the inner one's value, and V8 does not. */
bool engine_resumes_surplus_await(JSValueConst function);

/* These need `code`. Neither atom is to be freed. */
JSAtom engine_file(Position position);
bool engine_file_starts_with(JSContext *js, Position position, const char *start);
JSAtom engine_function_name(Position position);
Location engine_location(Position position);
bool engine_is_derived_constructor(Position position);
/* The function's text, up to `*end`, from the given place in it on; nullptr if the text was left out. */
const char *engine_source(Position position, const char **start, const char **end);

/* Many times quicker than adding the properties one by one. The model is an ordinary object, none of whose
 * properties has been deleted or reconfigured. */
JSValue engine_copy_object(JSContext *js, JSValueConst model);

/* The string whose characters begin there. It is not to be freed. */
JSValueConst engine_string_of(const uint8_t *characters);

/* Calls and loop rounds until the interrupt handler is next called. */
int engine_steps_to_interrupt(JSContext *js);

bool engine_promise_is_handled(JSValueConst promise);
/* The promise that a `resolve` function settles, as an identity; nullptr for any other value. */
const void *engine_promise_of(JSValueConst resolve);

/* Two of the engine's jobs. The first takes (resolve, reject, handler, rejected, value), the second
 * (resolve, reject, importer, specifier, attributes). */
JSJobFunc promise_reaction_job, js_dynamic_import_job;

/* What a module imports. False past the last. Neither result is to be freed. */
bool engine_module_request(JSValueConst module, int index, JSAtom *specifier, JSValueConst *attributes);
bool engine_module_awaits(JSValueConst module);
bool engine_module_is_running(JSValueConst module);

/* Visits at least the objects that are younger than `after`; all of them if that is no object. */
void engine_each_object(JSContext *js, JSValueConst after, void (*visit)(void *data, JSValueConst object),
                        void *data);
/* The engine drops an `await` that nothing can resume. This replaces the finalizer of every continuation. */
void engine_watch_awaits(JSContext *js, JSClassFinalizer *finalizer, JSClassFinalizer **original);
/* A continuation of an async function, not of a generator. */
bool engine_is_plain_await(JSValueConst object);
/* An `await` has two continuations. This is true of the one for a value. */
bool engine_is_fulfilment(JSValueConst object);
/* The call that a continuation resumes, as an identity. */
const void *engine_coroutine(JSValueConst continuation);
bool engine_collects(JSRuntime *runtime);
/* For that finalizer: where the function now waits, or no code if it has ended. */
Position engine_waiting_position(JSValueConst continuation);

#endif
