#include "view/film.h"

#include "search/token.h"
#include "view/captions.h"

Line camera_line(Camera *camera, Place place) {
    LsSite site = place.caller.file ? place.caller : place.site;
    if (!site.file || strstr(site.file, "node_modules/")) return (Line){};
    return (Line){word_of(camera->words, text_of(site.file)), site.line};
}

Line camera_origin(Camera *camera, Sim *sim, const Task *task) {
    Line line = camera_line(camera, camera->recorder.origins.items[task->serial].place);
    return line.number ? line : camera_line(camera, (Place){.site = task_label(sim, task).site});
}

Word camera_label(Camera *camera, const Label *label) {
    /* A trace's short words do not read well in a sentence. */
    static const char *const LONGER[][2] = {{"main", "main script"},
                                            {"then", "then callback"},
                                            {"await", "code after await"},
                                            {"tick", "nextTick callback"},
                                            {"promise", "promise job"},
                                            {"promise passes its result on", "job that passes a result on"},
                                            {"promise adopts a thenable", "job that follows a promise"}};
    const char *what = label->what;
    if (!strcmp(what, "microtask") && !strcmp(label->name, "topLevel"))
        return word_of(camera->words, text_of(TOP_LEVEL));
    for (size_t i = 0; i < COUNT_OF(LONGER); i++)
        if (!strcmp(label->what, LONGER[i][0])) what = LONGER[i][1];
    return word_format(camera->words, *label->name ? "%s (%s)" : "%s%s", what, label->name);
}

/* ---- Frames ---- */

/* No event ends a callback. What runs after one with no task of its own is a listener on `process`. */
static int32_t running_callback(const Film *film, const Sim *sim) {
    if (film->callback == NO_FRAME || film->callback_threw) return NO_FRAME;
    const Loop *loop = &sim->loop;
    const Frame *last = &film->frames.items[film->callback];
    bool is_over = last->phase != loop->phase || last->turn != loop->turn ||
                   film->callback_step != loop->step ||
                   (loop->draining == DRAIN_REJECTIONS && last->queue != LS_QUEUE_PROCESS);
    return is_over ? NO_FRAME : film->callback;
}

/* It takes after the running callback. */
static Frame new_frame(const Film *film, const Sim *sim, int kind) {
    int32_t callback = running_callback(film, sim);
    Frame frame = callback == NO_FRAME ? (Frame){.cause = NO_FRAME} : film->frames.items[callback];
    return (Frame){.kind = kind,
                   .time = sim->clock.now,
                   .turn = sim->loop.turn,
                   .phase = sim->loop.phase,
                   .queue = frame.queue,
                   .label = frame.label,
                   .origin = frame.origin,
                   .callback = callback,
                   .cause = frame.cause};
}

static void name_after(Camera *camera, Sim *sim, const Task *task, Frame *frame) {
    Label label = task_label(sim, task);
    frame->queue = task->queue;
    frame->label = camera_label(camera, &label);
    frame->origin = task->queue == LS_QUEUE_PROCESS ? (Line){} : camera_origin(camera, sim, task);
    frame->cause = task->queue == LS_QUEUE_PROCESS ? NO_FRAME : camera->film.causes.items[task->serial];
    if (frame->kind == LS_STEP_CALLBACK) frame->running = camera_line(camera, (Place){.site = label.site});
}

static void leave_callback(Frame *frame) {
    frame->label = 0;
    frame->queue = LS_QUEUE_PROCESS;
    frame->origin = (Line){};
    frame->callback = frame->cause = NO_FRAME;
}

static void add_frame(Camera *camera, Sim *sim, const Event *event, Frame frame) {
    Film *film = &camera->film;
    frame.caption = caption_of(camera, sim, event, &frame);
    waiting_look_at_sockets(camera, sim);
    film->callback_threw |= frame.kind == LS_STEP_THROW;
    if (frame.kind == LS_STEP_CALLBACK) {
        frame.callback = film->callback = (int32_t)film->frames.count;
        film->callback_step = sim->loop.step;
        film->callback_threw = false;
    }
    VEC_PUSH(&film->frames, frame);
}

