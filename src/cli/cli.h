/* The command line. It uses the public API alone. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <stdlib.h>
#include <sys/stat.h>

#include "loopsim/report.h"

/* `run` passes on the program's own exit code, so it needs another one for "no verdict". */
enum { RUN_NO_VERDICT = 125 };

#define LARGEST_SEED (((uint64_t)1 << 53) - 1) /* JSON readers keep no more */

/* Name, the word for its value or nullptr, and its line in --help. */
#define FLAGS(X)                                                                                             \
    X(FLAG_SEED, "seed", "N", "the schedule of this seed")                                                   \
    X(FLAG_REPLAY, "replay", "TOKEN", "the schedule that a search printed")                                  \
    X(FLAG_OUTPUT, "output", "LOG", "find the schedule that prints what this file holds")                    \
    X(FLAG_SEEDS, "seeds", "N|A..B", "try seeds 1 to N, or A to B")                                          \
    X(FLAG_TIME, "time", "30s", "stop a sweep, or a real run, after so long")                                \
    X(FLAG_STOP, "stop-on-failure", nullptr, "stop at the first schedule that fails")                        \
    X(FLAG_UPDATE, "update", nullptr, "write each file's orders to an expectation file beside it")           \
    X(FLAG_FORMAT, "format", "NAME", "one of the command's formats")                                         \
    X(FLAG_BUDGET, "budget", "N", "steps to search for, in millions (default 500, about 5 s)")               \
    X(FLAG_MEMORY, "memory", "MIB", "the most memory for a search's states (default 1024)")                  \
    X(FLAG_SHARD, "shard", "I/N", "do only part I of N, for `merge` to join")                                \
    X(FLAG_JOBS, "jobs", "N", "or -j: processes to use (default: one per core); same output")                \
    X(FLAG_NODE_BINARY, "node-binary", "PATH", "the real Node to run (default: node, from PATH)")            \
    X(FLAG_OUT, "out", "PAGE", "or -o: where to write it (default: FILE.html, here); - prints it")           \
    X(FLAG_PORT, "port", "N", "the port on 127.0.0.1 (default 5667); 0 takes a free one")                    \
    X(FLAG_JSON, "json", nullptr, "print JSON")                                                              \
    X(FLAG_NODE, "node", "MAJOR", "10, 18, 20, 22, 24 (the default) or 26")                                  \
    X(FLAG_MAX_LAG, "max-lag", "MS", "the most lag in one run (default 25)")                                 \
    X(FLAG_JITTER, "jitter", "MS", "the longest single stall (default: as --max-lag)")                       \
    X(FLAG_MAX_CALLBACKS, "max-callbacks", "N", "give a run up after so many (default 5000000)")             \
    X(FLAG_ENV, "env", "NAME=VALUE", "a variable for a script, which sees no others")                        \
    X(FLAG_STDIN, "stdin", "FILE", "a script's standard input, else empty; - passes this one on")            \
    X(FLAG_ALLOW_READ, "allow-read", "DIR", "let a script read this folder too")                             \
    X(FLAG_HELP, "help", nullptr, "print this")

typedef enum Flag { FLAGS(LS_ENUMERATOR) FLAG_COUNT } Flag;

#define FLAG_BIT(flag) ((uint32_t)1 << (flag))
/* Every command that loads a program takes these. */
#define PROGRAM_FLAGS (FLAG_BIT(FLAG_COUNT) - FLAG_BIT(FLAG_NODE))

#define CHECK_FORMATS (FLAG_BIT(LS_FORMAT_TAP) | FLAG_BIT(LS_FORMAT_JUNIT) | FLAG_BIT(LS_FORMAT_GITHUB))

typedef struct Command Command;

typedef struct Arguments {
    const Command *command;
    const char *values[FLAG_COUNT]; /* as typed; "" for one that takes none, nullptr if not given */
    LsStrings paths;
    LsOptions options;
    LsSchedule schedule;
    int versions[LS_MOST_VERSIONS];
    size_t version_count;
    LsSearch search;
    LsPrinter printer;
    int64_t time_ms;
    uint16_t port;
} Arguments;

struct Command {
    const char *name, *operands, *summary, *description, *example; /* no operands: nullptr */
    uint32_t flags;
    uint32_t formats; /* bits, beside text and JSON */
    bool takes_many_paths, takes_many_versions;
    int (*run)(const Arguments *arguments);
};

extern const Command RUN_COMMAND, TRACE_COMMAND, EXPLORE_COMMAND, SWEEP_COMMAND, CHECK_COMMAND,
    EXPLAIN_COMMAND, MERGE_COMMAND, CONFIRM_COMMAND, EXPORT_COMMAND;
extern const Command VIEW_COMMAND, SERVE_COMMAND;

typedef struct FlagRow {
    const char *name, *value, *help;
} FlagRow;

extern const Command *const COMMANDS[]; /* the first is the default, and nullptr ends them */
extern const FlagRow FLAG_TABLE[FLAG_COUNT];
extern const char *const FORMAT_NAMES[LS_FORMAT_COUNT];
const Command *find_command(const char *name); /* or nullptr */
bool takes_format(const Command *command, LsFormat format);

/* `words[0]` is skipped. Bad usage and --help end the process. */
void arguments_read(Arguments *arguments, const Command *command, int count, char **words);
[[noreturn]] void print_help(const Command *command);
void arguments_free(Arguments *arguments);

[[noreturn, gnu::format(printf, 2, 3)]] void usage_error(const Command *command, const char *format, ...);
[[noreturn]] void refuse_flag(const Command *command, Flag flag);
[[noreturn]] void refuse_unknown_flag(const Command *command, const char *word);
[[noreturn]] void refuse_unknown_command(const char *word);
/* Ends the process unless the command can take these paths. */
void check_paths(const Arguments *arguments);
/* The name under which the command reads this regular file, or nullptr. */
const char *input_that_is(const Arguments *arguments, const struct stat *file);

/* Prints and frees a message from the library. */
int bad_input(char *error);
/* For commands that do not print the report. It says so if one has. */
bool has_worker_died(const LsReport *report);
/* Flushes the output, and gives the exit code. */
int unless_output_fails(int code);
/* The first path. Bad input ends the process. */
LsProgram *load_program(const Arguments *arguments);

/* Whether it is a terminal that knows escape codes. */
bool is_screen(int file);
/* Makes Ctrl-C, a closed pipe and a limit on file size end the process with a message. */
void watch_signals(void);
/* Makes the search show its progress on a terminal, and end at Ctrl-C or after --time. */
void watch_search(LsSearch *search, const Arguments *arguments);
/* Takes the progress off the screen. True if it was Ctrl-C that ended the search. */
bool end_watching(void);

#endif
