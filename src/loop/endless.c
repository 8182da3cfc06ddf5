#include "loop/endless.h"

#include "loop/sim.h"
#include "program/program.h"

/* A state is noted each time that the count of callbacks doubles, and watched for over the next
 * 1/WATCH_SHARE of it. So every cycle is found in the end, and long programs pay little. */
enum { FIRST_LOOK = 64, WATCH_SHARE = 16, MOST_WAITING_TO_WATCH = 64, CALLBACKS_PER_SLEEP = 100 };

void endless_init(Sim *sim) {
    sim->endless.next_look = LESSER(FIRST_LOOK, (uint64_t)sim->program->max_callbacks + 1);
}

static const char *in_words(Sim *sim, const Label *label) {
    const char *named = *label->name ? sim_text(sim, "%s (%s)", label->what, label->name) : label->what;
    if (!label->site.file) return sim_text(sim, "the %s", named);
    return sim_text(sim, "the %s at %s:%d", named, label->site.file, label->site.line);
}

static const Task *first_timer(const Sim *sim) {
    const TimerLists *lists = &sim->loop.timers.lists;
    for (uint32_t i = 0; i < lists->count; i++)
        LIST_EACH (link, &lists->heap[i]->timers)
            if (OWNER(link, Timer, link)->referenced) return &OWNER(link, Timer, link)->task;
    return nullptr;
}

static const Task *first_immediate(const Sim *sim) {
    const Immediates *immediates = &sim->loop.immediates;
    const Link *list = list_empty(&immediates->batch) ? &immediates->queue : &immediates->batch;
    return list_empty(list) ? nullptr : &OWNER(list->next, Immediate, link)->task;
}

/* Something that waits for the loop to come round, and so keeps it alive. */
static bool find_waiting(Sim *sim, Label *label) {
    const Task *task = first_timer(sim);
    if (!task) task = first_immediate(sim);
    if (!task && pool_next_job(sim)) task = &pool_next_job(sim)->task;
    if (task) {
        *label = task_label(sim, task);
        return true;
    }
    for (PartName name = 0; name < PART_COUNT; name++) {
        const Part *part = sim->kernel.parts[name];
        if (part && part->describe_alive && part->describe_alive(sim, part, label)) return true;
    }
    return false;
}

static const char *starved(Sim *sim, const Task *running) {
    Label label = {};
    if (running->queue == LS_QUEUE_PROMISE && sim->loop.ticks.count)
        label = task_label(sim, task_queue_at(&sim->loop.ticks, 0));
    else if (running->queue == LS_QUEUE_TICK && sim->front->count_microtasks(sim))
        return "promise jobs never run";
    else if (!find_waiting(sim, &label))
        return "the loop never gets to turn";
    return sim_text(sim, "%s never runs", in_words(sim, &label));
}

[[noreturn]] static void diagnose(Sim *sim, const char *verdict, const Task *running) {
    const Loop *loop = &sim->loop;
    Label label = {};
    if (running && loop->draining && loop->turn == sim->endless.noted_turn) {
        label = task_label(sim, running);
        sim_limit(sim, label.site, "%s: %s keeps the %s queue from emptying, so %s", verdict,
                  in_words(sim, &label), running->queue == LS_QUEUE_TICK ? "tick" : "promise",
                  starved(sim, running));
    }
    if (loop->timers.chosen) running = &loop->timers.chosen->task;
    if (running && (!loop->draining || loop->timers.chosen))
        label = task_label(sim, running);
    else if (!find_waiting(sim, &label))
        sim_limit(sim, (LsSite){}, "%s", verdict);
    sim_limit(sim, label.site, "%s: %s keeps the loop alive", verdict, in_words(sim, &label));
}

void endless_asleep(Sim *sim) {
    diagnose(sim, "the program never ends, asleep in poll with nothing to come", nullptr);
}

void endless_count_sleep(Sim *sim) {
    /* A script's cycles cannot be seen, and an interval that nobody clears should not take long. */
    uint64_t most = (uint64_t)sim->program->max_callbacks / CALLBACKS_PER_SLEEP;
    if (++sim->endless.sleeps > most && !sim->front->digest)
        diagnose(sim,
                 sim_text(sim, "the program has not ended after %llu sleeps in poll (see --max-callbacks)",
                          (unsigned long long)most),
                 nullptr);
}

/* The count of spins only matters to what waits for the clock. */
static uint64_t state_before(Sim *sim, const Task *task) {
    Digest *digest = &sim->driver->digest;
    bool waits_for_clock =
        sim->loop.timers.active || sim->kernel.pool.count || !list_empty(&sim->kernel.alarms);
    digest_begin(digest, sim->clock.now);
    task_digest(sim, task, digest);
    sim_digest(sim, digest, waits_for_clock ? NEEDS_SPIN_COUNT : 0, READ_NONE);
    return digest_end(digest);
}

static bool can_watch(Sim *sim) {
    const Loop *loop = &sim->loop;
    return sim->front->digest && loop->timers.active + loop->immediates.count + loop->ticks.count +
                                         sim->kernel.pool.count + sim->front->count_microtasks(sim) <=
                                     MOST_WAITING_TO_WATCH;
}

void endless_look(Sim *sim, const Task *task) {
    Endless *endless = &sim->endless;
    uint64_t count = sim->callbacks, most = (uint64_t)sim->program->max_callbacks;
    if (count > most)
        diagnose(sim,
                 sim_text(sim, "the program has not ended after %llu callbacks (see --max-callbacks)",
                          (unsigned long long)most),
                 task);
    bool watching = can_watch(sim);
    if (count > endless->watch_until) {
        endless->watch_until = count + count / WATCH_SHARE;
        endless->noted_state = watching ? state_before(sim, task) : 0;
        endless->noted_choices = sim->choices;
        endless->noted_turn = sim->loop.turn;
    } else if (watching && sim->last_deviation <= endless->noted_choices &&
               state_before(sim, task) == endless->noted_state) {
        diagnose(sim, "the program never ends", task);
    }
    endless->next_look = watching && count < endless->watch_until ? count + 1 : LESSER(count * 2, most + 1);
}
