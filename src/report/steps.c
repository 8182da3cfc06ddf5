#include "report/steps.h"

#include <inttypes.h>

#include "base/utf8.h"

enum { STEP_WIDTH = 38, SITE_WIDTH = 8, WIDEST_SITE = 32 };

static void print_output(FILE *to, const char *verb, LsText text) {
    fprintf(to, "  %s ", verb);
    text.size -= text.size && text.bytes[text.size - 1] == '\n';
    print_visibly(to, text);
}

void print_step(FILE *to, const LsStep *step) {
    int64_t ms = step->duration_ms;
    switch (step->kind) {
    case LS_STEP_CALLBACK: print_task_name(to, step); break;
    case LS_STEP_TRIP:
    case LS_STEP_EFFECT:
        print_task_name(to, step);
        fprintf(to,
                step->kind == LS_STEP_TRIP ? ": step %u is back"
                : step->trip > 1           ? ": step %u takes effect"
                                           : " takes effect",
                step->trip);
        break;
    case LS_STEP_OUTPUT: print_output(to, "prints", step->text); break;
    case LS_STEP_ERROR_OUTPUT: print_output(to, "stderr", step->text); break;
    case LS_STEP_THROW: print_output(to, "throws", step->text); break;
    case LS_STEP_BUSY: fprintf(to, "  busy for %" PRId64 " ms", ms); break;
    case LS_STEP_SLEEP:
    case LS_STEP_LATE:
        fprintf(to, step->kind == LS_STEP_SLEEP ? "sleeps %" PRId64 " ms" : "lag: waits %" PRId64 " ms", ms);
        if (step->task) fputs(" for ", to);
        print_task_name(to, step);
        break;
    case LS_STEP_SPIN: fprintf(to, "spins for %" PRId64 " ms", ms); break;
    case LS_STEP_STALL: fprintf(to, "lag: stalls for %" PRId64 " ms", ms); break;
    case LS_STEP_EARLY: fputs("lag: the script's clocks miss 1 ms", to); break;
    case LS_STEP_UNRESUMED: fputs("an await never resumed", to); break;
    case LS_STEP_END: fputs("end", to); break;
    }
}

void print_cell(FILE *to, LsText text, size_t width) {
    size_t used = utf8_width(text.bytes, text.size);
    if (used <= width) {
        fprintf(to, "%.*s%*s", (int)text.size, text.bytes, (int)(width - used), "");
        return;
    }
    size_t size = 0;
    for (size_t next; size < text.size; size += next) {
        next = GREATER(utf8_decode(text.bytes + size, text.size - size, nullptr), 1);
        if (utf8_width(text.bytes, size + next) >= width) break;
    }
    fprintf(to, "%.*s…%*s", (int)size, text.bytes, (int)(width - 1 - utf8_width(text.bytes, size)), "");
}

/* ---- The table ---- */

#define WORDS_OF(queue, one, many) [queue] = {one, many},
static const struct {
    const char *one, *many;
} QUEUE_WORDS[] = {LS_QUEUES(WORDS_OF)};

static bool print_waiting(FILE *to, const uint32_t *waiting) {
    const char *separator = "";
    for (int queue = 0; queue < LS_QUEUE_COUNT; queue++) {
        if (!waiting[queue]) continue;
        const char *word = queue == LS_QUEUE_CLOSE ? QUEUE_WORDS[queue].many : QUEUE_WORDS[queue].one;
        fprintf(to, "%s%u %s%s", separator, waiting[queue], word,
                queue == LS_QUEUE_CLOSE ? "" : plural(waiting[queue]));
        separator = ", ";
    }
    return *separator;
}

static bool is_inside_a_callback(const LsStep *step) {
    return step->kind == LS_STEP_OUTPUT || step->kind == LS_STEP_ERROR_OUTPUT ||
           step->kind == LS_STEP_THROW || step->kind == LS_STEP_BUSY;
}

static Colour colour_of(const LsStep *step) {
    switch (step->kind) {
    case LS_STEP_OUTPUT: return GREEN;
    case LS_STEP_THROW:
    case LS_STEP_ERROR_OUTPUT: return RED;
    case LS_STEP_STALL:
    case LS_STEP_LATE:
    case LS_STEP_EARLY: return YELLOW;
    case LS_STEP_CALLBACK: return PLAIN;
    default: return DIM;
    }
}

typedef struct Table {
    const LsPrinter *printer;
    const LsProgram *program;
    int time_width, turn_width;
    size_t site_width;
    Builder cell; /* written again and again, to be measured */
} Table;

static FILE *begin_cell(Table *table) {
    fseek(table->cell.stream, 0, SEEK_SET);
    return table->cell.stream;
}

static LsText end_cell(Table *table) {
    size_t size = (size_t)ftell(table->cell.stream);
    fflush(table->cell.stream);
    return (LsText){table->cell.bytes, size};
}

