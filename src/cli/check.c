#include <string.h>

#include "cli/cli.h"

static int check(const Arguments *arguments) {
    LsCheck check = {.paths = arguments->paths,
                     .versions = arguments->versions,
                     .version_count = arguments->values[FLAG_NODE] ? arguments->version_count : 0,
                     .options = arguments->options,
                     .search = arguments->search,
                     .updates = arguments->values[FLAG_UPDATE]};
    if (check.updates && arguments->values[FLAG_SEEDS])
        usage_error(arguments->command, "a sample cannot be stored, so give --update or --seeds, not both");
    for (size_t i = 0; check.updates && i < check.paths.count; i++)
        if (!strcmp(check.paths.items[i], "-"))
            usage_error(arguments->command, "--update needs a file to write beside");
    char *error = nullptr;
    LsVerdict verdict = ls_check(&arguments->printer, &check, &error);
    return error ? bad_input(error) : (int)verdict;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "PATH...",
    .summary = "hold files and folders to their expectations, for CI",
    .description =
        "Explores each file, and each program in each folder, and holds it to its expectations and to the\n"
        "orders in FILE.orders, if that exists. A program that is too large to explore gets no verdict,\n"
        "unless --seeds asks for a sample. --node 18,24 checks several versions.\n"
        "Formats: text, json, tap, junit, github.",
    .example = "loopsim check scenarios --format junit",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_SEEDS) | FLAG_BIT(FLAG_UPDATE) | FLAG_BIT(FLAG_FORMAT) |
             FLAG_BIT(FLAG_BUDGET) | FLAG_BIT(FLAG_MEMORY) | FLAG_BIT(FLAG_SHARD) | FLAG_BIT(FLAG_JOBS) |
             FLAG_BIT(FLAG_JSON),
    .formats = CHECK_FORMATS,
    .takes_many_paths = true,
    .takes_many_versions = true,
    .run = check,
};
