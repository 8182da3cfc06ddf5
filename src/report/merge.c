#include "report/merge.h"

#include <errno.h>
#include <inttypes.h>

#include "report/results.h"
#include "search/conclude.h"

enum { MOST_NAMED = 20 };
#define REPORT_LIMIT ((size_t)1 << 30)

typedef struct Shard {
    const char *name;
    json_object *json;
    int64_t number;
} Shard;

typedef VEC(Shard) Shards;

/* ---- Do they belong together? ---- */

static bool holds_objects(const json_object *report, const char *key) {
    JSON_EACH (item, get_array(report, key))
        if (!json_object_is_type(item, json_type_object)) return false;
    return get_array(report, key);
}

/* Moves past one value and the blanks after it. nullptr if there is no whole one. */
static json_object *take_json(LsText *rest) {
    json_tokener *tokener = must_have(json_tokener_new());
    errno = 0;
    json_object *json = json_tokener_parse_ex(tokener, rest->bytes, (int)rest->size);
    if (!json && errno == ENOMEM) system_failure("get memory");
    size_t taken = json ? json_tokener_get_parse_end(tokener) : 0;
    taken += strspn(rest->bytes + taken, " \t\n");
    *rest = (LsText){rest->bytes + taken, rest->size - taken};
    json_tokener_free(tokener);
    return json;
}

static char *read_shard(Shard *shard, LsText *rest) {
    if (rest->size && *rest->bytes != '{')
        return new_text(
            "%s: there is text in it that is not JSON\n  hint: give each shard --json, and keep its "
            "standard error out of the file\n",
            shard->name);
    const json_object *json = shard->json = take_json(rest);
    if (!json)
        return new_text("%s: this is not whole JSON\n  hint: if its shard was killed, run that shard again\n",
                        shard->name);
    if (get_number(json, "format") > LS_REPORT_FORMAT)
        return new_text("%s: this report needs a newer loopsim\n", shard->name);
    const char *command = get_string(json, "command");
    bool is_whole = !strcmp(command, "sweep")
                        ? holds_objects(json, "outcomes") && holds_objects(json, "failures")
                        : !strcmp(command, "check") && holds_objects(json, "results");
    shard->number = GREATER(get_number(json, "shard"), 1);
    if (!is_whole || shard->number > GREATER(get_number(json, "shards"), 1))
        return new_text("%s: this is not a report of `sweep --json` or `check --json`\n", shard->name);
    const char *end = get_string(json, "end");
    if (!strcmp(end, "asked") || !strcmp(end, "crash"))
        return new_text("%s: shard %" PRId64 " did not run to its end\n  hint: run it again\n", shard->name,
                        shard->number);
    return nullptr;
}

static bool same_member(const json_object *a, const json_object *b, const char *key) {
    return json_object_equal(json_object_object_get(a, key), json_object_object_get(b, key));
}

static char *compare(const Shard *first, const Shard *other) {
    static const struct {
        const char *key, *meaning;
    } SHARED[] = {{"command", "command"},
                  {"version", "version of loopsim"},
                  {"program", "program"},
                  {"node", "--node"},
                  {"max_lag_ms", "--max-lag"},
                  {"jitter_ms", "--jitter"},
                  {"first_seed", "--seeds"},
                  {"last_seed", "--seeds"},
                  {"stop_on_failure", "--stop-on-failure"},
                  {"inputs", "set of flags and inputs"},
                  {"shards", "number of shards"},
                  {"modules", "state of the modules and files that the program reads"}};
    for (size_t i = 0; i < COUNT_OF(SHARED); i++)
        if (!same_member(first->json, other->json, SHARED[i].key))
            return new_text("%s: it comes from another %s than %s\n", other->name, SHARED[i].meaning,
                            first->name);
    return nullptr;
}

static int by_number(const void *left, const void *right) {
    const Shard *a = left, *b = right;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : strcmp(a->name, b->name);
}

/* The shards are in order. */
static char *find_gaps(const Shards *shards) {
    Builder builder;
    FILE *to = builder_open(&builder);
    int64_t total = GREATER(get_number(shards->items->json, "shards"), 1), last = 0;
    for (size_t i = 0; i <= shards->count; i++) {
        const Shard *shard = i < shards->count ? &shards->items[i] : nullptr;
        int64_t before = shard ? shard->number - 1 : total;
        if (shard && shard->number == last)
            fprintf(to, "shard %" PRId64 " of %" PRId64 " is repeated: %s and %s\n", last, total,
                    shard[-1].name, shard->name);
        else if (before - last > MOST_NAMED)
            fprintf(to, "shards %" PRId64 " to %" PRId64 " of %" PRId64 " are missing\n", last + 1, before,
                    total);
        else
            while (last < before) fprintf(to, "shard %" PRId64 " of %" PRId64 " is missing\n", ++last, total);
        if (shard) last = shard->number;
    }
    if (*builder_close(&builder)) return builder.bytes;
    free(builder.bytes);
    return nullptr;
}

/* ---- Sweeps ---- */

static void add_up(json_object *total, const json_object *part, const char *key) {
    put_number(total, key, (int64_t)((uint64_t)get_number(total, key) + (uint64_t)get_number(part, key)));
}

/* Shards hold rising seeds, so the first to have an item has its first seed. */
static void join_tallies(json_object *merged, const Shards *shards, size_t count, const char *key) {
    json_object *joined = must_have(json_object_new_array()), *known = must_have(json_object_new_object());
    for (size_t i = 0; i < count; i++)
        JSON_EACH (item, get_array(shards->items[i].json, key)) {
            json_object *first = json_object_object_get(known, get_string(item, "id"));
            if (first) {
                add_up(first, item, "count");
                continue;
            }
            json_object_object_add(known, get_string(item, "id"), json_object_get(item));
            json_object_array_add(joined, json_object_get(item));
        }
    json_object_put(known);
    json_object_object_add(merged, key, joined);
}

