/* A trace in the Trace Event format, which Perfetto's UI opens.
 *
 * Code takes no time on the simulated clock, and a viewer cannot show a slice of no length. So the steps of
 * one millisecond are laid side by side within it. */
#include "loopsim/view.h"
#include "report/json.h"

enum { NS_PER_MS = 1000000, NS_PER_US = 1000, WIDEST_STEP_NS = 50000, PROCESS = 1 };
typedef enum Track { TRACK_PHASES = 1, TRACK_CALLBACKS, TRACK_TIME } Track;

typedef struct Writer {
    FILE *to;
    const LsRun *run;
    int64_t *starts; /* in nanoseconds, of each step and of the end */
    const char *separator;
} Writer;

static int64_t *lay_out(const LsRun *run) {
    int64_t *starts = new_zeroed((run->step_count + 1) * sizeof *starts);
    for (size_t first = 0, end = 0; first < run->step_count; first = end) {
        while (end < run->step_count && run->steps[end].time_ms == run->steps[first].time_ms) end++;
        int64_t width = LESSER(NS_PER_MS / (int64_t)(end - first + 1), WIDEST_STEP_NS);
        for (size_t i = first; i <= end; i++)
            starts[i] = run->steps[first].time_ms * NS_PER_MS + (int64_t)(i - first) * width;
    }
    return starts;
}

static void put_time(json_object *event, const char *key, int64_t ns) {
    char digits[32];
    snprintf(digits, sizeof digits, "%lld.%03d", (long long)(ns / NS_PER_US), (int)(ns % NS_PER_US));
    json_object_object_add(event, key, json_object_new_double_s((double)ns / NS_PER_US, digits));
}

static json_object *new_event(const char *type, Track track, LsText name, int64_t start) {
    json_object *event = json_object_new_object();
    put_string(event, "ph", type);
    put_text(event, "name", name);
    put_number(event, "pid", PROCESS);
    put_number(event, "tid", track);
    put_time(event, "ts", start);
    return event;
}

static json_object *arguments_of(json_object *event) {
    json_object *arguments = json_object_new_object();
    json_object_object_add(event, "args", arguments);
    return arguments;
}

static void write_event(Writer *writer, json_object *event) {
    fprintf(writer->to, "%s%s", writer->separator, json_text(event));
    writer->separator = ",\n";
    json_object_put(event);
}

static void write_name(Writer *writer, const char *of, Track track, const char *name) {
    json_object *event = new_event("M", track, text_of(of), 0);
    put_string(arguments_of(event), "name", name);
    write_event(writer, event);
}

/* From step `first` up to step `end`. It frees the name. */
static void write_slice(Writer *writer, Track track, char *name, size_t first, size_t end) {
    const LsStep *step = &writer->run->steps[first];
    json_object *event = new_event("X", track, text_of(name), writer->starts[first]),
                *details = arguments_of(event);
    put_time(event, "dur", writer->starts[end] - writer->starts[first]);
    put_number(details, "clock_ms", step->time_ms);
    put_number(details, "turn", step->turn);
    if (track != TRACK_PHASES && step->site.file) {
        put_string(details, "file", step->site.file);
        put_number(details, "line", step->site.line);
    }
    write_event(writer, event);
    free(name);
}

static void write_arrow(Writer *writer, size_t to) {
    for (int is_head = 0; is_head <= 1; is_head++) {
        size_t step = is_head ? to : (size_t)writer->run->steps[to].scheduled_by;
        /* Each end belongs to the slice that it lies in. */
        int64_t middle = (writer->starts[step] + writer->starts[step + 1]) / 2;
        json_object *event = new_event(is_head ? "f" : "s", TRACK_CALLBACKS, text_of("schedules"), middle);
        put_string(event, "cat", "loopsim");
        put_number(event, "id", (int64_t)to);
        if (is_head) put_string(event, "bp", "e");
        write_event(writer, event);
    }
}

static bool is_in_same_phase(const LsStep *a, const LsStep *b) {
    return a->turn == b->turn && a->phase == b->phase;
}

static bool is_part_of(const LsStep *callback, const LsStep *step) {
    bool is_its_doing = step->kind == LS_STEP_OUTPUT || step->kind == LS_STEP_ERROR_OUTPUT ||
                        step->kind == LS_STEP_THROW || step->kind == LS_STEP_BUSY ||
                        step->kind == LS_STEP_EFFECT || (step->kind == LS_STEP_STALL && step->site.file);
    return is_its_doing && is_in_same_phase(callback, step);
}

static size_t end_of(const LsRun *run, size_t first, bool (*goes_on)(const LsStep *, const LsStep *)) {
    size_t end = first + 1;
    while (end < run->step_count && goes_on(&run->steps[first], &run->steps[end])) end++;
    return end;
}

static void write_step(Writer *writer, size_t index) {
    const LsRun *run = writer->run;
    const LsStep *step = &run->steps[index];
    if (!index || !is_in_same_phase(step - 1, step))
        write_slice(writer, TRACK_PHASES, new_text("%s", ls_phase_name(step->phase)), index,
                    end_of(run, index, is_in_same_phase));
    if (step->kind == LS_STEP_CALLBACK) {
        char *name = new_text("%s%s%s", step->what, *step->name ? " " : "", step->name);
        write_slice(writer, TRACK_CALLBACKS, name, index, end_of(run, index, is_part_of));
        if (step->scheduled_by != LS_NO_STEP && step->queue != LS_QUEUE_PROCESS) write_arrow(writer, index);
    } else if (step->text.size) {
        LsText text = {step->text.bytes, step->text.size - (step->text.bytes[step->text.size - 1] == '\n')};
        json_object *event = new_event("i", TRACK_CALLBACKS, text, writer->starts[index]);
        put_string(event, "cat", ls_step_kind_name(step->kind));
        put_string(event, "s", "t");
        write_event(writer, event);
    } else {
        char *name = new_text("%s%s%s", ls_step_kind_name(step->kind), *step->what ? ": " : "", step->what);
        write_slice(writer, TRACK_TIME, name, index, index + 1);
    }
}

void ls_write_perfetto(FILE *to, const LsRun *run, const char *name) {
    Writer writer = {to, run, lay_out(run), ""};
    fputs("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n", to);
    write_name(&writer, "process_name", TRACK_PHASES, name);
    write_name(&writer, "thread_name", TRACK_PHASES, "phases");
    write_name(&writer, "thread_name", TRACK_CALLBACKS, "callbacks");
    write_name(&writer, "thread_name", TRACK_TIME, "time, lag and the pool");
    for (size_t i = 0; i < run->step_count; i++) write_step(&writer, i);
    fputs("\n]}\n", to);
    free(writer.starts);
}
