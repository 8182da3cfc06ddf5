/* A report of node:test has durations, which ours leaves out, and ends with stack traces through Node's own
 * code. Neither says anything about the schedule. */
#include "report/log.h"

#include <string.h>

#include "base/text.h"
#include "search/logs.h"

#define SPEC_END "ℹ duration_ms "
#define TAP_END "# duration_ms "

static const char *line_that_starts(const char *text, const char *start) {
    for (const char *at = text; (at = strstr(at, start)); at++)
        if (at == text || at[-1] == '\n') return at;
    return nullptr;
}

LsText without_indent(LsText line) {
    while (line.size && *line.bytes == ' ') line = (LsText){line.bytes + 1, line.size - 1};
    return line;
}

bool is_reporters_line(LsText line) {
    static const char *const MARKS[] = {"✔ ", "✖ ", "﹣ ", "⚠ ", "▶ ", "ℹ "};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (text_starts_with(without_indent(line), MARKS[i])) return true;
    return false;
}

LsText duration_in(LsText line) {
    for (size_t at = line.size; at--;) {
        const char *start = line.bytes + at;
        size_t digits = strncmp(start, " (", 2) ? 0 : strspn(start + 2, "0123456789.");
        if (digits && !strncmp(start + 2 + digits, "ms)", 3))
            return (LsText){start, digits + strlen(" (ms)")};
    }
    return (LsText){line.bytes, 0};
}

static void print_line(FILE *to, LsText line, bool has_duration) {
    LsText gap = has_duration ? duration_in(line) : (LsText){line.bytes, 0};
    size_t before = (size_t)(gap.bytes - line.bytes);
    fwrite(line.bytes, 1, before, to);
    fwrite(gap.bytes + gap.size, 1, line.size - before - gap.size, to);
    fputc('\n', to);
}

static bool rewrite(Log *log, const Source *real, char **error) {
    const char *end = line_that_starts(real->text, TAP_END);
    if (end) {
        *error =
            new_text("%s:%d: this is the TAP report of node:test, and only its spec report is simulated\n"
                     "  hint: make the log with node --test-reporter=spec\n",
                     real->name, source_line_at(real, (size_t)(end - real->text)));
        return false;
    }
    log->is_cut = (end = line_that_starts(real->text, SPEC_END));
    Builder builder;
    FILE *to = builder_open(&builder);
    LsText rest = {real->text, end ? (size_t)(end - real->text) : real->size};
    for (LsText line; text_next_line(&rest, &line);) {
        print_line(to, line, log->is_cut && is_reporters_line(line));
        log->is_mixed |= log->is_cut && !is_reporters_line(line);
    }
    builder_close(&builder);
    bool is_read = source_init(&log->source, real->name, (LsText){builder.bytes, builder.size}, error);
    free(builder.bytes);
    return is_read;
}

static void tidy(Source *real) {
    /* The last line gets its newline, over the NUL. */
    real->text[real->size] = '\n';
    LsText logged = as_logged((LsText){real->text, real->size + 1});
    free(real->text);
    real->text = (char *)logged.bytes;
    real->size = logged.size;
}

bool log_read(Log *log, const char *path, char **error) {
    *log = (Log){};
    Source real;
    if (!source_read(&real, path, error)) return false;
    tidy(&real);
    bool is_read = rewrite(log, &real, error);
    source_free(&real);
    return is_read;
}
