/* The script front end's part of a run. Like the engine's heap, it lies in the arena. */
#ifndef JS_HOST_H
#define JS_HOST_H

#include "js/binding.h"
#include "js/engine.h"
#include "js/last_match.h"

/* Fixed, since the engine's own way to number classes is a global counter. */
enum { CLASS_LIBRARY = ENGINE_CLASS_COUNT, CLASS_WRAPPED, CLASS_TIMEOUT, CLASS_IMMEDIATE };

/* clang-format off */
#define HOST_ATOMS(X) \
    X(stack) X(name) X(message) X(write) X(emit) X(_events) X(beforeExit) X(exit) X(errors) \
    X(length) X(error) X(_eventsCount) X(_maxListeners) X(listener) X(newListener) X(removeListener) X(cwd) \
    X(stackTraceLimit) X(prepareStackTrace) X(exports) \
    X(call) X(where) X(other) X(flags) X(mode) X(position) X(options) X(finish) X(__proto__) X(constructor)
/* clang-format on */
#define ATOM(word) (host_of(sim_current())->atoms.word)

typedef struct Atoms {
#define ATOM_MEMBER(word) JSAtom word;
    HOST_ATOMS(ATOM_MEMBER)
} Atoms;

/* A growing array of values that it holds. */
typedef struct Values {
    JSValue *items;
    uint32_t count, capacity;
} Values;

typedef struct Jobs {
    TaskQueue queue;
    Values rejected;     /* with no handler at the time */
    Values handled_late; /* kept only once a rejection has been reported */
    bool has_reported;
    bool in_then; /* this and `places` are for traces */
    JSValue places;
} Jobs;

/* Zero until the script first leaves context 0. */
typedef struct Contexts {
    JSAtom key;          /* of the property that holds an object's context */
    JSValue last_marked; /* an object that is older than all that have yet to be marked */
} Contexts;

typedef struct ClockSite {
    const uint8_t *pc;
    uint64_t reads;
} ClockSite;

/* The script's reads of the clock in the running callback. */
typedef struct ClockReads {
    uint64_t callback;
    Millis last_seen;
    ClockSite *sites;
    uint32_t count, capacity;
} ClockReads;

/* process.stdout or process.stderr once it exists, and the `write` that it came with. */
typedef struct Outlet {
    JSValue stream, write;
} Outlet;

/* What lib/events.js shares with its binding. */
typedef struct Emitters {
    JSAtom capture, monitor;
    JSValue default_limit;
} Emitters;

typedef struct Host {
    JSContext *js;
    Jobs jobs;
    Contexts contexts;
    uint64_t steps; /* calls and loop rounds, up to the last interrupt */
    uint64_t charged_steps;
    ClockReads clock;
    Outlet outlets[2];
    bool console_indents;
    JSAtom inspector_key;   /* util.inspect.custom; none once the script may have changed the options */
    bool exit_needs_script; /* something besides a listener has a say in how the run ends */
    bool in_stack_hook, in_wording;
    const Place *placed; /* what `where` answers, for a task that is not scheduled by the running line */
    Atoms atoms;
    Emitters emitters;
    LastMatch last_match;
    struct ReadyFile *ready_files;
    uint32_t ready_count;
    JSValue own_emit; /* process.emit, before any script can patch it */
    JSValue process, error_constructor, range_error_prototype;
    JSValue timers_by_id;
    JSValue thrower; /* the callback whose throw has yet to be dealt with */
    JSClassFinalizer *finalize_await;
    LsSite last_await; /* of a top level */
    struct DroppedAwait *dropped_awaits;
    Link settlements;
} Host;

static inline Host *host_of(const Sim *sim) {
    return sim->front_state;
}

void values_push(Sim *sim, Values *values, JSValueConst value);

void host_set_thrower(Sim *sim, JSValueConst function);

/* Calls a function of internal/process/lifecycle, which deals with the script's throws by itself. */
bool host_lifecycle(Sim *sim, const char *name, int argc, JSValueConst *argv);

/* Counts the engine's steps since the last call as work. */
void host_charge_steps(Sim *sim);
void host_stop_if_endless(Sim *sim);

#endif
