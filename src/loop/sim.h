/* One run. This struct heads the arena, and everything that the run can change hangs from it.
 * Keep no state of a run anywhere else: a copy of the arena must be a whole snapshot. */
#ifndef LOOP_SIM_H
#define LOOP_SIM_H

#include "base/arena.h"
#include "base/hash.h"
#include "kernel/calls.h"
#include "kernel/kernel.h"
#include "loop/choice.h"
#include "loop/clock.h"
#include "loop/endless.h"
#include "loop/front_end.h"
#include "loop/loop.h"
#include "loop/output.h"
#include "loop/profile.h"

/* A unit of work is about 10 ns. It is counted, not timed, so that budgets end alike everywhere. */
enum { WORK_PER_CALLBACK = 4, WORK_PER_CHOICE = 1 };

typedef enum EventKind {
    EVENT_SCHEDULED,
    EVENT_CANCELLED,
    EVENT_STEP,
    EVENT_ARMED,     /* the timer of `task` has joined its list, for the first time or again */
    EVENT_SUBMITTED, /* one trip of `job`; so are the next three */
    EVENT_STARTED,
    EVENT_EFFECT,
    EVENT_FINISHED,
    EVENT_CALL, /* the main thread is about to make `call` */
    EVENT_ALARM,
} EventKind;

typedef struct Event {
    EventKind kind;
    LsStepKind step;
    SystemCall call;
    const Task *task;
    const Job *job;
    Millis duration; /* the clock has not yet moved by it */
    LsText text;
    LsSite site; /* where that is not the running line */
} Event;

/* The caller's side of a run. It lies outside the arena, so a snapshot leaves it alone. */
typedef struct Driver {
    uint32_t (*answer)(void *strategy, Sim *sim, const Choice *choice);
    void *strategy;
    /* A strategy may answer the coming reads of the clock ahead: so many of them do not stall. */
    uint32_t calm_reads;
    /* And with an answer of 1 to a stall: it goes on for so many more milliseconds. */
    uint32_t longer_stall;
    void (*observe)(void *observer, Sim *sim, const Event *event);
    void *observer;
    Digest digest;
    bool ignores_stderr; /* it is no part of an outcome, so a search need not have it written */
    bool is_unrehearsed; /* for one run of the ideal machine */
} Driver;

/* What a digest leaves out, unless some run has shown that it matters. */
typedef enum Needs {
    NEEDS_ABSOLUTE_TIME = 1,
    NEEDS_SPIN_COUNT = 2,
    NEEDS_ACK_TIMES = 4,
    NEEDS_FILE_TIMES = 8,
    NEEDS_READY_PLACE = 16
} Needs;

typedef struct Ending {
    LsStatus status;
    int exit_code;
    char *error;
    LsSite error_site;
} Ending;

struct Sim {
    const LsProgram *program;
    const Profile *node;
    const FrontEnd *front;
    void *front_state;
    Driver *driver;

    Clock clock;
    Loop loop;
    Kernel kernel;
    Output output;
    Endless endless;
    Ending ending;

    Millis lag;
    uint64_t choices, last_deviation; /* how many were asked, and that count at the last answer but 0 */
    uint64_t callbacks, work;
    uint64_t history;
    uint64_t order; /* stands for the sequence of callbacks, whatever they saw */
    bool keeps_history;
    uint32_t last_serial;
    uint32_t context; /* the front end's number for what follows a chain of callbacks */
    unsigned needs;
    bool has_data_seed;
    uint64_t random_state;

    Arena arena;
};

#define SIM_EMIT(sim, ...)                                                                                   \
    do {                                                                                                     \
        if (__builtin_expect((sim)->driver->observe != nullptr, 0))                                          \
            (sim)->driver->observe((sim)->driver->observer, sim, &(Event){__VA_ARGS__});                     \
    } while (0)

#define SIM_CALL(sim, which) SIM_EMIT(sim, .kind = EVENT_CALL, .call = (which))

static inline bool sim_is_traced(const Sim *sim) {
    return sim->driver->observe != nullptr;
}

/* Runs the program to its end. It is the first function on the run's own stack. */
[[noreturn]] void sim_main(Sim *sim);

/* For callbacks that are given no context. Only valid on the run's own stack. */
__attribute__((const)) Sim *sim_current(void);

/* Arena memory. A full arena ends the run. Never pass it to a system call that writes: it may be
 * write-protected, to learn which pages a schedule changes. */
void *sim_alloc(Sim *sim, size_t size);
void *sim_new(Sim *sim, size_t size); /* zeroed */
void *sim_resize(Sim *sim, void *memory, size_t size);
char *sim_text(Sim *sim, const char *format, ...) PRINTF_LIKE(2);

static inline void sim_free(Sim *sim, void *memory) {
    arena_free(&sim->arena, memory);
}

/* A script's state is a function of the callbacks it was given and the values it saw. Call this
 * with each value that it sees and that can differ between schedules. */
static inline void sim_saw(Sim *sim, uint64_t value) {
    if (sim->keeps_history) sim->history = hash_word(sim->history, value);
}

/* The next 64 bits from the data seed, which the first call asks for. */
uint64_t sim_random(Sim *sim);

/* Notes why the run fails, as in "AssertionError: called back 2 times". The first call stands. */
void sim_fail(Sim *sim, LsSite site, const char *error);

/* The three ways in which a run ends. Nothing is unwound or freed: the arena is thrown away. */
[[noreturn]] void sim_exit(Sim *sim, int code);
/* The message is the name of the thing: "child_process.spawn" gives "... is not simulated". */
[[noreturn]] void sim_refuse(Sim *sim, const char *format, ...) PRINTF_LIKE(2);
[[noreturn]] void sim_limit(Sim *sim, LsSite site, const char *format, ...) PRINTF_LIKE(3);
[[noreturn]] void sim_out_of_memory(Sim *sim);

/* Writes all that the future depends on, but for the output so far. `needs` is a set of Needs. */
void sim_digest(Sim *sim, Digest *digest, unsigned needs, ClockRead at);

#endif