static void film_step(Camera *camera, Sim *sim, const Event *event, const LsStep *step) {
    Film *film = &camera->film;
    bool lengthens = step->time_ms < sim->clock.now && film->frames.count &&
                     VEC_LAST(&film->frames).kind == (int)step->kind;
    if (lengthens) {
        VEC_LAST(&film->frames).duration += event->duration;
        return;
    }
    Frame frame = new_frame(film, sim, (int)step->kind);
    frame.duration = event->duration;
    frame.text = word_of(camera->words, step->text);
    frame.printed = step->kind == LS_STEP_OUTPUT ? (uint32_t)step->text.size : 0;
    if (!event->task) frame.running = camera_line(camera, (Place){step->site, step->caller});
    bool is_the_loops_own = event->duration && step->kind != LS_STEP_BUSY && !frame.running.number;
    if (event->task || is_the_loops_own || step->kind == LS_STEP_END) leave_callback(&frame);
    if (event->task) name_after(camera, sim, event->task, &frame);
    add_frame(camera, sim, event, frame);
}

/* Is the task now where it will wait? */
static bool is_queued_by(const Event *event) {
    LsQueue queue = event->task->queue;
    if (event->kind == EVENT_SCHEDULED)
        return queue == LS_QUEUE_TICK || queue == LS_QUEUE_PROMISE || queue == LS_QUEUE_IMMEDIATE;
    return event->kind == EVENT_ARMED || (event->kind == EVENT_SUBMITTED && event->job->trip == 1);
}

/* What Node schedules for itself gets no frame: the user has no line to see it in. */
static void film_scheduling(Camera *camera, Sim *sim, const Event *event) {
    Film *film = &camera->film;
    bool cancels = event->kind == EVENT_CANCELLED;
    if (!cancels && !is_queued_by(event)) return;
    Line line = camera_line(camera, sim->front->where(sim));
    if (!line.number) return;
    Frame frame = new_frame(film, sim, cancels ? FRAME_CANCEL : FRAME_SCHEDULE);
    if (!cancels) film->causes.items[event->task->serial] = (int32_t)film->frames.count;
    name_after(camera, sim, event->task, &frame);
    /* A promise job's line is that of its `then`, whichever line settled the promise. */
    if (event->task->queue != LS_QUEUE_PROMISE) frame.running = line;
    if (!cancels) frame.cause = NO_FRAME;
    if (!cancels && frame.running.number) frame.origin = (Line){};
    add_frame(camera, sim, event, frame);
}

static void see(void *context, Sim *sim, const Event *event, const LsStep *step) {
    Camera *camera = context;
    Film *film = &camera->film;
    film->is_cut |= film->frames.count + 1 >= camera->most_frames && !(step && step->kind == LS_STEP_END);
    if (film->is_cut && !(step && step->kind == LS_STEP_END)) return;
    if (event->kind == EVENT_SCHEDULED)
        while (film->causes.count <= event->task->serial)
            VEC_PUSH(&film->causes, (int32_t)film->frames.count - 1);
    waiting_follow(camera, sim, event);
    if (step)
        film_step(camera, sim, event, step);
    else if (event->task)
        film_scheduling(camera, sim, event);
}

/* ---- The camera ---- */

#define COPY_ITEMS(vec)                                                                                      \
    ((vec)->capacity = (vec)->count,                                                                         \
     (vec)->items = (vec)->count ? new_copy((vec)->items, (vec)->count * sizeof *(vec)->items) : nullptr)

static Film film_copy(Film film) {
    COPY_ITEMS(&film.frames);
    COPY_ITEMS(&film.moves);
    COPY_ITEMS(&film.causes);
    COPY_ITEMS(&film.sockets);
    return film;
}

void film_free(Film *film) {
    free(film->frames.items);
    free(film->moves.items);
    free(film->causes.items);
    free(film->sockets.items);
}

void camera_init(Camera *camera, const LsProgram *program, Words *words, size_t most_frames) {
    *camera =
        (Camera){.program = program, .words = words, .film.callback = NO_FRAME, .most_frames = most_frames};
    recorder_init_watched(&camera->recorder, program, (Onlooker){see, camera});
    camera->opening = camera->film;
}

Film camera_shoot(Camera *camera, const char *token) {
    Answers answers = {};
    char *error;
    if (!token_read(camera->program, token, &answers, &error)) abort();
    camera->film = film_copy(camera->opening);
    recorder_run(&camera->recorder, &answers);
    free(answers.items);
    return camera->film;
}

void camera_free(Camera *camera) {
    recorder_free(&camera->recorder);
    film_free(&camera->opening);
}
