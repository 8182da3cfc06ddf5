/* `explain`: the cause, and two timelines side by side. */
#include <inttypes.h>

#include "report/json.h"
#include "report/log.h"
#include "report/orders.h"
#include "report/reason.h"
#include "report/shell.h"
#include "report/steps.h"
#include "report/verdict.h"
#include "search/outcome.h"
#include "search/token.h"

enum {
    COLUMN_WIDTH = 58,
    MOST_ROWS = 48,
    LAST_ROWS = 16,
    LONGEST_CHAIN = 4,
    FIRST_CHAINS = 2,
    SEEDS_FOR_A_LOG = 20000
};

typedef VEC(char *) Rows;

/* One run, as a column. */
typedef struct Side {
    Steps steps;
    LsOutcome outcome;
    size_t parting;
    Rows rows;
} Side;

/* ---- Columns ---- */

static bool is_own_step(const LsStep *step) {
    return step->site.file || step->caller.file;
}

/* Promise jobs and ticks would bury the order of the loop's own callbacks. */
static bool is_shown(const LsStep *step) {
    if (step->kind == LS_STEP_CALLBACK)
        return step->queue != LS_QUEUE_PROMISE && step->queue != LS_QUEUE_TICK;
    return step->kind != LS_STEP_ERROR_OUTPUT && step->kind != LS_STEP_SLEEP && step->kind != LS_STEP_END;
}

static void print_placed(FILE *to, const LsProgram *program, const LsStep *step) {
    print_step(to, step);
    if (!step->task || !is_own_step(step)) return;
    fputs(", ", to);
    print_short_site(to, program, step->site.file ? step->site : step->caller);
}

static void add_chain(Side *side, const LsProgram *program, const LsStep *step) {
    int length = 0;
    for (int64_t at = step->scheduled_by; at != LS_NO_STEP && length < LONGEST_CHAIN;) {
        const LsStep *link = &side->steps.items[at];
        at = link->scheduled_by;
        if (!is_shown(link)) continue;
        Builder row;
        fprintf(builder_open(&row), "%*s↑ from ", 9 + 2 * length++, "");
        print_placed(row.stream, program, link);
        VEC_PUSH(&side->rows, builder_close(&row));
    }
}

static void add_rows(Side *side, const LsProgram *program) {
    const LsStep *last = nullptr;
    VEC_EACH (step, &side->steps)
        if (step->kind == LS_STEP_CALLBACK && is_shown(step)) last = step;
    Builder row;
    int callbacks = 0;
    for (const LsStep *step = side->steps.items + side->parting; step < side->steps.items + side->steps.count;
         step++) {
        if (!is_shown(step)) continue;
        fprintf(builder_open(&row), "%4" PRId64 " ms  ", step->time_ms);
        print_placed(row.stream, program, step);
        VEC_PUSH(&side->rows, builder_close(&row));
        if (step->kind == LS_STEP_CALLBACK && (++callbacks <= FIRST_CHAINS || step == last))
            add_chain(side, program, step);
    }
    VEC_PUSH(&side->rows, side->outcome.status == LS_EXITED
                              ? new_text("%9sexit code %d", "", side->outcome.exit_code)
                              : new_text("%9sno verdict", ""));
    if (side->rows.count <= MOST_ROWS) return;
    size_t kept = MOST_ROWS - LAST_ROWS - 1, cut = side->rows.count - kept - LAST_ROWS;
    for (size_t i = kept; i < kept + cut; i++) free(side->rows.items[i]);
    side->rows.items[kept] = new_text("%9s… %zu more", "", cut);
    memmove(&side->rows.items[kept + 1], &side->rows.items[kept + cut], LAST_ROWS * sizeof(char *));
    side->rows.count = MOST_ROWS;
}

static void print_pair(FILE *to, const char *left, const char *right) {
    print_cell(to, text_of(left), COLUMN_WIDTH);
    fprintf(to, " │%s%s\n", *right ? " " : "", right);
}

static void print_sides(const LsPrinter *printer, const Side *ideal, const Side *given) {
    size_t shared = 0;
    for (size_t i = 0; i < given->parting; i++) shared += given->steps.items[i].kind == LS_STEP_CALLBACK;
    fprintf(printer->to, "\nThe two runs share their first %zu callback%s. Then:\n\n", shared,
            plural(shared));
    set_colour(printer, BOLD);
    print_pair(printer->to, "The ideal machine", "This schedule");
    set_colour(printer, PLAIN);
    for (size_t i = 0; i < GREATER(ideal->rows.count, given->rows.count); i++)
        print_pair(printer->to, i < ideal->rows.count ? ideal->rows.items[i] : "",
                   i < given->rows.count ? given->rows.items[i] : "");
}

/* ---- One schedule ---- */

static void trace_side(Side *side, Reasoner *reasoner, const Answers *answers) {
    LsOutcome outcome = outcome_of(reasoner_trace(reasoner, answers, &side->steps));
    side->outcome = outcome_copy(&outcome);
}

static void free_side(Side *side) {
    VEC_EACH (row, &side->rows) free(*row);
    free(side->rows.items);
    free(side->steps.items);
    outcome_free(&side->outcome);
}

/* The steps are equal up to the first delay, or to the first callback that it moved. */
static void part(Side *ideal, Side *given) {
    size_t at = 0;
    for (; at < LESSER(ideal->steps.count, given->steps.count); at++) {
        const LsStep *one = &ideal->steps.items[at], *other = &given->steps.items[at];
        if (one->kind != other->kind || one->task != other->task || !text_equal(one->text, other->text))
            break;
    }
    ideal->parting = given->parting = at;
}

