/* loopsim: load a program, run it under one schedule, or search its schedules.
 *
 * Nothing here is safe to call from two threads at once. Searches with more than one job fork. */
#ifndef LOOPSIM_LOOPSIM_H
#define LOOPSIM_LOOPSIM_H

#include <stddef.h>
#include <stdint.h>

#define LS_VERSION "0.1.0"

/* The values are the exit codes of the command line. */
typedef enum LsVerdict { LS_HELD, LS_FAILED, LS_BAD_INPUT, LS_NO_VERDICT } LsVerdict;

/* Bytes that may hold NULs. Those that the library returns also end in one. */
typedef struct LsText {
    const char *bytes;
    size_t size;
} LsText;

/* A place in the user's source. `file` lives as long as the program; it is nullptr for no place. */
typedef struct LsSite {
    const char *file;
    int line;
} LsSite;

/* ---- Programs ---- */

#define LS_NODE_VERSIONS "10, 18, 20, 22, 24 and 26"

enum { LS_UNSET = -1, LS_DEFAULT_NODE = 24, LS_DEFAULT_MAX_LAG_MS = 25, LS_LONGEST_LAG_MS = 600000 };

typedef struct LsStrings {
    const char *const *items;
    size_t count;
} LsStrings;

/* Start from ls_default_options(). What the pointers refer to must outlive the program. */
typedef struct LsOptions {
    /* A number that is LS_UNSET takes the file's setting, or else the default. */
    int node;
    int64_t jitter_ms, max_lag_ms;
    int64_t max_callbacks;

    /* What a script sees of the world. */
    LsStrings env; /* NAME=VALUE */
    LsStrings arguments;
    LsStrings readable_folders; /* beyond its project and the working folder */
    bool no_real_files;
    LsText standard_input;
    const char *standard_input_name; /* for the commands that reports print, or nullptr */
} LsOptions;

LsOptions ls_default_options(void);

typedef struct LsProgram LsProgram;

/* On bad input, each function with an `error` sets `*error` to a message of whole lines, which the caller
 * frees, and returns nullptr, false or LS_BAD_INPUT. The path "-" is standard input. */
LsProgram *ls_load_file(const char *path, const LsOptions *options, char **error);
/* The ending of `name` tells a scenario from a script; without a known one, the text does. */
LsProgram *ls_load_text(const char *name, LsText text, const LsOptions *options, char **error);
void ls_program_free(LsProgram *program);

bool ls_is_program_name(const char *path);
/* For a script's standard input, or a log. The caller frees the bytes. */
bool ls_read_file(const char *path, LsText *text, char **error);
/* Writes a file whole or not at all, through a symbolic link, and with the permissions of the one that is
 * there. A full disk, like a lack of memory, ends the process with LS_NO_VERDICT. */
bool ls_save_file(const char *path, LsText text, char **error);

/* For "did you mean": the known word that is nearest to a wrong one, or nullptr if none is near. */
const char *ls_nearest_word(LsText wrong, LsStrings known);

/* A scenario as a Node script, which the caller frees. What has no real counterpart is an error. */
char *ls_export_script(const LsProgram *program, char **error);
/* Whether Node must load that script as an ES module, from a file that ends in .mjs. */
bool ls_export_is_module(const LsProgram *program);

/* ---- One run ---- */

typedef enum LsStatus { LS_EXITED, LS_NOT_SIMULATED, LS_LIMIT } LsStatus;

typedef struct LsOutcome {
    LsText out;
    LsStatus status;
    int exit_code;     /* only if it exited */
    const char *error; /* why it failed or has no verdict, else nullptr */
    LsSite error_site;
    int64_t lag_ms;
    const char *replay;
    uint64_t seed, count; /* from a sweep: the first seed that gave it, and how many did */
    uint64_t order;       /* equal for runs with the same sequence of callbacks */
    const char *reason;   /* nullptr until ls_explain_report gives one */
} LsOutcome;

#define LS_PHASES(X)                                                                                         \
    X(LS_PHASE_START, "start")                                                                               \
    X(LS_PHASE_TIMERS, "timers")                                                                             \
    X(LS_PHASE_PENDING, "pending")                                                                           \
    X(LS_PHASE_PREPARE, "prepare")                                                                           \
    X(LS_PHASE_POLL, "poll")                                                                                 \
    X(LS_PHASE_CHECK, "check")                                                                               \
    X(LS_PHASE_CLOSE, "close")                                                                               \
    X(LS_PHASE_EXIT, "exit")

