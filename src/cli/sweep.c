#include "cli/cli.h"

static int sweep(const Arguments *arguments) {
    LsSearch search = arguments->search;
    if (arguments->values[FLAG_TIME] && search.shard_count)
        usage_error(arguments->command,
                    "shards must cover fixed seeds to be merged, so give --seeds, not --time");
    if (arguments->values[FLAG_TIME] && !search.seed_count) {
        search.first_seed = 1;
        search.seed_count = LARGEST_SEED;
    }
    LsProgram *program = load_program(arguments);
    watch_search(&search, arguments);
    LsReport *report = ls_sweep(program, &search);
    if (!end_watching()) ls_report_accept_end(report);
    ls_print_report(&arguments->printer, report);
    LsVerdict verdict = report->verdict;
    ls_report_free(report);
    ls_program_free(program);
    return verdict;
}

const Command SWEEP_COMMAND = {
    .name = "sweep",
    .operands = "FILE",
    .summary = "try many seeded schedules, to find races in programs of any size",
    .description =
        "Runs one schedule for each seed (1 to 1000, unless told otherwise), and groups them by outcome.\n"
        "Each failure is cut down to its fewest delays, and explained. Ctrl-C reports what it has.",
    .example = "loopsim sweep app.test.js --seeds 10000 --stop-on-failure",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_SEEDS) | FLAG_BIT(FLAG_TIME) | FLAG_BIT(FLAG_STOP) |
             FLAG_BIT(FLAG_SHARD) | FLAG_BIT(FLAG_JOBS) | FLAG_BIT(FLAG_JSON),
    .run = sweep,
};
