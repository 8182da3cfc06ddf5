#include <stdio.h>

#include "cli/cli.h"

static void pass_on(const LsRun *run) {
    const LsOutcome *outcome = &run->outcome;
    fwrite(outcome->out.bytes, 1, outcome->out.size, stdout);
    fflush(stdout);
    fwrite(run->err.bytes, 1, run->err.size, stderr);
    if (outcome->status != LS_EXITED) ls_print_no_verdict(&(LsPrinter){.to = stderr}, outcome);
}

static int run(const Arguments *arguments) {
    char *error;
    LsProgram *program = load_program(arguments);
    LsRun *run = ls_run(program, arguments->schedule, &error);
    if (!run) return ls_program_free(program), bad_input(error);
    if (arguments->printer.format == LS_FORMAT_JSON)
        ls_print_run(&arguments->printer, program, run);
    else
        pass_on(run);
    int code = run->outcome.status == LS_EXITED ? run->outcome.exit_code : RUN_NO_VERDICT;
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
