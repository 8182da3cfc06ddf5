/* What `confirm` prints. */
#include "loopsim/confirm.h"
#include "report/json.h"
#include "report/orders.h"

#define INDENT "   "

typedef struct Tally {
    const LsPrinter *printer;
    json_object *orders; /* nullptr for text */
    size_t count, confirmed;
} Tally;

/* ---- Text ---- */

static void print_run(FILE *to, const char *which, int exit_code, LsText out) {
    fprintf(to, INDENT "%s, exit %d: ", which, exit_code);
    print_output_lines(to, out, INDENT "  ", nullptr);
}

static void print_both_runs(FILE *to, const LsConfirmation *confirmation) {
    const LsOutcome *simulated = &confirmation->simulated->outcome;
    print_run(to, "Simulated", simulated->exit_code, simulated->out);
    print_run(to, "Real Node", confirmation->exit_code, confirmation->out);
    if (confirmation->err.size) {
        fputs(INDENT "Its standard error: ", to);
        print_output_lines(to, confirmation->err, INDENT "  ", nullptr);
    }
    if (confirmation->stray) fprintf(to, INDENT "Node first left the plan here: %s.\n", confirmation->stray);
}

static void print_order(const Tally *tally, const LsConfirmation *confirmation) {
    FILE *to = tally->printer->to;
    const LsOutcome *outcome = &confirmation->simulated->outcome;
    fprintf(to, "%s%zu. ", tally->count > 1 ? "\n" : "", tally->count);
    if (confirmation->is_confirmed) {
        print_in(tally->printer, GREEN, "confirmed  ");
        print_output_lines(to, outcome->out, INDENT, nullptr);
    } else {
        print_in(tally->printer, YELLOW, "not confirmed: ");
        print_visibly(to, text_of(confirmation->reason));
        fputc('\n', to);
        if (confirmation->command) print_both_runs(to, confirmation);
    }
    if (outcome->status == LS_EXITED && outcome->error) {
        fprintf(to, INDENT "%s with ", confirmation->is_confirmed ? "Both fail" : "The simulated run fails");
        print_visibly(to, text_of(outcome->error));
        fputc('\n', to);
    }
    if (confirmation->command) fprintf(to, INDENT "%s\n", confirmation->command);
    fflush(to);
}

static void print_totals(const Tally *tally, const LsReport *report) {
    fprintf(tally->printer->to, "\n%zu of %zu order%s confirmed%s\n", tally->confirmed, tally->count,
            plural(tally->count), report->complete ? "" : "; the search was cut short, so there may be more");
}

/* ---- JSON ---- */

static json_object *real_run_json(const LsConfirmation *confirmation) {
    json_object *real = json_object_new_object();
    put_text(real, "stdout", confirmation->out);
    put_text(real, "stderr", confirmation->err);
    put_number(real, "exit", confirmation->exit_code);
    put_number(real, "tries", confirmation->tries);
    put_string(real, "stray", confirmation->stray);
    put_string(real, "command", confirmation->command);
    return real;
}

static void add_order(const Tally *tally, const LsConfirmation *confirmation) {
    json_object *order = add_item(tally->orders, json_object_new_object());
    put_flag(order, "confirmed", confirmation->is_confirmed);
    put_outcome(order, &confirmation->simulated->outcome);
    put_string(order, "why_not", confirmation->reason);
    json_object_object_add(order, "real", confirmation->command ? real_run_json(confirmation) : nullptr);
}

/* ---- Each order in turn ---- */

static bool confirm_one(Tally *tally, const LsProgram *program, const LsConfirming *confirming,
                        LsSchedule schedule, char **error) {
    LsConfirmation *confirmation =
        ls_confirm(program, schedule, confirming->node, confirming->time_ms, error);
    if (!confirmation) return false;
    tally->count++;
    tally->confirmed += confirmation->is_confirmed;
    (tally->orders ? add_order : print_order)(tally, confirmation);
    ls_confirmation_free(confirmation);
    return true;
}

/* Outcomes that differ only in the times that they print are one order, as in the listing. */
static bool confirm_each(Tally *tally, const LsProgram *program, const LsConfirming *confirming,
                         char **error) {
    if (!confirming->report) return confirm_one(tally, program, confirming, confirming->schedule, error);
    Orders orders = {};
    orders_fold(&orders, confirming->report);
    bool is_good = true;
    VEC_EACH (order, &orders)
        is_good = is_good && confirm_one(tally, program, confirming,
                                         (LsSchedule){.replay = order->first->replay}, error);
    orders_free(&orders);
    return is_good;
}

LsVerdict ls_confirm_orders(const LsPrinter *printer, const LsProgram *program,
                            const LsConfirming *confirming, char **error) {
    json_object *json = printer->format == LS_FORMAT_JSON ? json_about("confirm", program) : nullptr;
    Tally tally = {.printer = printer, .orders = json ? put_array(json, "orders") : nullptr};
    if (!confirm_each(&tally, program, confirming, error)) {
        json_object_put(json);
        return LS_BAD_INPUT;
    }
    bool is_confirmed = tally.count && tally.confirmed == tally.count;
    if (json) {
        put_string(json, "node_version", confirming->node->version);
        put_flag(json, "confirmed", is_confirmed);
        if (confirming->report) put_flag(json, "complete", confirming->report->complete);
        print_json(printer->to, json);
    } else if (confirming->report) {
        print_totals(&tally, confirming->report);
    }
    return is_confirmed ? LS_HELD : LS_NO_VERDICT;
}
