/* A scenario as a tree of statements. It lies outside the arena, and no run changes it. */
#ifndef SCENARIO_SYNTAX_H
#define SCENARIO_SYNTAX_H

#include "kernel/tcp/remote.h"
#include "program/program.h"

/* Kind, keyword, the rule that parses it, the function that runs it, and an example for hints. */
#define STATEMENTS(X)                                                                                        \
    X(LOG, "log", parse_log, run_log, "log \"text\"")                                                        \
    X(BUSY, "busy", parse_busy, run_busy, "busy 10ms")                                                       \
    X(REPEAT, "repeat", parse_repeat, run_repeat, "repeat 3 { log \"again\" }")                              \
    X(FIRST, "first", parse_first, run_first, "first 3 times { log \"early\" } else { log \"late\" }")       \
    X(FUNCTION, "function", parse_function, run_definition, "function again { tick { call again } }")        \
    X(CALL, "call", parse_use, run_call, "call again")                                                       \
    X(THROW, "throw", parse_throw, run_throw, "throw \"boom\"")                                              \
    X(TRY, "try", parse_try, run_try, "try { throw \"boom\" } catch { log \"caught\" }")                     \
    X(TIMEOUT, "timeout", parse_timer, run_timer, "timeout 5ms as t { log \"timer\" }")                      \
    X(INTERVAL, "interval", parse_timer, run_timer, "interval 5ms times 3 as i { log \"again\" }")           \
    X(IMMEDIATE, "immediate", parse_immediate, run_immediate, "immediate as i { log \"immediate\" }")        \
    X(TICK, "tick", parse_callback, run_tick, "tick { log \"tick\" }")                                       \
    X(CLEAR, "clear", parse_use, run_clear, "clear t")                                                       \
    X(REFRESH, "refresh", parse_use, run_refresh, "refresh t")                                               \
    X(REF, "ref", parse_use, run_reference, "ref t")                                                         \
    X(UNREF, "unref", parse_use, run_reference, "unref t")                                                   \
    X(PROMISE, "promise", parse_callback, run_microtask, "promise { log \"then\" }")                         \
    X(MICROTASK, "microtask", parse_callback, run_microtask, "microtask { log \"microtask\" }")              \
    X(ASYNC, "async", parse_async, run_async, "async { await timeout 5ms; log \"later\" }")                  \
    X(AWAIT, "await", parse_await, run_await, "await timeout 5ms")                                           \
    X(ON, "on", parse_listener, run_listener, "on exit { log \"bye\" }")                                     \
    X(ONCE, "once", parse_listener, run_listener, "once beforeExit { log \"nearly done\" }")                 \
    X(EXIT, "exit", parse_exit, run_exit, "exit 1")                                                          \
    X(LISTEN, "listen", parse_listen, run_listen, "listen 8000 as server { on connection { end } }")         \
    X(CONNECT, "connect", parse_connect, run_connect, "connect 8000 as client { on connect { end } }")       \
    X(REMOTE, "remote", parse_remote, run_definition, "remote db { accepts after 5ms; sends \"hi\"; ends }") \
    X(WRITE, "write", parse_write, run_write, "write \"ping\" { log \"written\" }")                          \
    X(END, "end", parse_end, run_end, "end client \"bye\"")                                                  \
    X(DESTROY, "destroy", parse_destroy, run_destroy, "destroy client")                                      \
    X(CLOSE, "close", parse_close, run_close, "close server")                                                \
    X(REQUEST, "fs.readFile", parse_request, run_request, "fs.readFile takes 1..5ms { log \"read\" }")

#define STATEMENT_ENUMERATOR(kind, ...) STATEMENT_##kind,
typedef enum StatementKind { STATEMENTS(STATEMENT_ENUMERATOR) STATEMENT_KIND_COUNT } StatementKind;

/* What a name stands for, and what emits an event. These are bits, so that they make sets. */
typedef enum Thing {
    NO_THING = 0,
    THING_FUNCTION = 1,
    THING_TIMER = 2,
    THING_IMMEDIATE = 4,
    THING_PROCESS = 8,
    THING_SERVER = 16,
    THING_SOCKET = 32,
    THING_REMOTE = 64,
    THING_CHANNEL = THING_SERVER | THING_SOCKET,
} Thing;

