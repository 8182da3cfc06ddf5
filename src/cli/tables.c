/* The commands and the flags. --help, the man page and the completions are all made from these. */
#include <string.h>

#include "cli/cli.h"

const Command *const COMMANDS[] = {&EXPLORE_COMMAND, &RUN_COMMAND,     &TRACE_COMMAND, &SWEEP_COMMAND,
                                   &CHECK_COMMAND,   &EXPLAIN_COMMAND, &MERGE_COMMAND, &CONFIRM_COMMAND,
                                   &EXPORT_COMMAND,  &VIEW_COMMAND,    &SERVE_COMMAND, nullptr};

#define FLAG_ROW(flag, name, value, help) [flag] = {name, value, help},
const FlagRow FLAG_TABLE[FLAG_COUNT] = {FLAGS(FLAG_ROW)};

#define FORMAT_NAME(format, name) [format] = (name),
const char *const FORMAT_NAMES[LS_FORMAT_COUNT] = {LS_FORMATS(FORMAT_NAME)};

const Command *find_command(const char *name) {
    const Command *const *command = COMMANDS;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}

bool takes_format(const Command *command, LsFormat format) {
    return format <= LS_FORMAT_JSON || command->formats & FLAG_BIT(format);
}
