#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"

static void print_overview(FILE *to) {
    fputs("loopsim lists every order in which Node can run a program's callbacks.\n\n"
          "Usage: loopsim [COMMAND] FILE [FLAGS]\n\n"
          "FILE is a scenario (.loop), a Node script, or - for standard input.\n\n",
          to);
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(to, "  %-9s%s\n", (*command)->name, (*command)->summary);
    fputs("\nExample:\n  loopsim scenarios/timeout-vs-immediate.loop\n\n"
          "Exit codes: 0 all held, 1 something failed, 2 bad usage or input, 3 no verdict.\n"
          "For a command's flags: loopsim COMMAND --help. For the version: loopsim --version\n",
          to);
}

static int dispatch(int count, char **words) {
    if (count < 2) return print_overview(stderr), LS_BAD_INPUT;
    const char *first = words[1];
    if (!strcmp(first, "--help") || !strcmp(first, "-h") || !strcmp(first, "help")) {
        if (count > 2 && find_command(words[2])) print_help(find_command(words[2]));
        return print_overview(stdout), LS_HELD;
    }
    if (!strcmp(first, "--version") || (count == 2 && !strcasecmp(first, "-v")))
        return puts("loopsim " LS_VERSION), LS_HELD;
    const Command *command = find_command(first);
    if (!command && *first != '-' && !strpbrk(first, "./") && access(first, F_OK))
        refuse_unknown_command(first);
    Arguments arguments;
    arguments_read(&arguments, command ? command : COMMANDS[0], count - (command != nullptr),
                   words + (command != nullptr));
    int code = arguments.command->run(&arguments);
    arguments_free(&arguments);
    return code;
}

int main(int count, char **words) {
    watch_signals();
    return unless_output_fails(dispatch(count, words));
}
