#include "view/document.h"

#include "kernel/files/disk.h"
#include "program/program.h"
#include "report/json.h"
#include "report/orders.h"
#include "report/reason.h"
#include "report/verdict.h"
#include "view/captions.h"

enum { LARGEST_MODULE_SHOWN = 1 << 20 };

/* ---- Tables: rows of numbers, in one array. A long run has millions, too many for an object each. ---- */

static void add_row(Builder *table, const int64_t *row, size_t count) {
    for (size_t i = 0; i < count; i++) fprintf(table->stream, "%lld,", (long long)row[i]);
}

#define ADD_ROW(table, ...)                                                                                  \
    add_row(table, (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))

static void table_open(Builder *table) {
    fputs("[ ", builder_open(table));
}

static json_object *table_close(Builder *table) {
    char *text = builder_close(table);
    text[table->size - 1] = ']';
    json_object *array = must_have(json_object_new_array());
    json_object_set_serializer(array, json_object_userdata_to_json_string, text, json_object_free_userdata);
    return array;
}

static json_object *steps_of(Words *words, const Film *film) {
    Builder table;
    table_open(&table);
    VEC_EACH (frame, &film->frames) {
        Word heading = heading_of(words, frame);
        ADD_ROW(&table, frame->kind, frame->time, frame->duration, frame->turn, frame->phase, frame->queue,
                frame->label, heading, frame->caption, frame->text, frame->running.file,
                frame->running.number, frame->origin.file, frame->origin.number, frame->callback,
                frame->cause);
    }
    return table_close(&table);
}

/* ---- What waits where ---- */

typedef struct Stay {
    const Move *move;
    uint32_t until;
} Stay;

static int compare_stays(const void *left, const void *right) {
    const Move *a = ((const Stay *)left)->move, *b = ((const Stay *)right)->move;
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : (a > b) - (a < b);
}

/* In the order in which they stand, so the page only picks those of a step. */
static json_object *stays_of(const Film *film) {
    VEC(Stay) stays = {};
    VEC(uint32_t) next_moves = {}; /* by key */
    uint32_t end = (uint32_t)film->frames.count - film->is_cut;
    for (size_t i = film->moves.count; i-- > 0;) {
        const Move *move = &film->moves.items[i];
        while (next_moves.count <= move->key) VEC_PUSH(&next_moves, end);
        uint32_t *until = &next_moves.items[move->key];
        if (move->spot && move->from < *until) VEC_PUSH(&stays, (Stay){move, *until});
        *until = LESSER(move->from, end);
    }
    if (stays.count) qsort(stays.items, stays.count, sizeof *stays.items, compare_stays);
    Builder table;
    table_open(&table);
    VEC_EACH (stay, &stays) {
        const Move *move = stay->move;
        ADD_ROW(&table, move->from, stay->until, move->spot, move->label, move->note, move->group,
                move->line.file, move->line.number);
    }
    free(stays.items);
    free(next_moves.items);
    return table_close(&table);
}

/* ---- Sources ---- */

/* Only what the runs themselves read: a script can give any name to a file that it wrote in memory. */
static const DiskNode *loaded_file(const Disk *disk, const char *label) {
    if (!disk) return nullptr;
    char *path = *label == '/' ? new_text("%s", label) : new_text("%s/%s", disk->working_folder, label);
    const DiskNode *node = disk->root;
    for (char *rest = path, *name; node && (name = strtok_r(rest, "/", &rest));) {
        const DiskNode *found = nullptr;
        VEC_EACH (child, &node->children)
            if (!strcmp((*child)->name, name)) found = *child;
        node = found;
    }
    free(path);
    return node && node->bytes && node->size <= LARGEST_MODULE_SHOWN ? node : nullptr;
}

static void add_source(json_object *sources, Word name, LsText text) {
    json_object *source = add_item(sources, json_object_new_object());
    put_number(source, "name", name);
    put_text(source, "text", text);
}

static json_object *sources_of(Document *document, const LsProgram *program) {
    json_object *sources = json_object_new_array();
    Word main = word_of(&document->words, text_of(program->source.name));
    add_source(sources, main, (LsText){program->source.text, program->source.size});
    bool *is_known = new_zeroed(json_object_array_length(document->words.list));
    is_known[0] = is_known[main] = true;
    VEC_EACH (take, &document->takes) {
        VEC_EACH (frame, &take->film.frames) {
            Word name = is_known[frame->running.file] ? frame->origin.file : frame->running.file;
            if (is_known[name]) continue;
            is_known[name] = true;
            const DiskNode *file = loaded_file(program->disk, word_text(&document->words, name).bytes);
            if (file) add_source(sources, name, (LsText){file->bytes, file->size});
        }
    }
    free(is_known);
    return sources;
}

/* ---- Orders ---- */

static size_t add_take(Document *document, Camera *camera, LsOutcome *outcome, LsText text) {
    VEC_PUSH(&document->takes, (Take){outcome, text, camera_shoot(camera, outcome->replay)});
    return VEC_LAST(&document->takes).film.frames.count;
}

static void explain_takes(Document *document) {
    VEC(LsOutcome *) outcomes = {};
    VEC_EACH (take, &document->takes) VEC_PUSH(&outcomes, take->outcome);
    explain_outcomes(document->report, outcomes.items, outcomes.count);
    free(outcomes.items);
}

