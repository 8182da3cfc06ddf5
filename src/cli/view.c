#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "loopsim/view.h"

static bool is_input(const char *path, const char *input) {
    struct stat page, read;
    return input && !stat(path, &page) && S_ISREG(page.st_mode) &&
           !(strcmp(input, "-") ? stat(input, &read) : fstat(STDIN_FILENO, &read)) &&
           page.st_dev == read.st_dev && page.st_ino == read.st_ino;
}

/* A file that is named as a program may be one that the script loads. */
static bool would_overwrite_input(const Arguments *arguments, const char *path) {
    return is_input(path, arguments->paths.items[0]) || is_input(path, arguments->values[FLAG_STDIN]) ||
           (ls_is_program_name(path) && !access(path, F_OK));
}

/* It keeps the program's own ending, so that app.js does not overwrite an app.html. */
static const char *path_of_page(const Arguments *arguments, char *room, size_t size) {
    const char *source = arguments->paths.items[0], *slash = strrchr(source, '/');
    if (arguments->values[FLAG_OUT]) return arguments->values[FLAG_OUT];
    if (!strcmp(source, "-")) return "-";
    snprintf(room, size, "%s.html", slash ? slash + 1 : source);
    return room;
}

static int save(const char *page, const char *path) {
    if (!strcmp(path, "-")) return fputs(page, stdout), LS_HELD;
    char *error;
    if (!ls_save_file(path, (LsText){page, strlen(page)}, &error)) return bad_input(error);
    return printf("Wrote %s. Open it in a browser.\n", path), LS_HELD;
}

static int view(const Arguments *arguments) {
    char room[FILENAME_MAX], *error;
    const char *path = path_of_page(arguments, room, sizeof room);
    if (would_overwrite_input(arguments, path))
        usage_error(arguments->command, "the page would overwrite the program or its input, %s", path);
    LsProgram *program = load_program(arguments);
    LsSearch search = arguments->search;
    watch_search(&search, arguments);
    LsReport *report = ls_explore(program, &search);
    end_watching();
    char *page = ls_page(report, arguments->schedule, &error);
    int code = page ? save(page, path) : bad_input(error);
    free(page);
    ls_report_free(report);
    ls_program_free(program);
    return code;
}

const Command VIEW_COMMAND = {
    .name = "view",
    .operands = "FILE",
    .summary = "write a web page to step through every order",
    .description =
        "Writes one HTML file that works offline: step through each order, compare two, or predict the\n"
        "output. It holds the program's source. With a seed or a token, it opens on that schedule.\n"
        "The exit code is 0 once the page is written, whatever the program does.",
    .example = "loopsim view scenarios/timeout-vs-immediate.loop -o page.html",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_OUT) | FLAG_BIT(FLAG_SEED) | FLAG_BIT(FLAG_REPLAY) |
             FLAG_BIT(FLAG_BUDGET) | FLAG_BIT(FLAG_MEMORY) | FLAG_BIT(FLAG_JOBS),
    .run = view,
};
