#include "search/conclude.h"

#include "search/workers.h"

LsReport *report_begin(const LsProgram *program, const LsSearch *search, bool is_sampled) {
    LsReport *report = new_zeroed(sizeof *report);
    *report = (LsReport){.program = program,
                         .search = *search,
                         .node = program->node->major,
                         .max_lag_ms = program->max_lag,
                         .jitter_ms = program->jitter == NEVER ? LS_UNSET : program->jitter,
                         .is_sampled = is_sampled,
                         .searched_lag_ms = -1};
    LsSearch *filled = &report->search;
    filled->jobs = LESSER(jobs_or_cores(search->jobs), LS_MOST_JOBS);
    if (!search->budget) filled->budget = LS_DEFAULT_BUDGET;
    if (!search->memory_mib) filled->memory_mib = LS_DEFAULT_MEMORY_MIB;
    if (!search->shard_count) filled->shard = filled->shard_count = 1;
    if (search->wanted_output) filled->stops_on_failure = true;
    if (search->seed_count) return report;
    filled->first_seed = 1;
    filled->seed_count = LS_DEFAULT_SEEDS;
    return report;
}

static void list_outcomes(LsReport *report, const Findings *findings) {
    report->outcomes = new_zeroed(findings->all.count * sizeof *report->outcomes);
    KeyMap places = {};
    VEC_EACH (finding, &findings->all) {
        report->uses_random_values |= finding->uses_random_values;
        size_t place = key_map_place(&places, outcome_key(&finding->outcome));
        if (place < report->outcome_count)
            report->outcomes[place].count += finding->outcome.count;
        else
            report->outcomes[report->outcome_count++] = outcome_copy(&finding->outcome);
    }
    free(places.slots);
}

static LsFailure new_failure(const Judge *judge, const Rule *rule, uint64_t cause, const Finding *first,
                             Improve *improve, void *context) {
    Finding witness = *first;
    witness.outcome = outcome_copy(&first->outcome);
    if (improve) improve(context, rule, cause, &witness);
    LsFailure failure = {.cause = cause,
                         .seed = first->outcome.seed,
                         .witness = new_copy(&witness.outcome, sizeof witness.outcome)};
    judge_describe(judge, rule, &witness, &failure);
    return failure;
}

static void list_broken_rules(Failures *failures, const Judge *judge, const Findings *findings,
                              Improve *improve, void *context) {
    KeyMap places = {};
    VEC_EACH (finding, &findings->all)
        VEC_EACH (rule, &judge->rules) {
            uint64_t cause = judge_cause(judge, rule, finding);
            if (!cause) continue;
            size_t place = key_map_place(&places, cause);
            if (place >= failures->count) {
                LsFailure failure =
                    new_failure(judge, rule, cause, finding,
                                failures->count < MOST_STUDIED_FAILURES ? improve : nullptr, context);
                VEC_PUSH(failures, failure);
            }
            failures->items[place].count += finding->outcome.count;
        }
    free(places.slots);
}

static void free_failure(LsFailure *failure) {
    free((char *)failure->message);
    free((char *)failure->site.file);
    if (failure->witness) outcome_free(failure->witness);
    free(failure->witness);
}

/* That no run does something is a failure only where all were tried, under the file's own settings. */
static void weigh_unseen(LsReport *report, const Judge *judge, const Findings *findings, Failures *failures) {
    const LsOptions *options = &report->program->options;
    bool is_strict = report->search.is_strict;
    if (!is_strict &&
        (!report->complete || options->max_lag_ms != LS_UNSET || options->jitter_ms != LS_UNSET))
        return;
    size_t broken = failures->count;
    judge_find_unseen(judge, findings, failures);
    if ((report->judged_in_full = report->complete && !report->uses_random_values)) return;
    for (; failures->count > broken; report->unseen_count += is_strict)
        free_failure(&failures->items[--failures->count]);
}

bool ls_has_gap(const LsReport *report) {
    for (size_t i = 0; i < report->outcome_count; i++)
        if (report->outcomes[i].status != LS_EXITED) return true;
    return false;
}

bool ls_wants_sampling(const LsReport *report) {
    return !report->failure_count &&
           (report->end == LS_END_BUDGET || report->end == LS_END_MEMORY || report->uses_random_values);
}

static LsVerdict verdict_of(const LsReport *report) {
    if (report->failure_count) return LS_FAILED;
    return report->end == LS_END_DONE && !ls_has_gap(report) && !report->unseen_count ? LS_HELD
                                                                                      : LS_NO_VERDICT;
}

/* An outcome is shown by its shrunk schedule, where there is one. In a shard that waits for the merge. */
static void show_shrunk(LsReport *report, const LsOutcome *witness) {
    for (size_t i = 0; i < report->outcome_count; i++) {
        LsOutcome *outcome = &report->outcomes[i];
        if (outcome->seed != witness->seed || !text_equal(outcome->out, witness->out) ||
            outcome->exit_code != witness->exit_code)
            continue;
        free((char *)outcome->replay);
        outcome->replay = new_text("%s", witness->replay);
        outcome->lag_ms = witness->lag_ms;
    }
}

void report_conclude(LsReport *report, const Judge *judge, const Findings *findings, FarTimer far,
                     Improve *improve, void *context) {
    list_outcomes(report, findings);
    Failures failures = {};
    list_broken_rules(&failures, judge, findings, improve, context);
    if (report->is_sampled && report->search.shard_count == 1) {
        for (; failures.count > MOST_STUDIED_FAILURES; report->omitted_failures++)
            free_failure(&failures.items[--failures.count]);
        VEC_EACH (failure, &failures) show_shrunk(report, failure->witness);
    }
    weigh_unseen(report, judge, findings, &failures);
    report->failures = failures.items;
    report->failure_count = failures.count;
    report->expectation_count = judge->expectation_count;
    report->verdict = verdict_of(report);
    if (report->any_lag) return;
    report->far_timer_task = far.task;
    report->far_timer_lag_ms = far.lag;
}

void ls_report_accept_end(LsReport *report) {
    if (report->end != LS_END_ASKED) return;
    report->end = LS_END_DONE;
    report->search.seed_count = report->runs;
    report->verdict = verdict_of(report);
}

LsVerdict ls_run_verdict(const LsProgram *program, const LsRun *run) {
    if (run->outcome.status != LS_EXITED) return LS_NO_VERDICT;
    int expected = 0;
    VEC_EACH (expectation, &program->directives.expectations)
        if (expectation->kind == EXPECT_EXIT) expected = expectation->exit_code;
    return run->outcome.exit_code == expected ? LS_HELD : LS_FAILED;
}

LsVerdict ls_worse_verdict(LsVerdict a, LsVerdict b) {
    static const int RANKS[] = {[LS_HELD] = 0, [LS_NO_VERDICT] = 1, [LS_FAILED] = 2, [LS_BAD_INPUT] = 3};
    return RANKS[a] < RANKS[b] ? b : a;
}

void ls_report_free(LsReport *report) {
    if (!report) return;
    for (size_t i = 0; i < report->outcome_count; i++) outcome_free(&report->outcomes[i]);
    for (size_t i = 0; i < report->failure_count; i++) free_failure(&report->failures[i]);
    free(report->outcomes);
    free(report->failures);
    free((char *)report->far_timer.file);
    free(report);
}