static void print_heading(const LsPrinter *printer, const LsProgram *program, const LsOutcome *outcome) {
    FILE *to = printer->to;
    print_run_title(to, program, outcome->lag_ms);
    fputs(": ", to);
    print_output_lines(to, outcome->out, "", nullptr);
    if (outcome->status != LS_EXITED) {
        ls_print_no_verdict(printer, outcome);
    } else if (outcome->error) {
        print_leading_site(to, outcome->error_site);
        set_colour(printer, RED);
        print_indented(to, "", outcome->error);
        set_colour(printer, PLAIN);
    }
    fputc('\n', to);
}

static void print_explanation(const LsPrinter *printer, const LsProgram *program, const LsOutcome *outcome) {
    Answers answers = {};
    char *error;
    token_read(program, outcome->replay, &answers, &error);
    Reasoner reasoner;
    reasoner_init(&reasoner, program);
    char *reason = reason_for(&reasoner, &answers);
    if (printer->format == LS_FORMAT_JSON) {
        json_object *object = json_about("explain", program);
        put_outcome(object, outcome);
        put_string(object, "reason", reason);
        print_json(printer->to, object);
    } else {
        print_heading(printer, program, outcome);
        print_indented(
            printer->to, "",
            *reason
                ? reason
                : "This is what the ideal machine does: it takes no delay at all. `trace` shows its steps.");
    }
    if (printer->format != LS_FORMAT_JSON && answers.count) {
        Side ideal = {}, given = {};
        trace_side(&ideal, &reasoner, &(Answers){});
        trace_side(&given, &reasoner, &answers);
        part(&ideal, &given);
        add_rows(&ideal, program);
        add_rows(&given, program);
        print_sides(printer, &ideal, &given);
        fputs("\nEvery step: ", printer->to);
        print_replay_command(printer->to, program, "trace", outcome->replay);
        fputc('\n', printer->to);
        free_side(&ideal);
        free_side(&given);
    }
    free(reason);
    free(answers.items);
    reasoner_free(&reasoner);
}

LsVerdict ls_explain(const LsPrinter *printer, const LsProgram *program, LsSchedule schedule, char **error) {
    LsRun *run = ls_run(program, schedule, error);
    if (!run) return LS_BAD_INPUT;
    print_explanation(printer, program, &run->outcome);
    LsVerdict verdict = run->outcome.status == LS_EXITED ? LS_HELD : LS_NO_VERDICT;
    ls_run_free(run);
    return verdict;
}

/* ---- A log ---- */

/* Other random values might print anything. */
static bool is_impossible(const LsReport *report, const Log *log) {
    return report->complete && !report->uses_random_values && !log->is_mixed;
}

static void print_not_found(const LsPrinter *printer, const LsReport *report, const Log *log) {
    const Source *source = &log->source;
    FILE *to = printer->to;
    int line = source_line_at(source, report->matched_output);
    if (printer->format == LS_FORMAT_JSON) {
        json_object *object = json_about("explain", report->program);
        put_flag(object, "complete", report->complete);
        put_number(object, "searched_lag_ms", report->searched_lag_ms);
        put_number(object, is_impossible(report, log) ? "impossible_at_line" : "unmatched_from_line", line);
        print_json(to, object);
        return;
    }
    print_in(printer, BOLD,
             is_impossible(report, log) ? "No schedule prints this on Node %d, "
                                        : "No schedule was found that prints this on Node %d, ",
             report->node);
    print_margin(to, report);
    fputs(".\n", to);
    print_site(to, (LsSite){source->name, line});
    LsText rest = text_of(source->text + source_offset(source, line, 1)), text;
    if (report->matched_output == source->size || !text_next_line(&rest, &text)) {
        fputs(": the log ends here, but the program goes on to print more\n", to);
    } else {
        fprintf(to, ": %s\n  ",
                is_impossible(report, log) ? "here it becomes impossible"
                                           : "no run that was tried gets past this line");
        print_visibly(to, text);
        fputc('\n', to);
    }
    if (log->is_mixed)
        fputs(
            "  hint: where the tests' own lines fall within Node's report differs between releases, so this is no proof\n",
            to);
    print_caveats(printer, report);
}

LsVerdict ls_explain_output(const LsPrinter *printer, const LsProgram *program, const LsSearch *options,
                            const char *log_path, char **error) {
    Log log;
    if (!log_read(&log, log_path, error)) return LS_BAD_INPUT;
    LsSearch search = *options;
    search.wanted_output = &(LsText){log.source.text, log.source.size};
    search.may_print_more = log.is_cut;
    LsReport *explored = ls_explore(program, &search), *sampled = nullptr;
    if (!search.seed_count) search.first_seed = 1, search.seed_count = SEEDS_FOR_A_LOG;
    if (ls_wants_sampling(explored)) sampled = ls_sweep(program, &search);
    const LsReport *found = explored->failure_count             ? explored
                            : sampled && sampled->failure_count ? sampled
                                                                : nullptr;
    if (found && found == sampled && printer->format == LS_FORMAT_TEXT)
        fputs("This schedule was found by sampling, so one with less lag may exist.\n\n", printer->to);
    if (found)
        print_explanation(printer, program, found->failures->witness);
    else
        print_not_found(printer, explored, &log);
    LsVerdict verdict = found ? LS_HELD : is_impossible(explored, &log) ? LS_FAILED : LS_NO_VERDICT;
    ls_report_free(explored);
    ls_report_free(sampled);
    source_free(&log.source);
    return verdict;
}
