#include "report/json.h"

#include "kernel/files/disk.h"
#include "report/steps.h"
#include "search/outcome.h"
#include "search/token.h"

static const char *const VERDICTS[] = {"held", "failed", "bad-input", "no-verdict"};

const char *verdict_name(LsVerdict verdict) {
    return VERDICTS[verdict];
}

LsVerdict verdict_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(VERDICTS); i++)
        if (!strcmp(name, VERDICTS[i])) return (LsVerdict)i;
    return LS_BAD_INPUT;
}

json_object *json_begin(const char *command) {
    json_object *object = must_have(json_object_new_object());
    put_number(object, "format", LS_REPORT_FORMAT);
    put_string(object, "command", command);
    return object;
}

/* ---- Outcomes and runs ---- */

void put_outcome(json_object *object, const LsOutcome *outcome) {
    static const char *const STATUSES[] = {"exited", "not-simulated", "limit"};
    put_text(object, "stdout", outcome->out);
    put_member(object, "exit",
               outcome->status == LS_EXITED ? must_have(json_object_new_int(outcome->exit_code)) : nullptr);
    put_string(object, "status", STATUSES[outcome->status]);
    if (outcome->error) put_string(object, "error", outcome->error);
    if (outcome->error_site.file) put_site(put_object(object, "error_site"), outcome->error_site);
    put_number(object, "lag_ms", outcome->lag_ms);
    put_string(object, "replay", outcome->replay);
}

static json_object *json_of_outcome(const LsOutcome *outcome) {
    json_object *object = must_have(json_object_new_object());
    put_outcome(object, outcome);
    return object;
}

static json_object *json_of_step(const LsStep *step) {
    json_object *object = must_have(json_object_new_object());
    put_string(object, "kind", ls_step_kind_name(step->kind));
    put_number(object, "time_ms", step->time_ms);
    put_number(object, "turn", step->turn);
    put_string(object, "phase", ls_phase_name(step->phase));
    if (step->duration_ms) put_number(object, "duration_ms", step->duration_ms);
    if (step->task) put_string(object, "queue", ls_queue_name(step->queue));
    if (*step->what) put_string(object, "what", step->what);
    if (*step->name) put_string(object, "name", step->name);
    if (step->trip) put_number(object, "trip", step->trip);
    if (step->text.size) put_text(object, "text", step->text);
    put_site(object, step->site);
    if (step->caller.file) put_site(put_object(object, "caller"), step->caller);
    if (step->scheduled_by != LS_NO_STEP) put_number(object, "scheduled_by", step->scheduled_by);
    json_object *waiting = put_object(object, "waiting");
    for (int queue = 0; queue < LS_QUEUE_COUNT; queue++)
        if (step->waiting[queue]) put_number(waiting, ls_queue_name((LsQueue)queue), step->waiting[queue]);
    return object;
}

json_object *json_about(const char *command, const LsProgram *program) {
    json_object *object = json_begin(command);
    put_string(object, "file", program->source.name);
    put_number(object, "node", program->node->major);
    return object;
}

void ls_print_run(const LsPrinter *printer, const LsProgram *program, const LsRun *run) {
    if (printer->format != LS_FORMAT_JSON) {
        print_trace(printer, program, run);
        return;
    }
    json_object *object = json_about(run->steps ? "trace" : "run", program);
    put_outcome(object, &run->outcome);
    put_text(object, "stderr", run->err);
    put_number(object, "time_ms", run->time_ms);
    if (!run->steps) {
        print_json(printer->to, object);
        return;
    }
    /* A tree of all the steps could take gigabytes, so they are written one by one into its last array. */
    put_flag(object, "steps_are_cut", run->steps_are_cut);
    put_array(object, "steps");
    const char *head = json_text(object);
    fwrite(head, 1, strlen(head) - strlen("]}"), printer->to);
    json_object_put(object);
    for (size_t i = 0; i < run->step_count; i++) {
        if (i) fputc(',', printer->to);
        print_json(printer->to, json_of_step(&run->steps[i]));
    }
    fputs("]}\n", printer->to);
}

/* ---- Searches ---- */

static uint64_t hash_strings(uint64_t hash, LsStrings strings) {
    for (size_t i = 0; i < strings.count; i++)
        hash = hash_bytes(hash, strings.items[i], strlen(strings.items[i]));
    return hash_word(hash, strings.count);
}

