/* The text of explore and sweep. */
#include <inttypes.h>

#include "base/key_map.h"
#include "report/json.h"
#include "report/orders.h"
#include "report/reason.h"
#include "report/shell.h"
#include "report/verdict.h"
#include "search/outcome.h"

enum { MOST_REASONS = 200, MOST_SAMPLED_ORDERS = 20 };

static void print_ending(const LsPrinter *printer, const char *indent, const LsOutcome *outcome) {
    if (!outcome->error) return;
    fputs(indent, printer->to);
    if (outcome->status == LS_EXITED)
        print_in(printer, RED, "exit code %d", outcome->exit_code);
    else
        print_in(printer, YELLOW, "no verdict");
    LsText rest = text_of(outcome->error), line = {};
    if (outcome->status == LS_EXITED && has_message(outcome) && text_next_line(&rest, &line)) {
        fputs(": ", printer->to);
        print_visibly(printer->to, line);
    }
    fputc('\n', printer->to);
}

static Phrase label_of(const LsReport *report, const Order *order) {
    if (!report->is_sampled) return lag_phrase(order->first->lag_ms);
    Phrase label;
    snprintf(label.text, sizeof label.text, "%" PRIu64 " seed%s", order->seed_count,
             plural(order->seed_count));
    return label;
}

static void print_orders(const LsPrinter *printer, const LsReport *report, const Orders *orders) {
    FILE *to = printer->to;
    size_t shown = report->is_sampled ? LESSER(orders->count, MOST_SAMPLED_ORDERS) : orders->count;
    int number_width = snprintf(nullptr, 0, "%zu", shown), label_width = 0;
    for (size_t i = 0; i < shown; i++)
        label_width = GREATER(label_width, (int)strlen(label_of(report, &orders->items[i]).text));
    char indent[32];
    snprintf(indent, sizeof indent, "%*s", number_width + 2, "");
    for (size_t i = 0; i < shown; i++) {
        const Order *order = &orders->items[i];
        print_in(printer, BOLD, "%*zu. %-*s  ", number_width, i + 1, label_width,
                 label_of(report, order).text);
        print_output_lines(to, order->text, indent, i ? &orders->items->text : nullptr);
        print_ending(printer, indent, order->first);
        if (order->outcome_count > 1)
            fprintf(to, "%s%zu outcomes that differ only in their numbers\n", indent, order->outcome_count);
        if (order->first->reason) print_indented(to, indent, order->first->reason);
        if (!i && (!report->is_sampled || shown == 1)) continue;
        fputs(indent, to);
        set_colour(printer, DIM);
        print_replay_command(to, report->program, "trace", order->first->replay);
        set_colour(printer, PLAIN);
        fputc('\n', to);
    }
    if (shown < orders->count) fprintf(to, "… and %zu more, which --json lists\n", orders->count - shown);
}

/* So that a pass is never taken to cover an expectation that nothing tested. */
static void print_untested(FILE *to, const LsReport *report) {
    bool has_any = false, needs_every_run = false;
    VEC_EACH (expectation, &report->program->directives.expectations) {
        has_any = true;
        needs_every_run |= expectation->kind == EXPECT_SOMETIMES || expectation->kind == EXPECT_ORDER;
    }
    if (has_any && !report->expectation_count)
        fputs("Its expectations were not tested, since a flag changes its settings. `check` tests them.\n",
              to);
    else if (needs_every_run && !report->judged_in_full && report->verdict == LS_HELD)
        fputs("Whether each expected order occurs was not tested. `check` tests that.\n", to);
}

static void print_verdict(const LsPrinter *printer, const LsReport *report) {
    FILE *to = printer->to;
    if (report->failure_count)
        print_in(printer, BOLD, "\n%zu failure%s\n", report->failure_count, plural(report->failure_count));
    for (size_t i = 0; i < LESSER(report->failure_count, MOST_FAILURES_SHOWN); i++) {
        fputc('\n', to);
        print_failure(printer, report, &report->failures[i]);
    }
    if (report->failure_count > MOST_FAILURES_SHOWN)
        fprintf(to, "\n… and %zu more, which --json lists\n", report->failure_count - MOST_FAILURES_SHOWN);

    Builder notes;
    LsPrinter noting = {builder_open(&notes), printer->format, printer->colours};
    if (report->verdict == LS_HELD && report->is_sampled)
        fputs("No seed failed. That is a sample, not a proof.\n", noting.to);
    else if (report->verdict == LS_HELD && report->expectation_count && report->judged_in_full)
        print_in(&noting, GREEN,
                 report->expectation_count == 1 ? "Its expectation holds.\n" : "Its %zu expectations hold.\n",
                 report->expectation_count);
    if (report->is_sampled && (report->outcome_count > 1 || report->failure_count))
        fputs("Counts are shares of seeds, not odds on a real machine.\n", noting.to);
    print_untested(noting.to, report);
    print_caveats(&noting, report);
    if (*builder_close(&notes)) fprintf(to, "\n%s", notes.bytes);
    free(notes.bytes);
}

