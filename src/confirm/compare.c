#include "confirm/compare.h"

#include "base/text.h"

#define TEST_TOTALS "\nℹ tests "
#define TEST_FAILED "✖ "
#define TEST_FAILURES TEST_FAILED "failing tests:"
#define AFTER_TEST_NAME "\": "
/* Node's last line after an uncaught error. */
#define CRASH_MARK "\nNode.js v"

enum { PORT_DIGITS = 5 };

static const char *find(LsText text, const char *part) {
    return text.size ? memmem(text.bytes, text.size, part, strlen(part)) : NULL;
}

static bool starts_with(LsText text, const char *start) {
    return text.size >= strlen(start) && !memcmp(text.bytes, start, strlen(start));
}

/* ---- Reports of node:test. Node's has durations and stacks, and lags behind what the tests print. ---- */

bool is_test_report(LsText out) {
    return find(out, TEST_TOTALS) && find(out, "\nℹ cancelled ");
}

static LsText without_indent(LsText line) {
    while (line.size && *line.bytes == ' ') line = (LsText){line.bytes + 1, line.size - 1};
    return line;
}

static bool is_reporters(LsText line) {
    static const char *const MARKS[] = {"✔ ", TEST_FAILED, "▶ ", "﹣ ", "⚠ ", "ℹ "};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (starts_with(without_indent(line), MARKS[i])) return true;
    return false;
}

/* Moves `rest` past the first line that is `wanted`, but for a duration after it if it is the reporter's. */
static bool skip_to_line(LsText *rest, LsText wanted) {
    for (LsText line; text_next_line(rest, &line);) {
        if (is_reporters(wanted)) {
            line = without_indent(line);
            if (line.size > wanted.size &&
                starts_with((LsText){line.bytes + wanted.size, line.size - wanted.size}, " ("))
                line.size = wanted.size;
        }
        if (text_equal(line, wanted)) return true;
    }
    return false;
}

/* The tests print the same lines in the same order, and the same ones fail. */
static bool same_tests(LsText simulated, LsText real) {
    const char *totals = find(simulated, TEST_TOTALS);
    LsText body = {simulated.bytes, (size_t)(totals - simulated.bytes)}, rest = real, line;
    LsText summary = {totals, simulated.size - body.size};
    while (text_next_line(&body, &line))
        if (!is_reporters(line) && !skip_to_line(&rest, line)) return false;
    while (text_next_line(&summary, &line)) {
        rest = real;
        bool is_verdict = starts_with(line, "ℹ fail ") || starts_with(line, TEST_FAILED);
        if (is_verdict && !starts_with(line, TEST_FAILURES) && !skip_to_line(&rest, line)) return false;
    }
    return true;
}

/* ---- Errors. Stacks differ, and now and then the engine's words. ---- */

/* Each run of spaces becomes one, and an address loses its port, which the kernel chose. */
static void print_folded(FILE *to, LsText text) {
    for (const char *at = text.bytes; at < text.bytes + text.size;) {
        size_t spaces = strspn(at, " \t\n"), port = *at == ':' ? strspn(at + 1, "0123456789") : 0;
        fputc(spaces || !*at ? ' ' : *at, to);
        at += spaces ? spaces : port == PORT_DIGITS ? port + 1 : 1;
    }
}

static char *folded(LsText one, LsText other) {
    Builder builder;
    FILE *to = builder_open(&builder);
    print_folded(to, one);
    print_folded(to, other);
    return builder_close(&builder);
}

/* Node names the same message, or else the same class of error at the same line. */
static bool names_error(const LsOutcome *outcome, const Child *real) {
    const char *error = outcome->error ? outcome->error : "", *after_test = strstr(error, AFTER_TEST_NAME);
    if (after_test && is_test_report(outcome->out)) error = after_test + strlen(AFTER_TEST_NAME);
    const char *colon = strstr(error, ": ");
    if (!colon) return true;
    const char *file = outcome->error_site.file ? outcome->error_site.file : "", *slash = strrchr(file, '/');
    char *said = folded(real->err, is_test_report(outcome->out) ? real->out : text_of(""));
    char *message = folded(text_of(colon), text_of(""));
    char *class = new_text("%.*s", (int)(colon - error), error);
    char *place = new_text("/%s:%d:", slash ? slash + 1 : file, outcome->error_site.line);
    bool names = strstr(said, message) || (strstr(said, class) && strstr(said, place));
    free(said);
    free(message);
    free(class);
    free(place);
    return names;
}

static size_t first_other_line(LsText a, LsText b) {
    size_t line = 1;
    for (size_t i = 0; i < a.size && i < b.size && a.bytes[i] == b.bytes[i]; i++) line += a.bytes[i] == '\n';
    return line;
}

char *difference(const LsRun *simulated, const Child *real) {
    const LsOutcome *outcome = &simulated->outcome;
    if (real->was_stopped) return new_text("real Node did not finish, and was stopped");
    if (is_test_report(outcome->out)) {
        if (!same_tests(outcome->out, real->out))
            return new_text("the tests print other lines, or others fail");
    } else if (!text_equal(outcome->out, real->out)) {
        return new_text("the output differs at line %zu", first_other_line(outcome->out, real->out));
    }
    if (real->exit_code != outcome->exit_code)
        return new_text("real Node exits with %d, not %d", real->exit_code, outcome->exit_code);
    bool only_exits = outcome->error && starts_with(text_of(outcome->error), "exit code ");
    if (!names_error(outcome, real) || (only_exits && find(real->err, CRASH_MARK)))
        return new_text("real Node fails with another error");
    return NULL;
}