uint64_t hash_of_options(const LsOptions *options) {
    uint64_t hash =
        hash_strings(hash_strings((uint64_t)options->max_callbacks, options->env), options->arguments);
    return hash_bytes(hash, options->standard_input.bytes, options->standard_input.size);
}

/* Of the ideal run alone, in a fresh copy: what the seeds of a shard have read differs from shard to shard.
 */
static uint64_t hash_of_files_read(const LsProgram *program) {
    char *error = nullptr;
    const Source *source = &program->source;
    LsProgram *fresh =
        ls_load_text(source->name, (LsText){source->text, source->size}, &program->options, &error);
    if (fresh) ls_run_free(ls_run(fresh, (LsSchedule){}, &error));
    uint64_t hash = fresh && fresh->disk ? disk_hash_of_loaded(fresh->disk->root) : 0;
    ls_program_free(fresh);
    free(error);
    return hash;
}

static void put_seeds(json_object *object, const LsReport *report) {
    const LsSearch *search = &report->search;
    put_string(object, "version", LS_VERSION);
    put_hash(object, "program", source_hash(&report->program->source));
    put_hash(object, "inputs", hash_of_options(&report->program->options));
    put_number(object, "first_seed", (int64_t)search->first_seed);
    put_number(object, "last_seed", (int64_t)(search->first_seed + search->seed_count - 1));
    put_flag(object, "stop_on_failure", search->stops_on_failure);
    if (search->shard_count > 1) {
        put_number(object, "shard", search->shard);
        put_number(object, "shards", search->shard_count);
        put_hash(object, "modules", hash_of_files_read(report->program));
    }
    put_number(object, "runs", (int64_t)report->runs);
    if (report->end == LS_END_CRASH) put_number(object, "crashed_seed", (int64_t)report->crashed_seed);
}

static void put_tally(json_object *object, uint64_t id, uint64_t seed, uint64_t count) {
    put_hash(object, "id", id);
    put_number(object, "seed", (int64_t)seed);
    put_number(object, "count", (int64_t)count);
}

static json_object *json_of_failure(const LsFailure *failure, bool is_sampled) {
    json_object *object = must_have(json_object_new_object());
    put_string(object, "message", failure->message);
    put_site(object, failure->site);
    if (failure->witness) put_outcome(object, failure->witness);
    if (failure->witness && failure->witness->reason) put_string(object, "reason", failure->witness->reason);
    if (is_sampled) put_tally(object, failure->cause, failure->seed, failure->count);
    return object;
}

void put_failures(json_object *object, const LsReport *report) {
    json_object *failures = put_array(object, "failures");
    for (size_t i = 0; i < report->failure_count; i++)
        json_object_array_add(failures, json_of_failure(&report->failures[i], report->is_sampled));
}

json_object *json_of_report(const LsReport *report) {
    static const char *const ENDS[] = {LS_ENDS(NAME_ROW)};
    json_object *object = json_about(report->is_sampled ? "sweep" : "explore", report->program);
    put_number(object, "max_lag_ms", report->max_lag_ms);
    put_number(object, "jitter_ms", report->jitter_ms == LS_UNSET ? report->max_lag_ms : report->jitter_ms);
    if (report->is_sampled) {
        put_seeds(object, report);
    } else {
        put_flag(object, "complete", report->complete);
        put_number(object, "searched_lag_ms", report->searched_lag_ms);
        put_flag(object, "any_lag", report->any_lag);
    }
    put_string(object, "end", ENDS[report->end]);
    put_string(object, "verdict", verdict_name(report->verdict));
    put_flag(object, "uses_random_values", report->uses_random_values);
    json_object *outcomes = put_array(object, "outcomes");
    for (const LsOutcome *outcome = report->outcomes; outcome < report->outcomes + report->outcome_count;
         outcome++) {
        json_object *item = json_of_outcome(outcome);
        if (report->is_sampled) put_tally(item, outcome_key(outcome), outcome->seed, outcome->count);
        json_object_array_add(outcomes, item);
    }
    put_failures(object, report);
    put_number(object, "omitted_failures", (int64_t)report->omitted_failures);
    if (report->far_timer_lag_ms && report->verdict == LS_HELD) {
        json_object *timer = put_object(object, "far_timer");
        put_site(timer, report->far_timer);
        put_number(timer, "max_lag_ms", report->far_timer_lag_ms);
    }
    return object;
}
