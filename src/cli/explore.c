#include "cli/cli.h"

static int explore(const Arguments *arguments) {
    LsProgram *programs[LS_MOST_VERSIONS];
    LsReport *reports[LS_MOST_VERSIONS];
    size_t count = arguments->version_count;
    char *error;
    LsText text;
    if (!ls_read_file(arguments->paths.items[0], &text, &error)) return bad_input(error);
    for (size_t i = 0; i < count; i++) {
        LsOptions options = arguments->options;
        options.node = arguments->versions[i];
        if (!(programs[i] = ls_load_text(arguments->paths.items[0], text, &options, &error)))
            exit(bad_input(error));
    }
    free((char *)text.bytes);

    LsSearch search = arguments->search;
    watch_search(&search, arguments);
    for (size_t i = 0; i < count; i++) reports[i] = ls_explore(programs[i], &search);
    end_watching();
    if (count == 1)
        ls_print_report(&arguments->printer, reports[0]);
    else
        ls_print_versions(&arguments->printer, reports, count);

    LsVerdict verdict = LS_HELD;
    for (size_t i = 0; i < count; i++) {
        verdict = ls_worse_verdict(verdict, reports[i]->verdict);
        ls_report_free(reports[i]);
        ls_program_free(programs[i]);
    }
    return verdict;
}

const Command EXPLORE_COMMAND = {
    .name = "explore",
    .operands = "FILE",
    .summary = "list every order, by rising lag (the default)",
    .description =
        "Lists every order in which Node can run the program, each with the least lag that causes it,\n"
        "the reason, and a command that replays it. --node 18,24 compares versions.",
    .example = "loopsim explore scenarios/timeout-vs-immediate.loop",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_STOP) | FLAG_BIT(FLAG_BUDGET) | FLAG_BIT(FLAG_MEMORY) |
             FLAG_BIT(FLAG_JOBS) | FLAG_BIT(FLAG_JSON),
    .takes_many_versions = true,
    .run = explore,
};
