#include "confirm/compare.h"

#include <ctype.h>

#include "report/log.h"
#include "report/words.h"

#define TEST_TOTALS "\nℹ tests "
#define TEST_FAILED "✖ "
#define TEST_TODO "⚠ "
#define TEST_PARENT "▶ "
#define TEST_FAILURES TEST_FAILED "failing tests:"
#define AFTER_TEST_NAME "\": "
#define THROWN_VALUE "uncaught "
#define UNSETTLED_AWAIT "the top-level await"
/* Node's last line after an uncaught error. */
#define CRASH_MARK "\nNode.js v"

enum { PORT_DIGITS = 5 };

static const char *find(LsText text, const char *part) {
    return text.size ? memmem(text.bytes, text.size, part, strlen(part)) : nullptr;
}

/* ---- Reports of node:test. Node's has durations and stacks, and lags behind what the tests print. ---- */

bool is_test_report(LsText out) {
    return find(out, TEST_TOTALS) && find(out, "\nℹ cancelled ");
}

/* The name in a line with this mark, without the duration and the note that may follow; else no bytes. */
static LsText test_marked(LsText line, const char *mark) {
    line = without_indent(line);
    if (!text_starts_with(line, mark) || text_starts_with(line, TEST_FAILURES)) return (LsText){};
    LsText name = {line.bytes + strlen(mark), line.size - strlen(mark)};
    const char *note = find(name, " # ");
    if (note) name.size = (size_t)(note - name.bytes);
    for (LsText duration; (duration = duration_in(name)).size;)
        name.size = (size_t)(duration.bytes - name.bytes);
    return name;
}

/* These move `rest` past what they find. */
static bool skip_to_line(LsText *rest, LsText wanted) {
    for (LsText line; text_next_line(rest, &line);)
        if (text_equal(line, wanted)) return true;
    return false;
}

static bool skip_to_failure(LsText *rest, LsText wanted, const char *other_mark) {
    for (LsText line; text_next_line(rest, &line);) {
        LsText name = test_marked(line, TEST_FAILED);
        if (!name.bytes) name = test_marked(line, other_mark);
        if (name.bytes && text_equal(name, wanted)) return true;
    }
    return false;
}

static LsText before_totals(LsText report) {
    return (LsText){report.bytes, (size_t)(find(report, TEST_TOTALS) - report.bytes)};
}

/* The reporter's stacks are indented, and it adds empty lines, so neither kind can be counted. */
static size_t count_own_lines(LsText body) {
    size_t count = 0;
    for (LsText line; text_next_line(&body, &line);)
        count += line.size && *line.bytes != ' ' && !is_reporters_line(line);
    return count;
}

static bool same_own_lines(LsText simulated, LsText real) {
    if (count_own_lines(simulated) != count_own_lines(real)) return false;
    for (LsText line; text_next_line(&simulated, &line);)
        if (!is_reporters_line(line) && !skip_to_line(&real, line)) return false;
    return true;
}

static bool has_failures_of(LsText report, LsText other, const char *other_mark) {
    for (LsText line; text_next_line(&other, &line);) {
        LsText name = test_marked(line, TEST_FAILED);
        if (name.bytes && !skip_to_failure(&report, name, other_mark)) return false;
    }
    return true;
}

/* Our report has the form of Node 24's. Up to Node 22 a `todo` that throws is marked as failed. Node 18
 * counts only outermost tests, has no list of failures, and does not mark a test that holds others. */
static bool same_tests(LsText simulated, LsText real) {
    if (!is_test_report(real)) return false;
    LsText body = before_totals(simulated), real_body = before_totals(real);
    LsText summary = {body.bytes + body.size, simulated.size - body.size};
    return same_own_lines(body, real_body) && has_failures_of(body, real_body, TEST_TODO) &&
           has_failures_of(real, summary, find(real, TEST_FAILURES) ? TEST_FAILED : TEST_PARENT);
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

/* "Class: message", or a bare "Class". Node names the same message, or else the same class at the same line.
 */
static bool names_error(const char *said, const char *error, LsSite site) {
    const char *colon = strstr(error, ": "), *file = site.file ? site.file : "", *slash = strrchr(file, '/');
    bool is_bare = !colon || !colon[2];
    char *message = folded(text_of(is_bare ? "" : colon), text_of(""));
    char *class = new_text("%.*s", (int)(colon ? (size_t)(colon - error) : strlen(error)), error);
    char *place = new_text("/%s:%d:", slash ? slash + 1 : file, site.line);
    bool names = is_bare ? strstr(said, class) != nullptr
                         : strstr(said, message) || (strstr(said, class) && strstr(said, place));
    free(message);
    free(class);
    free(place);
    return names;
}

/* As much of an inspected value as Node's report of it is sure to have. That goes deeper into an object, has
 * no quotes or escapes in a string and no `n` after a BigInt, and leaves a symbol out. */
static LsText sure_part(const char *value) {
    size_t size = strlen(value);
    if (size > 1 && strchr("'\"`", *value))
        return (LsText){value + 1, LESSER(strcspn(value + 1, "\\"), size - 2)};
    if (text_starts_with(text_of(value), "Symbol(")) return text_of("");
    size_t digits = strspn(value, "-0123456789");
    if (digits) return (LsText){value, value[digits] == 'n' ? digits : size};
    const char *cut = value; /* at the first such as [Object] */
    while (*cut && !(*cut == '[' && isupper((unsigned char)cut[1]))) cut++;
    return (LsText){value, (size_t)(cut - value)};
}

/* What was thrown is no Error. Node prints it under the line of source. */
static bool shows_value(const char *said, const char *value) {
    const char *caret = strstr(said, "^ ");
    char *wanted = folded(sure_part(value), text_of(""));
    bool shows = strstr(caret ? caret : said, wanted);
    free(wanted);
    return shows;
}

static bool fails_alike(const LsOutcome *outcome, const Child *real) {
    if (!has_message(outcome)) return !outcome->error || !find(real->err, CRASH_MARK);
    const char *error = outcome->error, *after_test = strstr(error, AFTER_TEST_NAME);
    /* Node 18 and 20 say nothing of it, and only the exit code tells. */
    if (text_starts_with(text_of(error), UNSETTLED_AWAIT)) return true;
    bool is_suite = is_test_report(outcome->out);
    if (after_test && is_suite) error = after_test + strlen(AFTER_TEST_NAME);
    char *said = folded(real->err, is_suite ? real->out : text_of(""));
    bool is_alike = text_starts_with(text_of(error), THROWN_VALUE)
                        ? shows_value(said, error + strlen(THROWN_VALUE))
                        : (is_suite && !strstr(error, ": ")) || names_error(said, error, outcome->error_site);
    free(said);
    return is_alike;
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
    if (!fails_alike(outcome, real)) return new_text("real Node fails with another error");
    return nullptr;
}