static LsText site_cell(Table *table, const LsStep *step) {
    FILE *to = begin_cell(table);
    LsSite site = step->site.file ? step->site : step->caller;
    if (site.file) print_short_site(to, table->program, site);
    return end_cell(table);
}

static void pad(FILE *to, LsText text, size_t width) {
    fprintf(to, "%*s", (int)(width + 2 - LESSER(utf8_width(text.bytes, text.size), width)), "");
}

static void print_row(Table *table, const LsStep *step) {
    FILE *to = table->printer->to;
    bool is_inside = is_inside_a_callback(step);
    if (is_inside)
        fprintf(to, "%*s", table->time_width + table->turn_width + 16, "");
    else
        fprintf(to, "%*" PRId64 " ms  %*u  %-7s  ", table->time_width, step->time_ms, table->turn_width,
                step->turn, ls_phase_name(step->phase));
    print_step(begin_cell(table), step);
    LsText text = end_cell(table);
    print_in(table->printer, colour_of(step), "%.*s", (int)text.size, text.bytes);
    bool has_waiting = false;
    for (int queue = 0; queue < LS_QUEUE_COUNT; queue++) has_waiting |= step->waiting[queue] > 0;
    if (!is_inside && (has_waiting || step->site.file || step->caller.file)) {
        pad(to, text, STEP_WIDTH);
        text = site_cell(table, step);
        fwrite(text.bytes, 1, text.size, to);
        if (has_waiting) pad(to, text, table->site_width);
        set_colour(table->printer, DIM);
        print_waiting(to, step->waiting);
        set_colour(table->printer, PLAIN);
    }
    fputc('\n', to);
}

void ls_print_no_verdict(const LsPrinter *printer, const LsOutcome *outcome) {
    print_leading_site(printer->to, outcome->error_site);
    print_in(printer, YELLOW, "no verdict: ");
    print_visibly(printer->to, text_of(outcome->error));
    fputc('\n', printer->to);
}

static void print_ending(const LsPrinter *printer, const LsProgram *program, const LsRun *run) {
    FILE *to = printer->to;
    const LsOutcome *outcome = &run->outcome;
    const LsStep *end = &run->steps[run->step_count - 1];
    if (outcome->status != LS_EXITED) {
        ls_print_no_verdict(printer, outcome);
        return;
    }
    bool ran_dry = end->phase == LS_PHASE_EXIT;
    print_in(printer, outcome->exit_code ? RED : BOLD, "Exit code %d at %" PRId64 " ms", outcome->exit_code,
             run->time_ms);
    fprintf(to,
            ran_dry ? ": nothing was left to keep the loop alive.\n"
                    : ": the program ended itself in the %s phase.\n",
            ls_phase_name(end->phase));
    if (has_message(outcome)) {
        print_leading_site(to, outcome->error_site);
        print_indented(to, "", outcome->error);
    }
    Builder left;
    bool any = print_waiting(builder_open(&left), end->waiting);
    builder_close(&left);
    if (any) fprintf(to, "Left waiting%s: %s.\n", ran_dry ? ", unreferenced" : "", left.bytes);
    free(left.bytes);
    for (const LsStep *step = run->steps; step < end; step++) {
        if (step->kind != LS_STEP_UNRESUMED) continue;
        fputs("The await at ", to);
        print_short_site(to, program, step->site);
        fputs(" never resumed.\n", to);
    }
}

void print_trace(const LsPrinter *printer, const LsProgram *program, const LsRun *run) {
    FILE *to = printer->to;
    const LsStep *end = &run->steps[run->step_count - 1];
    Table table = {printer,
                   program,
                   snprintf(nullptr, 0, "%" PRId64, end->time_ms),
                   GREATER(snprintf(nullptr, 0, "%u", end->turn), 4),
                   SITE_WIDTH,
                   {}};
    builder_open(&table.cell);
    for (const LsStep *step = run->steps; step < run->steps + LESSER(run->step_count, 1000); step++)
        table.site_width = GREATER(table.site_width, LESSER(site_cell(&table, step).size, WIDEST_SITE));
    print_run_title(to, program, run->outcome.lag_ms);
    print_in(printer, BOLD, "\n\n%*s  %*s  %-7s  %-*s  %-*s  %s\n", table.time_width + 3, "time",
             table.turn_width, "turn", "phase", STEP_WIDTH, "step", (int)table.site_width, "source",
             "waiting");
    for (const LsStep *step = run->steps; step < end; step++)
        if (step->kind != LS_STEP_UNRESUMED) print_row(&table, step);
    if (run->steps_are_cut) fprintf(to, "The trace is cut after %zu steps.\n", run->step_count - 1);
    fputc('\n', to);
    print_ending(printer, program, run);
    free(builder_close(&table.cell));
}
