#include "report/verdict.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/key_map.h"
#include "report/orders.h"
#include "report/shell.h"

enum { MOST_GAPS_SHOWN = 5 };

void print_margin(FILE *to, const LsReport *report) {
    if (report->is_sampled)
        fprintf(to, "in %" PRIu64 " sampled seed%s, ", report->runs, plural(report->runs));
    int64_t lag = report->is_sampled ? report->max_lag_ms : report->searched_lag_ms;
    if (report->any_lag)
        fputs("under any lag", to);
    else if (lag < 0)
        fputs("from an unfinished search", to);
    else if (!lag || !report->jitter_ms)
        fputs(!report->jitter_ms ? "with no stalls" : "with no lag", to);
    else
        fprintf(to, "%sup to %" PRId64 " ms of lag", report->is_sampled ? "with " : "", lag);
    if (report->jitter_ms > 0 && lag > 0 && !report->any_lag)
        fprintf(to, " in stalls of at most %" PRId64 " ms", report->jitter_ms);
    if (report->uses_random_values && !report->is_sampled) fputs(", for one set of random values", to);
}

void print_failure(const LsPrinter *printer, const LsReport *report, const LsFailure *failure) {
    FILE *to = printer->to;
    print_leading_site(to, failure->site);
    LsText rest = text_of(failure->message), line = {};
    text_next_line(&rest, &line);
    set_colour(printer, RED);
    print_visibly(to, line);
    set_colour(printer, PLAIN);
    fputc('\n', to);
    print_indented(to, "   ", rest.bytes);
    const LsOutcome *witness = failure->witness;
    if (!witness) return;
    fputs("   ", to);
    if (report->is_sampled)
        fprintf(to, "%" PRIu64 " of %" PRIu64 " seeds, first %" PRIu64 "; shrunk to ", failure->count,
                report->runs, failure->seed);
    print_lag(to, witness->lag_ms);
    /* An error speaks for itself. */
    if (witness->error && !strcmp(witness->error, failure->message)) {
        fputc('\n', to);
    } else {
        fputs(": ", to);
        print_output_lines(to, witness->out, "   ", nullptr);
    }
    if (witness->reason) print_indented(to, "   ", witness->reason);
    fputs("   ", to);
    set_colour(printer, DIM);
    print_replay_command(to, report->program, "explain", witness->replay);
    set_colour(printer, PLAIN);
    fputc('\n', to);
}

static void print_gaps(const LsPrinter *printer, const LsReport *report) {
    KeyMap shown = {};
    for (size_t i = 0; i < report->outcome_count && shown.count < MOST_GAPS_SHOWN; i++) {
        const LsOutcome *outcome = &report->outcomes[i];
        if (outcome->status == LS_EXITED) continue;
        uint64_t key = hash_bytes((uint64_t)outcome->error_site.line, outcome->error, strlen(outcome->error));
        if (!(*key_map_at(&shown, key))++) ls_print_no_verdict(printer, outcome);
    }
    free(shown.slots);
}

static void print_early_end(const LsPrinter *printer, const LsReport *report) {
    FILE *to = printer->to;
    switch (report->end) {
    case LS_END_DONE:
    case LS_END_LIMIT: return;
    case LS_END_FAILURE: fputs("The search stopped at its first failure.\n", to); return;
    case LS_END_BUDGET: print_in(printer, YELLOW, "The budget ran out"); break;
    case LS_END_MEMORY:
        print_in(printer, YELLOW, "The search filled its %" PRIu64 " MiB", report->search.memory_mib);
        break;
    case LS_END_ASKED: print_in(printer, YELLOW, "The search was stopped"); break;
    case LS_END_CRASH:
        print_in(printer, YELLOW, "A worker died");
        if (report->is_sampled) fprintf(to, " at seed %" PRIu64 ",", report->crashed_seed);
        break;
    }
    fprintf(to, " after %" PRIu64 " run%s", report->runs, plural(report->runs));
    if (!report->is_sampled && report->searched_lag_ms < 0)
        fputs(", before even the orders with no lag were all found", to);
    else if (!report->is_sampled)
        fprintf(to, "; nothing is left out up to %" PRId64 " ms of lag", report->searched_lag_ms);
    fputs(".\n", to);
    if (report->end == LS_END_BUDGET || report->end == LS_END_MEMORY)
        fprintf(to, "  hint: raise --%s, lower --max-lag, or sample it: %s --seeds 10000\n",
                report->end == LS_END_BUDGET ? "budget" : "memory",
                report->search.is_strict ? "check" : "sweep");
}

void print_caveats(const LsPrinter *printer, const LsReport *report) {
    FILE *to = printer->to;
    print_gaps(printer, report);
    print_early_end(printer, report);
    if (report->omitted_failures)
        fprintf(to, "%zu more causes of failure are not shown.\n", report->omitted_failures);
    if (report->unseen_count)
        fprintf(to,
                "%zu expectation%s about what some run does stay%s open: no run that was tried does so.\n",
                report->unseen_count, plural(report->unseen_count), report->unseen_count == 1 ? "s" : "");
    if (report->verdict != LS_HELD || !report->far_timer_lag_ms) return;
    fputs("Out of reach: I/O could lose the race with a timer", to);
    if (report->far_timer.file) fputs(" at ", to), print_site(to, report->far_timer);
    fprintf(to, ". To test that, add --max-lag %" PRId64 ".\n", report->far_timer_lag_ms);
}