static json_object *orders_of(Document *document) {
    json_object *orders = json_object_new_array();
    VEC_EACH (take, &document->takes) {
        json_object *json = add_item(orders, json_object_new_object());
        const LsOutcome *outcome = take->outcome;
        put_text(json, "out", take->text);
        put_number(json, "lag", outcome->lag_ms);
        put_string(json, "replay", outcome->replay);
        put_string(json, "error", outcome->error ? outcome->error : "");
        put_flag(json, "hasVerdict", outcome->status == LS_EXITED);
        put_string(json, "reason", outcome->reason);
        put_flag(json, "isCut", take->film.is_cut);
        json_object_object_add(json, "steps", steps_of(&document->words, &take->film));
        json_object_object_add(json, "stays", stays_of(&take->film));
    }
    return orders;
}

static char *summary_of(const LsReport *report, size_t count, size_t shown) {
    Builder text;
    FILE *to = builder_open(&text);
    fprintf(to, "%s%zu possible order%s on Node %d, ", report->complete ? "" : "At least ", count,
            plural(count), report->node);
    print_margin(to, report);
    fputs(report->complete || report->searched_lag_ms < 0 ? "." : ". More lag may give more.", to);
    if (shown < count) fprintf(to, " The first %zu are here, and loopsim explore lists the rest.", shown);
    return builder_close(&text);
}

/* The first take with the same output, or -1. */
static int64_t take_like(const Document *document, const LsOutcome *outcome) {
    VEC_EACH (take, &document->takes)
        if (outcome && text_equal(take->outcome->out, outcome->out)) return take - document->takes.items;
    return -1;
}

static json_object *failures_of(const Document *document) {
    const LsReport *report = document->report;
    json_object *failures = json_object_new_array();
    for (size_t i = 0; i < report->failure_count; i++) {
        const LsFailure *failure = &report->failures[i];
        /* An order shows its own error. */
        if (failure->witness && failure->witness->error && !strcmp(failure->witness->error, failure->message))
            continue;
        json_object *json = add_item(failures, json_object_new_object());
        put_string(json, "message", failure->message);
        put_number(json, "line", failure->site.line);
        put_number(json, "order", take_like(document, failure->witness));
    }
    return failures;
}

/* The page takes the meaning of each number in a table from these. */
static json_object *names_of_numbers(void) {
#define NAME_OF(enumerator, name, ...) name,
    static const char *const KINDS[] = {LS_STEP_KINDS(NAME_OF) "schedule", "cancel", nullptr};
    static const char *const PHASES[] = {LS_PHASES(NAME_OF) nullptr};
    static const char *const QUEUES[] = {LS_QUEUES(NAME_OF) nullptr};
    static const char *const SPOT_NAMES[] = {SPOTS(NAME_OF) nullptr};
    const struct {
        const char *key, *const *names;
    } lists[] = {{"kinds", KINDS}, {"phases", PHASES}, {"queues", QUEUES}, {"spots", SPOT_NAMES}};
    json_object *json = json_object_new_object();
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_object *list = json_object_new_array();
        for (const char *const *name = lists[i].names; *name; name++)
            add_item(list, json_object_new_string(*name));
        json_object_object_add(json, lists[i].key, list);
    }
    return json;
}

char *json_for_page(json_object *value) {
    Builder text;
    FILE *to = builder_open(&text);
    const char *rest = json_text(value);
    while (*rest) {
        rest += fwrite(rest, 1, strcspn(rest, "<"), to);
        if (*rest == '<') fputs("\\u003c", to), rest++;
    }
    json_object_put(value);
    return builder_close(&text);
}

char *json_for_problem(const char *problem) {
    json_object *json = json_object_new_object();
    put_string(json, "problem", problem);
    return json_for_page(json);
}

/* Returns the number of the take to open on. */
static size_t add_extra(Document *document, Camera *camera, LsOutcome *extra) {
    VEC_EACH (take, &document->takes)
        if (!strcmp(take->outcome->replay, extra->replay)) return (size_t)(take - document->takes.items);
    add_take(document, camera, extra, extra->out);
    return document->takes.count - 1;
}

char *document_text(LsReport *report, LsOutcome *extra, Room room) {
    const LsProgram *program = report->program;
    Document document = {.report = report};
    Orders orders = {};
    Camera camera;
    words_init(&document.words);
    orders_fold(&orders, report);
    camera_init(&camera, program, &document.words, room.frames_of_one);
    size_t shown = 0;
    for (size_t frames = 0; shown < LESSER(orders.count, room.orders) && frames < room.frames; shown++)
        frames += add_take(&document, &camera, orders.items[shown].first, orders.items[shown].text);
    size_t opening = extra ? add_extra(&document, &camera, extra) : 0;
    /* A script may have chosen the number itself. */
    uint32_t threads = machine_sim(camera.recorder.machine)->kernel.pool.threads;
    camera_free(&camera);
    explain_takes(&document);

    json_object *json = json_object_new_object();
    char *summary = summary_of(report, orders.count, shown);
    put_string(json, "summary", summary);
    put_number(json, "threads", threads);
    put_number(json, "opening", (int64_t)opening);
    put_flag(json, "hasExtra", document.takes.count > shown);
    put_flag(json, "canFindMore", report->end == LS_END_BUDGET || shown < orders.count);
    json_object_object_add(json, "failures", failures_of(&document));
    json_object_object_add(json, "names", names_of_numbers());
    json_object_object_add(json, "sources", sources_of(&document, program));
    json_object_object_add(json, "orders", orders_of(&document));
    json_object_object_add(json, "questions", questions_of(&document));
    json_object_object_add(json, "words", json_object_get(document.words.list));

    free(summary);
    VEC_EACH (take, &document.takes) film_free(&take->film);
    free(document.takes.items);
    orders_free(&orders);
    words_free(&document.words);
    return json_for_page(json);
}
