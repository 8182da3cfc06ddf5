#include "cli/cli.h"
#include "loopsim/view.h"

static int trace(const Arguments *arguments) {
    char *error;
    LsProgram *program = load_program(arguments);
    LsRun *run = ls_trace(program, arguments->schedule, &error);
    if (!run) return ls_program_free(program), bad_input(error);
    if (arguments->printer.format == LS_FORMAT_PERFETTO)
        ls_write_perfetto(stdout, run, arguments->paths.items[0]);
    else
        ls_print_run(&arguments->printer, program, run);
    LsVerdict verdict = ls_run_verdict(program, run);
    ls_run_free(run);
    ls_program_free(program);
    return verdict;
}

const Command TRACE_COMMAND = {
    .name = "trace",
    .operands = "FILE",
    .summary = "show one schedule step by step",
    .description =
        "Shows one schedule step by step: the time, the turn, the phase, the callback, the line that\n"
        "scheduled it, and what still waits. It is the ideal machine's, unless it is given a seed or a token.\n"
        "Formats: text, json, perfetto (a file for Perfetto's UI).",
    .example = "loopsim trace scenarios/late-timer.loop",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_SEED) | FLAG_BIT(FLAG_REPLAY) | FLAG_BIT(FLAG_JSON) |
             FLAG_BIT(FLAG_FORMAT),
    .formats = FLAG_BIT(LS_FORMAT_PERFETTO),
    .run = trace,
};
