#include <stdio.h>

#include "cli/cli.h"

static int run(const Arguments *arguments) {
    char *error = NULL;
    LsProgram *program = ls_load_file(arguments->paths.items[0], &arguments->options, &error);
    LsRun *run = program ? ls_run(program, arguments->schedule, &error) : NULL;
    if (!run) return ls_program_free(program), bad_input(error);
    const LsOutcome *outcome = &run->outcome;
    fwrite(outcome->out.bytes, 1, outcome->out.size, stdout);
    fflush(stdout);
    fwrite(run->err.bytes, 1, run->err.size, stderr);
    if (outcome->status != LS_EXITED)
        fprintf(stderr, "%s:%d: %s\n", outcome->error_site.file, outcome->error_site.line, outcome->error);
    int code = outcome->status == LS_EXITED ? outcome->exit_code : RUN_NO_VERDICT;
    ls_run_free(run);
    ls_program_free(program);
    return code;
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "FILE",
    .summary = "run one schedule, with the program's own output and exit code",
    .description = "Runs one schedule: the ideal machine's, unless it is given a seed or a token.\n"
                   "The output and the exit code are the program's own; 125 means no verdict.",
    .example = "loopsim run scenarios/timeout-vs-immediate.loop --seed 2",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_SEED) | FLAG_BIT(FLAG_REPLAY) | FLAG_BIT(FLAG_JSON),
    .run = run,
};
