#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "loopsim/view.h"

static bool holds_page(const char *path) {
    char start[1024] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t size = read(file, start, sizeof start - 1);
    close(file);
    return size > 0 && strstr(start, LS_PAGE_MARK);
}

/* Any file may be one that some schedule of a script reads, so only an earlier page is safe to replace. */
static bool would_overwrite(const Arguments *arguments, const char *path) {
    struct stat old;
    if (!strcmp(path, "-") || stat(path, &old) || !S_ISREG(old.st_mode)) return false;
    return input_that_is(arguments, &old) || (old.st_size && !holds_page(path));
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

static int write_page(LsReport *report, LsSchedule opening, const char *path) {
    char *error;
    char *page = ls_page(report, opening, &error);
    int code = page ? save(page, path) : bad_input(error);
    free(page);
    return code;
}

static int view(const Arguments *arguments) {
    char room[FILENAME_MAX];
    const char *path = path_of_page(arguments, room, sizeof room);
    if (would_overwrite(arguments, path))
        usage_error(
            arguments->command,
            "the page would overwrite %s, which is an input or no page of loopsim's; give -o another name",
            path);
    LsProgram *program = load_program(arguments);
    LsSearch search = arguments->search;
    watch_search(&search, arguments);
    LsReport *report = ls_explore(program, &search);
    end_watching();
    int code = has_worker_died(report) ? LS_NO_VERDICT : write_page(report, arguments->schedule, path);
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
        "It replaces no file but an earlier page. The exit code is 0 whatever the program does.",
    .example = "loopsim view scenarios/timeout-vs-immediate.loop -o page.html",
    .flags = PROGRAM_FLAGS | FLAG_BIT(FLAG_OUT) | FLAG_BIT(FLAG_SEED) | FLAG_BIT(FLAG_REPLAY) |
             FLAG_BIT(FLAG_BUDGET) | FLAG_BIT(FLAG_MEMORY) | FLAG_BIT(FLAG_JOBS),
    .run = view,
};
