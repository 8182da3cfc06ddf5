/* Prints the man page and the completions from the command line's own tables. */
#ifndef PACKAGE_DESCRIBE_H
#define PACKAGE_DESCRIBE_H

#include "cli/cli.h"

#define EACH_COMMAND(command)                                                                                \
    for (const Command *const *place = COMMANDS, *(command); ((command) = *place); place++)

static inline bool takes_flag(const Command *command, Flag flag) {
    return command->flags & FLAG_BIT(flag);
}

void print_man_page(void);
void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);

#endif
