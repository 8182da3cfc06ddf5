/* What goes wrong, as a message and an exit code. */
#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "cli/cli.h"

void usage_error(const Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("loopsim: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nSee: loopsim %s%s--help\n", command ? command->name : "", command ? " " : "");
    exit(LS_BAD_INPUT);
}

int bad_input(char *error) {
    fputs(error, stderr);
    free(error);
    return LS_BAD_INPUT;
}

bool has_worker_died(const LsReport *report) {
    if (!report || report->end != LS_END_CRASH) return false;
    fputs("loopsim: a worker died in the search, so there is no verdict\n", stderr);
    return true;
}

int unless_output_fails(int code) {
    /* The cause of an earlier failure is forgotten by now, so one more write has to find it again. */
    if (ferror(stdout)) putchar('\n');
    bool is_flushed = fflush(stdout) == 0;
    if (is_flushed && !ferror(stdout)) return code;
    fprintf(stderr, "loopsim: cannot write the output: %s\n",
            is_flushed ? "some of it was lost" : strerror(errno));
    return LS_NO_VERDICT;
}

LsProgram *load_program(const Arguments *arguments) {
    char *error;
    LsProgram *program = ls_load_file(arguments->paths.items[0], &arguments->options, &error);
    if (!program) exit(bad_input(error));
    return program;
}
