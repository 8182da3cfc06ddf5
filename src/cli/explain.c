#include "cli/cli.h"

static int explain(const Arguments *arguments) {
    const char *log = arguments->values[FLAG_OUTPUT];
    if (!log == !(arguments->schedule.seeded || arguments->schedule.replay))
        usage_error(arguments->command, "explain needs one of --replay TOKEN, --seed N and --output LOG");
    LsProgram *program = load_program(arguments);
    char *error = nullptr;
    LsVerdict verdict = log ? ls_explain_output(&arguments->printer, program, &arguments->search, log, &error)
                            : ls_explain(&arguments->printer, program, arguments->schedule, &error);
    ls_program_free(program);
    return error ? bad_input(error) : (int)verdict;
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .operands = "FILE",
    .summary = "say what causes a schedule, or find the one that printed a log",
    .description =
        "Names the stalls and late calls of a schedule, and shows it beside the ideal machine's from where\n"
        "they part. With --output it first finds the least-lag schedule that prints the log; if none does,\n"
        "it says at which line that becomes impossible, and exits with 1.",
    .example = "loopsim explain app.js --output failed-build.log",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_SEED) | FLAG_BIT(FLAG_REPLAY) | FLAG_BIT(FLAG_OUTPUT) |
             FLAG_BIT(FLAG_SEEDS) | FLAG_BIT(FLAG_BUDGET) | FLAG_BIT(FLAG_MEMORY) | FLAG_BIT(FLAG_JOBS) |
             FLAG_BIT(FLAG_JSON),
    .run = explain,
};