/* Each event, with what emits it. */
#define SCENARIO_EVENTS(X)                                                                                   \
    X(ON_UNCAUGHT, "uncaughtException", THING_PROCESS)                                                       \
    X(ON_REJECTION, "unhandledRejection", THING_PROCESS)                                                     \
    X(ON_BEFORE_EXIT, "beforeExit", THING_PROCESS)                                                           \
    X(ON_EXIT, "exit", THING_PROCESS)                                                                        \
    X(ON_LISTENING, "listening", THING_SERVER)                                                               \
    X(ON_CONNECTION, "connection", THING_SERVER)                                                             \
    X(ON_CONNECT, "connect", THING_SOCKET)                                                                   \
    X(ON_DATA, "data", THING_SOCKET)                                                                         \
    X(ON_END, "end", THING_SOCKET)                                                                           \
    X(ON_FINISH, "finish", THING_SOCKET)                                                                     \
    X(ON_ERROR, "error", THING_CHANNEL)                                                                      \
    X(ON_CLOSE, "close", THING_CHANNEL)

typedef enum EventName { SCENARIO_EVENTS(LS_ENUMERATOR) EVENT_NAME_COUNT } EventName;

typedef struct Statement Statement;

enum { NO_SLOT = -1 };

typedef struct Name {
    char *text;
    Thing thing;
    const Statement *definition; /* the first, if `as` gives it more than once */
    int32_t slot;                /* where a run keeps its handle; NO_SLOT if nothing asks for that */
    bool is_refreshed;
} Name;

/* A statement's block, with what it needs when it is run later. */
typedef struct Callback {
    const Statement *statement;
    struct Channel *channel;    /* the socket or server that it is written in, or nullptr */
    struct Coroutine *awaiting; /* it resumes this, in place of a block */
    const struct Step *step;    /* or it is one of Node's own, for the channel */
} Callback;

/* A set of slots. Many slots share each bit, which can only make more of them seem to be in use. */
typedef uint64_t SlotSet;

static inline SlotSet slot_bit(int32_t slot) {
    return slot == NO_SLOT ? 0 : (SlotSet)1 << (slot % 64);
}

/* Some code: what it does, wherever it is written, and the slots that it may come to read. */
typedef struct Summary {
    uint64_t hash;
    SlotSet reads;
} Summary;

struct Statement {
    StatementKind kind;
    int line;
    const Statement *next;
    const Statement *body, *otherwise; /* nullptr for an empty block; the body of `await` is what it awaits */
    const Name *name;
    const Name *remote; /* that `connect` goes to, if not to a port */
    int32_t slot;       /* its name's, or the counter of `first` */

    LsText text;      /* a line of output with its newline, or an error's message or code */
    int64_t number;   /* a count, a port, or an exit code */
    Millis time;      /* of a timer, or of `busy` */
    const char *call; /* of a request */
    Takes takes;
    EventName event;
    bool fails, is_awaited;
    RemoteScript script; /* of `remote` */

    Summary alone, onward; /* with its blocks; and with the rest of the block that it is in too */
    Callback plain;        /* for all the times that it needs no more than itself */
};

typedef struct Scenario {
    Statement main; /* an `async` for a module, and otherwise a `function` */
    bool is_module, has_top_level_await;
    VEC(Statement *) statements; /* in the order of the text */
    VEC(Name *) names;
    VEC(const Name *) slots; /* nullptr for a counter */
} Scenario;

/* The scenario owns whatever was made, even after a mistake. */
bool scenario_parse(Scenario *scenario, LsProgram *program, char **error);
void scenario_summarize(Scenario *scenario);
void scenario_free(Scenario *scenario);

const char *statement_keyword(const Statement *statement);
const char *event_name(EventName event);
/* For `fails` with no code. */
const char *usual_error_code(const char *call);

#endif