static void copy_member(json_object *to, const json_object *from, const char *key) {
    json_object_object_add(to, key, json_object_get(json_object_object_get(from, key)));
}

/* What a whole sweep does once it has all its failures: see search/conclude.c. */
static void show_shrunk(json_object *merged) {
    json_object *failures = get_array(merged, "failures");
    size_t count = json_object_array_length(failures);
    if (count > MOST_STUDIED_FAILURES) {
        json_object_array_del_idx(failures, MOST_STUDIED_FAILURES, count - MOST_STUDIED_FAILURES);
        put_number(merged, "omitted_failures", (int64_t)(count - MOST_STUDIED_FAILURES));
    }
    JSON_EACH (failure, failures)
        JSON_EACH (outcome, get_array(merged, "outcomes")) {
            if (!same_member(outcome, failure, "seed") || !same_member(outcome, failure, "stdout") ||
                !same_member(outcome, failure, "exit"))
                continue;
            copy_member(outcome, failure, "lag_ms");
            copy_member(outcome, failure, "replay");
        }
}

static LsVerdict merge_sweeps(const LsPrinter *printer, const Shards *shards) {
    json_object *merged = shards->items->json;
    LsVerdict verdict = verdict_named(get_string(merged, "verdict"));
    size_t count = 1;
    /* One run would have ended where the first shard did that stopped early. */
    for (; count < shards->count && !strcmp(get_string(merged, "end"), "done"); count++) {
        const json_object *shard = shards->items[count].json;
        verdict = ls_worse_verdict(verdict, verdict_named(get_string(shard, "verdict")));
        add_up(merged, shard, "runs");
        copy_member(merged, shard, "end");
        if (get_flag(shard, "uses_random_values")) copy_member(merged, shard, "uses_random_values");
    }
    join_tallies(merged, shards, count, "outcomes");
    join_tallies(merged, shards, count, "failures");
    show_shrunk(merged);
    put_string(merged, "verdict", verdict_name(verdict));
    if (verdict != LS_HELD) json_object_object_del(merged, "far_timer");
    fprintf(printer->to, "%s\n", json_text(merged));
    return verdict;
}

/* ---- Checks ---- */

typedef struct Placed {
    json_object *result;
    int64_t place;
    size_t arrival;
} Placed;

static int by_place(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static LsVerdict merge_checks(const LsPrinter *printer, const Shards *shards) {
    VEC(Placed) all = {};
    VEC_EACH (shard, shards)
        JSON_EACH (result, get_array(shard->json, "results")) {
            Placed placed = {json_object_get(result), get_number(result, "place"), all.count};
            VEC_PUSH(&all, placed);
        }
    if (all.count) qsort(all.items, all.count, sizeof *all.items, by_place);
    json_object *merged = json_object_get(shards->items->json), *results = put_array(merged, "results");
    json_object_object_del(merged, "version");
    json_object_object_del(merged, "program");
    json_object_object_del(merged, "inputs");
    print_results_head(printer);
    VEC_EACH (placed, &all) {
        json_object_array_add(results, placed->result);
        print_result(printer, merged, (size_t)(placed - all.items));
    }
    free(all.items);
    return print_results_end(printer, merged);
}

/* ---- Both ---- */

/* A file may hold several reports, as the output of `cat` or GNU parallel does. */
static char *read_file(Shards *shards, const char *name, LsText text) {
    Source source;
    char *error = nullptr;
    if (!source_init(&source, name, text, &error)) return error;
    size_t blanks = strspn(source.text, " \t\n");
    LsText rest = {source.text + blanks, source.size - blanks};
    do {
        VEC_PUSH(shards, (Shard){.name = name});
        if (!(error = read_shard(&VEC_LAST(shards), &rest)))
            error = compare(shards->items, &VEC_LAST(shards));
    } while (!error && rest.size);
    source_free(&source);
    return error;
}

static char *read_shards(Shards *shards, const char *const *names, const LsText *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *error = read_file(shards, names[i], texts[i]);
        if (error) return error;
    }
    if (!shards->count) return new_text("there are no reports to merge\n");
    qsort(shards->items, shards->count, sizeof *shards->items, by_number);
    return find_gaps(shards);
}

LsVerdict merge_texts(const LsPrinter *printer, const char *const *names, const LsText *texts, size_t count,
                      char **error) {
    Shards shards = {};
    LsVerdict verdict = LS_BAD_INPUT;
    if (!(*error = read_shards(&shards, names, texts, count))) {
        json_object *first = shards.items->json;
        json_object_object_del(first, "shard");
        json_object_object_del(first, "shards");
        json_object_object_del(first, "modules");
        if (!strcmp(get_string(first, "command"), "check"))
            verdict = merge_checks(printer, &shards);
        else if (printer->format == LS_FORMAT_JSON)
            verdict = merge_sweeps(printer, &shards);
        else
            *error = new_text("the reports of sweep merge into JSON only\n  hint: leave out --format\n");
    }
    VEC_EACH (shard, &shards) json_object_put(shard->json);
    free(shards.items);
    return verdict;
}

LsVerdict ls_merge(const LsPrinter *printer, LsStrings paths, char **error) {
    LsText *texts = new_zeroed(paths.count * sizeof *texts);
    size_t count = 0;
    while (count < paths.count && read_whole_file(paths.items[count], REPORT_LIMIT, &texts[count], error))
        count++;
    LsVerdict verdict =
        count == paths.count ? merge_texts(printer, paths.items, texts, count, error) : LS_BAD_INPUT;
    while (count) free((char *)texts[--count].bytes);
    free(texts);
    return verdict;
}
