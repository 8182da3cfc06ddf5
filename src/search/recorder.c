#include "search/recorder.h"

#include "base/text.h"

enum { RECENT_STRINGS = 1024 };

static const char *keep(Strings *strings, LsText text) {
    if (!text.size) return "";
    char **recent = &strings->recent[hash_bytes(0, text.bytes, text.size) % RECENT_STRINGS];
    if (!*recent || !text_equal(text_of(*recent), text))
        VEC_PUSH(&strings->all, *recent = new_copy(text.bytes, text.size));
    return *recent;
}

/* A front end may keep its file names in the arena, which the next run overwrites. */
static LsSite keep_site(Recorder *recorder, LsSite site) {
    return (LsSite){site.file ? keep(&recorder->strings, text_of(site.file)) : nullptr, site.line};
}

static Place running_place(Recorder *recorder, Sim *sim) {
    Place place = sim->front->where(sim);
    return (Place){keep_site(recorder, place.site), keep_site(recorder, place.caller)};
}

static bool is_users_own(LsSite site) {
    return site.file && !strstr(site.file, "node_modules/");
}

static void note_origin(Recorder *recorder, Sim *sim, const Task *task) {
    Origin origin = {running_place(recorder, sim), recorder->running_step};
    Place *place = &origin.place;
    /* Node's own steps have no line, and a package's may have none of the user's on the stack. They inherit
     * the one that led to them. */
    if (!is_users_own(place->site) && !place->caller.file && origin.step != LS_NO_STEP &&
        task->queue != LS_QUEUE_PROCESS) {
        const LsStep *parent = &recorder->steps.items[origin.step];
        if (parent->caller.file || is_users_own(parent->site) || !place->site.file)
            place->caller = parent->caller.file ? parent->caller : parent->site;
    }
    while (recorder->origins.count <= task->serial) VEC_PUSH(&recorder->origins, origin);
    recorder->origins.items[task->serial] = origin;
}

static void name_after_task(Recorder *recorder, Sim *sim, const Task *task, LsStep *step) {
    Label label = task_label(sim, task);
    Origin origin = task->serial < recorder->origins.count ? recorder->origins.items[task->serial]
                                                           : (Origin){.step = LS_NO_STEP};
    step->queue = task->queue;
    step->task = task->serial;
    step->what = keep(&recorder->strings, text_of(label.what));
    step->name = keep(&recorder->strings, text_of(label.name));
    step->site = origin.place.site.file ? origin.place.site : keep_site(recorder, label.site);
    if (!is_users_own(step->site)) step->caller = origin.place.caller;
    step->scheduled_by = origin.step;
}

static uint32_t length_of(const Link *list) {
    uint32_t length = 0;
    LIST_EACH (link, list) length++;
    return length;
}

static void count_waiting(Sim *sim, uint32_t *waiting) {
    const Timer *running = sim->loop.step == STEP_IN_TIMER ? sim->loop.timers.chosen : nullptr;
    waiting[LS_QUEUE_TICK] = sim->loop.ticks.count;
    waiting[LS_QUEUE_PROMISE] = sim->front->count_microtasks(sim);
    waiting[LS_QUEUE_TIMER] =
        sim->loop.timers.active - (running && running->active && !list_linked(&running->link));
    waiting[LS_QUEUE_POOL] = sim->kernel.pool.count;
    waiting[LS_QUEUE_SOCKET] = sim->kernel.keeping_alive;
    waiting[LS_QUEUE_IMMEDIATE] = sim->loop.immediates.count;
    waiting[LS_QUEUE_CLOSE] = length_of(&sim->kernel.closing) + length_of(&sim->kernel.closing_batch);
}

/* Time passes a millisecond at a time, but reads better as one step. */
static bool extends_last_step(Recorder *recorder, const Sim *sim, const Event *event) {
    LsStep *last = recorder->steps.count ? &VEC_LAST(&recorder->steps) : nullptr;
    if (!last || last->kind != event->step || !event->duration ||
        last->time_ms + last->duration_ms != sim->clock.now)
        return false;
    bool same_place = last->turn == sim->loop.turn && last->phase == sim->loop.phase &&
                      recorder->last_serial == sim->last_serial;
    if (!same_place && event->step != LS_STEP_LATE) return false;
    if (last->task != (event->task ? event->task->serial : 0)) return false;
    last->duration_ms += event->duration;
    return true;
}