/* Where a callback waits: the name of one, and of the queue. */
#define LS_QUEUES(X)                                                                                         \
    X(LS_QUEUE_PROCESS, "process", "process")                                                                \
    X(LS_QUEUE_TICK, "tick", "ticks")                                                                        \
    X(LS_QUEUE_PROMISE, "promise", "promises")                                                               \
    X(LS_QUEUE_TIMER, "timer", "timers")                                                                     \
    X(LS_QUEUE_POOL, "pool job", "pool")                                                                     \
    X(LS_QUEUE_SOCKET, "socket", "sockets")                                                                  \
    X(LS_QUEUE_IMMEDIATE, "immediate", "immediates")                                                         \
    X(LS_QUEUE_CLOSE, "close", "closing")

#define LS_STEP_KINDS(X)                                                                                     \
    X(LS_STEP_CALLBACK, "callback")                                                                          \
    X(LS_STEP_TRIP, "trip")     /* a request is back from the pool, and goes out again */                    \
    X(LS_STEP_EFFECT, "effect") /* a request does its work, well before its result is seen */                \
    X(LS_STEP_OUTPUT, "output")                                                                              \
    X(LS_STEP_ERROR_OUTPUT, "stderr")                                                                        \
    X(LS_STEP_THROW, "throw")                                                                                \
    X(LS_STEP_BUSY, "busy")                                                                                  \
    X(LS_STEP_SLEEP, "sleep")         /* in poll */                                                          \
    X(LS_STEP_SPIN, "spin")           /* so many turns went by that the clock moved */                       \
    X(LS_STEP_STALL, "stall")         /* lag */                                                              \
    X(LS_STEP_LATE, "late")           /* lag: poll waited for a slow request */                              \
    X(LS_STEP_EARLY, "early")         /* lag: the script's clocks missed a millisecond */                    \
    X(LS_STEP_UNRESUMED, "unresumed") /* at the end: an await that is still waiting */                       \
    X(LS_STEP_END, "end")

#define LS_ENUMERATOR(name, ...) name,
typedef enum LsPhase { LS_PHASES(LS_ENUMERATOR) } LsPhase;
typedef enum LsQueue { LS_QUEUES(LS_ENUMERATOR) LS_QUEUE_COUNT } LsQueue;
typedef enum LsStepKind { LS_STEP_KINDS(LS_ENUMERATOR) } LsStepKind;

const char *ls_phase_name(LsPhase phase);
const char *ls_queue_name(LsQueue queue);
const char *ls_step_kind_name(LsStepKind kind);

enum { LS_NO_STEP = -1 };

/* One thing that happened. A sleep or a late request carries the name of what poll waited for. */
typedef struct LsStep {
    LsStepKind kind;
    int64_t time_ms, duration_ms;
    uint32_t turn;
    LsPhase phase;
    LsQueue queue;
    const char *what;     /* "timeout 5ms", "fs.readFile", or "" */
    const char *name;     /* the function or handle, or "" */
    LsSite site;          /* the line that scheduled a callback; otherwise the running line */
    LsSite caller;        /* where `site` is inside a package: the user's line that led to it */
    LsText text;          /* output, or an error's message */
    int64_t scheduled_by; /* the index of the callback step that scheduled it, or LS_NO_STEP */
    uint32_t task;        /* the same for all steps about one callback, or 0 */
    uint32_t trip;        /* of a request, from 1 */
    uint32_t waiting[LS_QUEUE_COUNT];
} LsStep;

/* With neither a seed nor a token, the ideal machine. */
typedef struct LsSchedule {
    bool seeded;
    uint64_t seed;
    const char *replay;
} LsSchedule;

typedef struct LsRun {
    LsOutcome outcome;
    LsText err;
    int64_t time_ms;
    LsStep *steps; /* only from ls_trace */
    size_t step_count;
    bool steps_are_cut; /* there were too many; the last one is still the end */
} LsRun;

LsRun *ls_run(const LsProgram *program, LsSchedule schedule, char **error);
LsRun *ls_trace(const LsProgram *program, LsSchedule schedule, char **error);
void ls_run_free(LsRun *run);

#endif
