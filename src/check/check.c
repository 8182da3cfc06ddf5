/* Holds many programs to their expectations. A worker takes a file, and answers with its results as JSON. */
#include "base/hash.h"
#include "check/files.h"
#include "check/stored.h"
#include "report/json.h"
#include "report/results.h"
#include "report/verdict.h"
#include "search/workers.h"

enum { FILES_AHEAD = 256 };

typedef struct Checker {
    const LsCheck *check;
    LsSearch search;
    Paths paths;
    Workers workers;
} Checker;

static json_object *new_result(const char *path, int node, LsVerdict verdict, const char *summary,
                               const char *details) {
    json_object *result = must_have(json_object_new_object());
    put_string(result, "file", path);
    if (node != LS_UNSET) put_number(result, "node", node);
    put_string(result, "verdict", verdict_name(verdict));
    put_string(result, "summary", summary);
    put_string(result, "details", details);
    return result;
}

static json_object *result_of_error(const char *path, int node, char *error) {
    json_object *result = new_result(path, node, LS_BAD_INPUT, "bad input", error);
    free(error);
    return result;
}

static char *summary_of(const LsReport *report, bool is_updated) {
    Builder builder;
    FILE *to = builder_open(&builder);
    if (report->verdict == LS_HELD) {
        fputs("holds ", to);
        print_margin(to, report);
        fprintf(to, " (%zu outcome%s)", report->outcome_count, plural(report->outcome_count));
    } else if (report->verdict == LS_FAILED) {
        fprintf(to, "%zu failure%s", report->failure_count, plural(report->failure_count));
    } else {
        fputs("no verdict", to);
    }
    if (is_updated) fputs("; its orders are stored", to);
    return builder_close(&builder);
}

static json_object *result_of(LsReport *report, bool is_updated) {
    ls_explain_report(report, 0);
    Builder details;
    LsPrinter printer = {.to = builder_open(&details)};
    size_t shown = LESSER(report->failure_count, MOST_FAILURES_SHOWN);
    for (size_t i = 0; i < shown; i++) print_failure(&printer, report, &report->failures[i]);
    if (shown < report->failure_count) fprintf(printer.to, "… and %zu more\n", report->failure_count - shown);
    print_caveats(&printer, report);
    char *summary = summary_of(report, is_updated);
    json_object *result = new_result(report->program->source.name, report->node, report->verdict, summary,
                                     builder_close(&details));
    put_flag(result, "sampled", report->is_sampled);
    put_flag(result, "complete", report->complete);
    put_flag(result, "any_lag", report->any_lag);
    put_number(result, "searched_lag_ms", report->searched_lag_ms);
    put_failures(result, report);
    free(summary);
    free(details.bytes);
    return result;
}

static LsReport *search_program(const Checker *checker, const LsProgram *program) {
    LsReport *explored = ls_explore(program, &checker->search);
    if (!checker->search.seed_count || checker->check->updates || !ls_wants_sampling(explored))
        return explored;
    LsReport *sampled = ls_sweep(program, &checker->search);
    /* A run with no verdict is no less so because the sample missed it. */
    bool hides_a_gap = sampled->verdict == LS_HELD && ls_has_gap(explored);
    ls_report_free(hides_a_gap ? sampled : explored);
    return hides_a_gap ? explored : sampled;
}

static json_object *check_program(const Checker *checker, LsProgram *program, Stored *stored) {
    int node = program->node->major;
    bool updates = checker->check->updates;
    if (stored->exists && !updates) {
        program->stored_name = stored->path;
        if (!(program->stored = stored_orders(stored, node)))
            return result_of_error(
                program->source.name, node,
                new_text("%s: it has no orders for Node %d\n  hint: add them with check --update --node %d\n",
                         stored->path, node, node));
    }
    LsReport *report = search_program(checker, program);
    if (updates && report->complete) stored_replace(stored, report);
    json_object *result = result_of(report, updates && report->complete);
    ls_report_free(report);
    return result;
}

/* Orders that were stored under a flag are checked, and stored again, under it too. */
static LsProgram *load(const char *path, LsText text, LsOptions options, const Stored *stored, char **error) {
    LsProgram *program = ls_load_text(path, text, &options, error);
    const Directives *bounds = program ? stored_orders(stored, program->node->major) : nullptr;
    if (!bounds || (bounds->max_lag == LS_UNSET && bounds->jitter == LS_UNSET)) return program;
    if (options.max_lag_ms == LS_UNSET) options.max_lag_ms = bounds->max_lag;
    if (options.jitter_ms == LS_UNSET) options.jitter_ms = bounds->jitter;
    ls_program_free(program);
    return ls_load_text(path, text, &options, error);
}

