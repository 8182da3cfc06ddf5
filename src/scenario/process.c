/* The process object: its events, errors that nothing catches, and the ways in which it ends. */
#include <stdio.h>

#include "base/text.h"
#include "scenario/channel.h"

enum { EXIT_UNCAUGHT = 1, EXIT_HANDLER_THREW = 7 };

static Process *process_of(const Sim *sim) {
    return &interpreter_of(sim)->process;
}

static bool has_listener(const Sim *sim, EventName event) {
    return process_of(sim)->listeners[event].count > 0;
}

static bool emit(Sim *sim, EventName event) {
    return listeners_emit(sim, &process_of(sim)->listeners[event]);
}

Flow run_listener(Sim *sim, const Statement *statement) {
    EventName event = statement->event;
    listeners_add(sim,
                  event <= ON_EXIT ? &process_of(sim)->listeners[event]
                                   : channel_listeners(top_frame(sim)->channel, event),
                  callback_new(sim, statement));
    return FLOW_ON;
}

/* ---- Ending ---- */

/* False if a listener threw. */
static bool emit_exit_once(Sim *sim) {
    Process *process = process_of(sim);
    if (process->is_exiting) return true;
    process->is_exiting = true;
    return emit(sim, ON_EXIT);
}

static void set_exit_code(Sim *sim, int code) {
    process_of(sim)->exit_code = code;
    process_of(sim)->has_exit_code = true;
}

Flow run_exit(Sim *sim, const Statement *statement) {
    int code = (int)statement->number;
    set_exit_code(sim, code);
    if (!emit_exit_once(sim)) return FLOW_THROWN;
    if (code) sim_fail(sim, site_of_line(sim, statement->line), sim_text(sim, "exit code %d", code));
    sim_exit(sim, code);
}

static bool run_event(Sim *sim, void *data) {
    EventName event = *(const EventName *)data;
    return event == ON_EXIT ? emit_exit_once(sim) : emit(sim, event);
}

static void describe_event(Sim *sim, const void *data, Label *label) {
    EventName event = *(const EventName *)data;
    snprintf(label->what, sizeof label->what, "%s", event_name(event));
    if (has_listener(sim, event))
        label->site = site_of_line(sim, process_of(sim)->listeners[event].items[0]->statement->line);
}

static void digest_event(Sim *sim, const void *data, Digest *digest) {
    digest_add(digest, *(const EventName *)data);
}

/* So that a trace shows the listeners as a callback of their own. */
static Task event_task(Sim *sim, EventName event) {
    static const EventName NAMES[] = {ON_UNCAUGHT, ON_REJECTION, ON_BEFORE_EXIT, ON_EXIT};
    static const TaskType EVENT = {.run = run_event, .describe = describe_event, .digest = digest_event};
    return task_new(sim, LS_QUEUE_PROCESS, &EVENT, (void *)&NAMES[event]);
}

static bool call_listeners(Sim *sim, EventName event) {
    Task task = event_task(sim, event);
    return task_call(sim, &task);
}

void process_before_exit(Sim *sim) {
    if (!has_listener(sim, ON_BEFORE_EXIT)) {
        drain(sim);
        return;
    }
    Task task = event_task(sim, ON_BEFORE_EXIT);
    loop_enter(sim, &task);
}

void process_end(Sim *sim) {
    if (!has_listener(sim, ON_EXIT) || call_listeners(sim, ON_EXIT)) {
        process_of(sim)->is_exiting = true;
        drain_after_exit(sim);
    } else {
        process_uncaught(sim);
    }
    sim_exit(sim, process_of(sim)->exit_code);
}

/* ---- Errors ---- */

static void print_error(Sim *sim, const char *kind, Error error) {
    char *text = sim_text(sim, "%s:%d: %s: %s\n", sim->program->source.name, error.line, kind, error.message);
    output_write(sim, STREAM_ERR, text, strlen(text));
    sim_free(sim, text);
}

static void report(Sim *sim) {
    Error error = interpreter_of(sim)->thrown;
    print_error(sim, "Error", error);
    sim_fail(sim, site_of_line(sim, error.line), sim_text(sim, "Error: %s", error.message));
}

static void trace_throw(Sim *sim) {
    Error error = interpreter_of(sim)->thrown;
    char text[LABEL_SIZE * 4];
    snprintf(text, sizeof text, "Error: %s", error.message);
    interpreter_of(sim)->traced_line = error.line;
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_THROW, .text = text_of(text));
    interpreter_of(sim)->traced_line = 0;
}

void process_uncaught(Sim *sim) {
    Process *process = process_of(sim);
    if (sim_is_traced(sim)) trace_throw(sim);
    if (has_listener(sim, ON_UNCAUGHT)) {
        if (call_listeners(sim, ON_UNCAUGHT)) return;
        report(sim);
        sim_exit(sim, EXIT_HANDLER_THREW);
    }
    report(sim);
    process->is_dying = true;
    if (!process->is_exiting || !process->has_exit_code) set_exit_code(sim, EXIT_UNCAUGHT);
    if (!process->is_exiting && has_listener(sim, ON_EXIT)) call_listeners(sim, ON_EXIT);
    sim_exit(sim, process->exit_code);
}

void process_reject(Sim *sim) {
    Rejection *rejection = sim_alloc(sim, sizeof *rejection);
    sim->loop.has_no_jobs = false;
    rejection->error = interpreter_of(sim)->thrown;
    list_append(&process_of(sim)->rejections, &rejection->link);
}

static Error take_rejection(Sim *sim) {
    Rejection *rejection = OWNER(list_shift(&process_of(sim)->rejections), Rejection, link);
    Error error = rejection->error;
    sim_free(sim, rejection);
    process_of(sim)->rejections_to_report--;
    return error;
}

/* False if a listener threw. */
static bool report_rejection(Sim *sim, Error error) {
    if (has_listener(sim, ON_REJECTION)) return call_listeners(sim, ON_REJECTION);
    if (sim->node->before_node_11) {
        print_error(sim, "UnhandledPromiseRejectionWarning: Error", error);
    } else {
        throw_error(sim, error);
        loop_uncaught(sim);
    }
    return true;
}

Reported process_report_rejections(Sim *sim) {
    Process *process = process_of(sim);
    sim->loop.has_no_jobs = list_empty(&process->rejections);
    if (sim->loop.has_no_jobs) return REPORTED_NOTHING;
    LIST_EACH (link, &process->rejections) process->rejections_to_report++;
    bool returned = true;
    while (returned && process->rejections_to_report) returned = report_rejection(sim, take_rejection(sim));
    while (sim->node->drops_rejections && process->rejections_to_report) take_rejection(sim);
    process->rejections_to_report = 0;
    return returned ? REPORTED_SOME : REPORT_THREW;
}

void process_digest(Sim *sim, Digest *digest) {
    const Process *process = process_of(sim);
    digest_add(digest, (uint64_t)process->rejections_to_report << 32 | (uint64_t)process->exit_code << 3 |
                           process->has_exit_code << 2 | process->is_exiting << 1 | process->is_dying);
    for (size_t i = 0; i < COUNT_OF(process->listeners); i++)
        listeners_digest(sim, &process->listeners[i], digest);
    LIST_EACH (link, &process->rejections) error_digest(OWNER(link, Rejection, link)->error, digest);
    digest_add(digest, 0);
}