void ls_print_report(const LsPrinter *printer, LsReport *report) {
    if (printer->format == LS_FORMAT_JSON) {
        ls_explain_report(report, 0);
        print_json(printer->to, json_of_report(report));
        return;
    }
    Orders orders = {};
    orders_fold(&orders, report);
    VEC(LsOutcome *) told = {};
    for (size_t i = 0; !report->is_sampled && i < LESSER(orders.count, MOST_REASONS); i++)
        VEC_PUSH(&told, orders.items[i].first);
    explain_outcomes(report, told.items, told.count);
    free(told.items);

    bool is_whole = report->complete || report->is_sampled;
    print_in(printer, BOLD, "%s%zu order%s on Node %d", is_whole ? "" : "At least ", orders.count,
             plural(orders.count), report->node);
    if (is_whole) fputs(", ", printer->to), print_margin(printer->to, report);
    fputs("\n\n", printer->to);
    print_orders(printer, report, &orders);
    print_verdict(printer, report);
    orders_free(&orders);
}

/* ---- Several versions ---- */

typedef struct Row {
    const Order *order;
    int64_t lags[LS_MOST_VERSIONS]; /* LS_UNSET where a version does not have it */
} Row;

static void print_row(const LsPrinter *printer, const Row *row, LsReport *const *reports, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (row->lags[i] == LS_UNSET)
            print_in(printer, RED, "%-11s", reports[i]->complete ? "never" : "not found");
        else
            fprintf(printer->to, "%-11s", lag_phrase(row->lags[i]).text);
    }
    print_output_lines(printer->to, row->order->text, "   ", nullptr);
    print_ending(printer, "   ", row->order->first);
}

static size_t print_table(const LsPrinter *printer, LsReport *const *reports, const Orders *orders,
                          size_t count) {
    VEC(Row) rows = {};
    KeyMap places = {};
    for (size_t i = 0; i < count; i++) {
        print_in(printer, BOLD, "Node %-6d", reports[i]->node);
        VEC_EACH (order, &orders[i]) {
            LsOutcome shown = *order->first;
            shown.out = order->text;
            size_t place = key_map_place(&places, outcome_key(&shown));
            if (place >= rows.count) {
                VEC_PUSH(&rows, (Row){order, {}});
                for (size_t other = 0; other < count; other++) VEC_LAST(&rows).lags[other] = LS_UNSET;
            }
            int64_t *lag = &rows.items[place].lags[i];
            if (*lag == LS_UNSET) *lag = shown.lag_ms;
        }
    }
    print_in(printer, BOLD, "order\n");
    size_t differing = 0;
    VEC_EACH (row, &rows) {
        print_row(printer, row, reports, count);
        bool differs = false;
        for (size_t i = 0; i < count; i++) differs |= row->lags[i] == LS_UNSET;
        differing += differs;
    }
    free(rows.items);
    free(places.slots);
    return differing;
}

void ls_print_versions(const LsPrinter *printer, LsReport *const *reports, size_t count) {
    FILE *to = printer->to;
    for (size_t i = 0; i < count; i++) ls_explain_report(reports[i], 0);
    if (printer->format == LS_FORMAT_JSON) {
        json_object *object = json_begin("explore"), *versions = put_array(object, "versions");
        for (size_t i = 0; i < count; i++) json_object_array_add(versions, json_of_report(reports[i]));
        print_json(to, object);
        return;
    }
    Orders orders[LS_MOST_VERSIONS] = {};
    for (size_t i = 0; i < count; i++) orders_fold(&orders[i], reports[i]);
    size_t differing = print_table(printer, reports, orders, count);
    bool is_complete = true;
    for (size_t i = 0; i < count; i++) is_complete &= reports[i]->complete;
    const char *bound = is_complete ? "" : ", as far as they were searched";
    if (differing)
        print_in(printer, BOLD, "\n%zu order%s between these versions%s.\n", differing,
                 differing == 1 ? " differs" : "s differ", bound);
    else
        print_in(printer, BOLD, "\nNo order differs between these versions%s.\n", bound);
    for (size_t i = 0; i < count; i++) {
        fprintf(to, "Node %d has %zu order%s, ", reports[i]->node, orders[i].count, plural(orders[i].count));
        print_margin(to, reports[i]);
        fputs(".\n", to);
        if (reports[i]->verdict == LS_HELD)
            print_untested(to, reports[i]);
        else
            print_verdict(printer, reports[i]);
        orders_free(&orders[i]);
    }
}
