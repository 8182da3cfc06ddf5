/* How Node's modules are built, and what a binding needs. Everything is found by wildcard.
 *
 * A module    src/js/lib/NAME.js is require('NAME'): a CommonJS file, compiled at build time and loaded on
 *             first use. Those under internal/ are seen only by other modules. All paths are from lib/.
 * A package   Pin it with `npm install NAME`, and write require('npm/NAME'), exactly so. The build bundles
 *             it, from the entry src/js/npm/NAME.js if there is one (its own parts go in npm/NAME/), and with
 *             the edits in npm/NAME/edits.js.
 * A global    Add it to the table in lib/internal/globals.js.
 * A binding   src/js/bindings/NAME.c is require('binding/NAME'). It ends with its table:
 *
 *                 static const JSCFunctionListEntry FUNCTIONS[] = {JS_CFUNC_DEF("open", 2, open_file)};
 *                 const Binding NAME_binding = BINDING(FUNCTIONS);
 *
 * A binding keeps its state in the arena, and calls sim_saw with whatever it shows the script that can
 * differ between schedules. Running out of memory ends the run, so allocations need no checks. The engine
 * pads `argv` with undefined up to the length in the table. */
#ifndef JS_BINDING_H
#define JS_BINDING_H

#include <quickjs.h>

#include "loop/sim.h"

typedef struct Binding {
    const JSCFunctionListEntry *entries;
    int count;
} Binding;

#define BINDING(table) {table, (int)COUNT_OF(table)}

/* The head of a function for JS_CFUNC_DEF. */
#define NATIVE(name) static JSValue name(JSContext *js, JSValueConst self, int argc, JSValueConst *argv)

static inline Sim *js_sim(JSContext *js) {
    return sim_current();
}

/* It is the first member of the front end's state. */
static inline JSContext *js_context(const Sim *sim) {
    return *(JSContext *const *)sim->front_state;
}

/* ---- Values ---- */

/* A variable of these types is freed at the end of its block. */
#define OWNED __attribute__((cleanup(js_drop))) JSValue
#define OWNED_ATOM __attribute__((cleanup(js_drop_atom))) JSAtom

static inline void js_drop(JSValue *value) {
    if (JS_VALUE_HAS_REF_COUNT(*value)) JS_FreeValue(js_context(sim_current()), *value);
}

static inline void js_drop_atom(JSAtom *atom) {
    JS_FreeAtom(js_context(sim_current()), *atom);
}

static inline bool js_is_nullish(JSValueConst value) {
    return JS_IsUndefined(value) || JS_IsNull(value);
}

JSValue js_new_array(JSContext *js, int count, JSValueConst *items);
/* 0 for what has none. */
uint32_t js_length(JSContext *js, JSValueConst list);

/* ---- Calling JavaScript ---- */

/* Drops the result. False if it threw: the exception then stays pending, so a task's `run` returns this. */
bool js_call(JSContext *js, JSValueConst function, JSValueConst self, int argc, JSValueConst *argv);

/* A built-in module's exports, and a call of one of them. */
JSValue js_require(JSContext *js, const char *module);
JSValue js_call_export(JSContext *js, const char *module, const char *name, int argc, JSValueConst *argv);

/* Throws ERR_INVALID_ARG_TYPE. */
JSValue js_throw_wrong_type(JSContext *js, const char *name, const char *expected, JSValueConst value);

/* ---- Tasks ---- */

/* A task that calls a function with these arguments. It is freed when the last hold on it is released.
 * `what` must be a literal, or nullptr for the queue's word. */
Task js_task(JSContext *js, LsQueue queue, const char *what, JSValueConst function, int argc,
             JSValueConst *argv);

/* For the `describe` of a task type of your own: fills in the function's name and where it is written. */
void js_describe(JSContext *js, JSValueConst function, Label *label);

/* ---- C data in a JavaScript object ---- */

typedef struct WrapType {
    /* Called when the object is collected. It may be nullptr. */
    void (*finalize)(Sim *sim, void *data);
} WrapType;

JSValue js_wrap(JSContext *js, const WrapType *type, void *data);
/* nullptr, with a TypeError pending, if the value wraps no such thing. */
void *js_unwrap(JSContext *js, JSValueConst value, const WrapType *type);

/* ---- Bytes ---- */

/* The bytes of a typed array, which hold until JavaScript next runs. nullptr, with an error pending, for
 * others.
 */
uint8_t *js_bytes(JSContext *js, JSValueConst array, size_t *size);
/* A Uint8Array with a copy of them. */
JSValue js_new_bytes(JSContext *js, const void *bytes, size_t size);

#endif