static void check_versions(const Checker *checker, const char *path, LsText text, Stored *stored,
                           json_object *results) {
    const LsCheck *check = checker->check;
    for (size_t i = 0; i < GREATER(check->version_count, 1); i++) {
        LsOptions options = check->options;
        if (check->version_count) options.node = check->versions[i];
        char *error;
        LsProgram *program = load(path, text, options, stored, &error);
        json_object_array_add(results, program ? check_program(checker, program, stored)
                                               : result_of_error(path, options.node, error));
        ls_program_free(program);
    }
}

static void serve(void *context, LsText request, Message *reply) {
    Checker *checker = context;
    size_t place = *MESSAGE_TAKE(&request, size_t);
    const char *path = checker->paths.items[place];
    workers_mark(&checker->workers, place);
    json_object *results = must_have(json_object_new_array());
    char *error = nullptr;
    LsText text = {};
    Stored stored;
    if (stored_read(&stored, path, &error) && ls_read_file(path, &text, &error)) {
        check_versions(checker, path, text, &stored, results);
        if (!stored_write(&stored, &error))
            json_object_array_del_idx(results, 0, json_object_array_length(results));
    }
    if (error) json_object_array_add(results, result_of_error(path, LS_UNSET, error));
    const char *json = json_text(results);
    message_put(reply, json, strlen(json) + 1);
    json_object_put(results);
    stored_free(&stored);
    free((char *)text.bytes);
}

static void add_result(const LsPrinter *printer, json_object *report, json_object *result, size_t place) {
    json_object *results = get_array(report, "results");
    put_number(result, "place", (int64_t)place);
    json_object_array_add(results, result);
    print_result(printer, report, json_object_array_length(results) - 1);
}

/* Shards take the files in turn, since neighbours tend to be alike in size. */
static void check_files(Checker *checker, const LsPrinter *printer, json_object *report) {
    const LsSearch *search = &checker->check->search;
    size_t step = GREATER(search->shard_count, 1), next = search->shard_count ? search->shard - 1 : 0;
    Workers *workers = &checker->workers;
    if (next + step < checker->paths.count) {
        checker->search.jobs = 1;
        workers_fork(workers);
    }
    for (size_t place = next; place < checker->paths.count; place += step) {
        for (; next < checker->paths.count && workers_have_room(workers); next += step)
            workers_ask(workers, &next, sizeof next);
        LsText reply;
        if (!workers_answer(workers, &reply)) {
            add_result(printer, report,
                       new_result(checker->paths.items[workers->last_mark], LS_UNSET, LS_NO_VERDICT,
                                  "no verdict", "A worker died on this file, so the check ends here.\n"),
                       workers->last_mark);
            break;
        }
        json_object *results = must_have(json_tokener_parse(reply.bytes));
        JSON_EACH (result, results) add_result(printer, report, json_object_get(result), place);
        json_object_put(results);
    }
    workers_stop(workers);
}

static uint64_t hash_of_inputs(const LsCheck *check) {
    const LsOptions *options = &check->options;
    const int64_t settings[] = {options->jitter_ms,
                                options->max_lag_ms,
                                (int64_t)check->search.first_seed,
                                (int64_t)check->search.seed_count,
                                (int64_t)check->search.budget,
                                (int64_t)check->search.memory_mib,
                                check->updates};
    uint64_t hash = hash_bytes(hash_of_options(options), settings, sizeof settings);
    for (size_t i = 0; i < check->version_count; i++) hash = hash_word(hash, (uint64_t)check->versions[i]);
    return hash;
}

static json_object *new_report(const Checker *checker) {
    const LsCheck *check = checker->check;
    json_object *report = json_begin("check");
    put_flag(report, "several_versions", check->version_count > 1);
    if (check->search.shard_count > 1) {
        put_string(report, "version", LS_VERSION);
        put_hash(report, "program", hash_of_programs(&checker->paths));
        put_hash(report, "inputs", hash_of_inputs(check));
        put_number(report, "shard", check->search.shard);
        put_number(report, "shards", check->search.shard_count);
    }
    put_array(report, "results");
    return report;
}

LsVerdict ls_check(const LsPrinter *printer, const LsCheck *check, char **error) {
    Checker checker = {.check = check,
                       .search = check->search,
                       .workers = {.jobs = jobs_or_cores(check->search.jobs),
                                   .depth = FILES_AHEAD,
                                   .serve = serve,
                                   .context = &checker}};
    checker.search.is_strict = true;
    checker.search.shard = checker.search.shard_count = 0;
    LsVerdict verdict = LS_BAD_INPUT;
    if (find_programs(&checker.paths, check->paths, error)) {
        json_object *report = new_report(&checker);
        print_results_head(printer);
        check_files(&checker, printer, report);
        verdict = print_results_end(printer, report);
    }
    paths_free(&checker.paths);
    return verdict;
}
