#include "report/words.h"

#include <inttypes.h>

#include "base/utf8.h"

#define NAME_OF_QUEUE(enumerator, one, many) [enumerator] = (many),

const char *ls_phase_name(LsPhase phase) {
    static const char *const NAMES[] = {LS_PHASES(NAME_ROW)};
    return NAMES[phase];
}

const char *ls_queue_name(LsQueue queue) {
    static const char *const NAMES[] = {LS_QUEUES(NAME_OF_QUEUE)};
    return NAMES[queue];
}

const char *ls_step_kind_name(LsStepKind kind) {
    static const char *const NAMES[] = {LS_STEP_KINDS(NAME_ROW)};
    return NAMES[kind];
}

void set_colour(const LsPrinter *printer, Colour colour) {
    static const int CODES[] = {[PLAIN] = 0, [BOLD] = 1, [DIM] = 2, [RED] = 31, [GREEN] = 32, [YELLOW] = 33};
    if (printer->colours) fprintf(printer->to, "\033[%dm", CODES[colour]);
}

void print_in(const LsPrinter *printer, Colour colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_colour(printer, colour);
    vfprintf(printer->to, format, arguments);
    set_colour(printer, PLAIN);
    va_end(arguments);
}

static bool is_visible(uint32_t code) {
    return code >= ' ' && (code < 0x7f || code > 0x9f) && code != 0xfffe && code != 0xffff;
}

void print_visibly(FILE *to, LsText text) {
    size_t start = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t code = (unsigned char)text.bytes[at];
        size_t size = code < 0x80 ? 1 : utf8_decode(text.bytes + at, text.size - at, &code);
        if (size && is_visible(code)) {
            at += size;
            continue;
        }
        fwrite(text.bytes + start, 1, at - start, to);
        unsigned char byte = (unsigned char)text.bytes[at];
        fprintf(to, byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : byte == '\r' ? "\\r" : "\\x%02x", byte);
        start = ++at;
    }
    if (start < text.size) fwrite(text.bytes + start, 1, text.size - start, to);
}

void print_indented(FILE *to, const char *indent, const char *lines) {
    for (LsText rest = text_of(lines), line; text_next_line(&rest, &line); fputc('\n', to)) {
        if (line.size) fputs(indent, to);
        print_visibly(to, line);
    }
}

void print_site(FILE *to, LsSite site) {
    print_visibly(to, text_of(site.file));
    if (site.line) fprintf(to, ":%d", site.line);
}

void print_leading_site(FILE *to, LsSite site) {
    if (!site.file) return;
    print_site(to, site);
    fputs(": ", to);
}

void print_short_site(FILE *to, const LsProgram *program, LsSite site) {
    const char *packages = "node_modules/", *file = site.file;
    if (program->front == &SCENARIO_FRONT_END) {
        fprintf(to, "line %d", site.line);
        return;
    }
    for (const char *at; (at = strstr(file, packages));) file = at + strlen(packages);
    if (file == site.file && strrchr(file, '/') && (*file == '/' || !strcmp(file, program->source.name)))
        file = strrchr(file, '/') + 1;
    print_site(to, (LsSite){file, site.line});
}

Phrase lag_phrase(int64_t lag_ms) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, lag_ms ? "%" PRId64 " ms lag" : "no lag", lag_ms);
    return phrase;
}

void print_lag(FILE *to, int64_t lag_ms) {
    fputs(lag_phrase(lag_ms).text, to);
}

void print_run_title(FILE *to, const LsProgram *program, int64_t lag_ms) {
    print_visibly(to, text_of(program->source.name));
    fprintf(to, " on Node %d, ", program->node->major);
    print_lag(to, lag_ms);
}

bool has_message(const LsOutcome *outcome) {
    return outcome->error && !text_starts_with(text_of(outcome->error), "exit code ");
}

void print_task_name(FILE *to, const LsStep *step) {
    print_visibly(to, text_of(step->what));
    if (!*step->name) return;
    fputs(" (", to);
    print_visibly(to, text_of(step->name));
    fputc(')', to);
}

bool print_task(FILE *to, const LsProgram *program, const LsStep *step) {
    fputs("the ", to);
    print_task_name(to, step);
    if (step->site.file) {
        fputs(" at ", to);
        print_short_site(to, program, step->site);
    }
    if (!step->caller.file) return false;
    fputs(step->site.file ? ", called from " : " that follows from ", to);
    print_short_site(to, program, step->caller);
    return step->site.file;
}
