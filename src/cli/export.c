#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"

static int export(const Arguments *arguments) {
    char *error;
    LsProgram *program = load_program(arguments);
    char *script = ls_export_script(program, &error);
    ls_program_free(program);
    if (!script) return bad_input(error);
    fputs(script, stdout);
    free(script);
    return LS_HELD;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .operands = "FILE.loop",
    .summary = "print a scenario as a Node script",
    .description =
        "Prints the scenario as a script that real Node and loopsim can both run. Settings, declared\n"
        "times and expectations become comments. What has no real counterpart is refused by name.",
    .example = "loopsim export scenarios/timeout-vs-immediate.loop > race.js",
    .flags = FLAG_BIT(FLAG_NODE) | FLAG_BIT(FLAG_MAX_LAG) | FLAG_BIT(FLAG_JITTER) | FLAG_BIT(FLAG_HELP),
    .run = export,
};
