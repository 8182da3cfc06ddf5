#include "cli/cli.h"

static int merge(const Arguments *arguments) {
    LsPrinter printer = arguments->printer;
    if (!arguments->values[FLAG_FORMAT]) printer.format = LS_FORMAT_JSON;
    char *error = nullptr;
    LsVerdict verdict = ls_merge(&printer, arguments->paths, &error);
    return error ? bad_input(error) : (int)verdict;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .operands = "REPORT...",
    .summary = "join the JSON reports of shards",
    .description =
        "Joins the reports of `sweep --shard I/N --json` or `check --shard I/N --json` into exactly the\n"
        "report of one big run, and exits as that run would.\n"
        "Formats: json (the default), and for check also text, tap, junit, github.",
    .example = "loopsim merge shard-*.json > report.json",
    .flags = FLAG_BIT(FLAG_FORMAT) | FLAG_BIT(FLAG_JSON) | FLAG_BIT(FLAG_HELP),
    .formats = CHECK_FORMATS,
    .takes_many_paths = true,
    .run = merge,
};