static void add_step(Recorder *recorder, Sim *sim, const Event *event, LsStepKind kind) {
    if (extends_last_step(recorder, sim, event)) return;
    if (recorder->steps.count >= MOST_STEPS && kind != LS_STEP_END) {
        recorder->overflowed = true;
        return;
    }
    LsStep step = {.kind = kind,
                   .time_ms = sim->clock.now,
                   .duration_ms = event->duration,
                   .turn = sim->loop.turn,
                   .phase = sim->loop.phase,
                   .what = "",
                   .name = "",
                   .scheduled_by = LS_NO_STEP,
                   .text = {keep(&recorder->strings, event->text), event->text.size},
                   .trip = event->job ? event->job->trip : 0};
    if (event->task) {
        name_after_task(recorder, sim, event->task, &step);
    } else if (event->site.file) {
        step.site = keep_site(recorder, event->site);
    } else if (kind != LS_STEP_END) {
        Place place = running_place(recorder, sim);
        step.site = place.site;
        step.caller = place.caller;
    }
    count_waiting(sim, step.waiting);
    if (kind == LS_STEP_CALLBACK) recorder->running_step = (int64_t)recorder->steps.count;
    recorder->last_serial = sim->last_serial;
    VEC_PUSH(&recorder->steps, step);
}

static void observe(void *observer, Sim *sim, const Event *event) {
    Recorder *recorder = observer;
    size_t steps_before = recorder->steps.count;
    if (event->kind == EVENT_SCHEDULED)
        note_origin(recorder, sim, event->task);
    else if (event->kind == EVENT_STEP)
        add_step(recorder, sim, event, event->step);
    else if (event->kind == EVENT_EFFECT && event->job != sim->kernel.pool.collecting)
        add_step(recorder, sim, event, LS_STEP_EFFECT);
    if (!recorder->onlooker.see) return;
    bool is_step =
        recorder->steps.count > steps_before || (event->kind == EVENT_STEP && !recorder->overflowed);
    recorder->onlooker.see(recorder->onlooker.context, sim, event,
                           is_step ? &VEC_LAST(&recorder->steps) : nullptr);
}

void recorder_init(Recorder *recorder, const LsProgram *program) {
    recorder_init_watched(recorder, program, (Onlooker){});
}

void recorder_init_watched(Recorder *recorder, const LsProgram *program, Onlooker onlooker) {
    *recorder = (Recorder){.running_step = LS_NO_STEP,
                           .onlooker = onlooker,
                           .strings.recent = new_zeroed(RECENT_STRINGS * sizeof(char *))};
    Driver driver = {
        .answer = replay_answer, .strategy = &recorder->replay, .observe = observe, .observer = recorder};
    recorder->machine = machine_start(program, driver, false);
    machine_save(recorder->machine, &recorder->first_choice);
    recorder->first_step_count = recorder->steps.count;
    recorder->first_running_step = recorder->running_step;
    if (recorder->steps.count) recorder->last_first_step = VEC_LAST(&recorder->steps);
}

Sim *recorder_run(Recorder *recorder, const Answers *answers) {
    machine_restore(recorder->machine, &recorder->first_choice);
    recorder->steps.count = recorder->first_step_count;
    if (recorder->steps.count) VEC_LAST(&recorder->steps) = recorder->last_first_step;
    recorder->running_step = recorder->first_running_step;
    recorder->last_serial = 0;
    recorder->replay = replay_of(answers, 0);
    machine_resume(recorder->machine, TO_THE_END);
    return machine_sim(recorder->machine);
}

void recorder_free(Recorder *recorder) {
    machine_free(recorder->machine);
    snapshot_free(&recorder->first_choice);
    VEC_EACH (string, &recorder->strings.all) free(*string);
    free(recorder->strings.all.items);
    free(recorder->strings.recent);
    free(recorder->steps.items);
    free(recorder->origins.items);
}
