#include "loop/immediates.h"

#include <stdio.h>

#include "loop/sim.h"

#define IMMEDIATE_OF(in_list) OWNER(in_list, Immediate, link)

void immediates_init(Sim *sim) {
    list_init(&sim->loop.immediates.queue);
    list_init(&sim->loop.immediates.batch);
}

void immediate_set(Sim *sim, Immediate *immediate, Task task, bool referenced) {
    Immediates *immediates = &sim->loop.immediates;
    *immediate = (Immediate){.task = task, .referenced = referenced};
    list_append(&immediates->queue, &immediate->link);
    immediates->count++;
    immediates->referenced += referenced;
    task_retain(sim, &task);
}

void immediate_reference(Sim *sim, Immediate *immediate, bool referenced) {
    if (!list_linked(&immediate->link) || immediate->referenced == referenced) return;
    immediate->referenced = referenced;
    sim->loop.immediates.referenced += referenced ? 1 : -1;
}

/* The caller releases the task. */
static Task take(Sim *sim, Immediate *immediate) {
    immediate_reference(sim, immediate, false);
    list_remove(&immediate->link);
    sim->loop.immediates.count--;
    return immediate->task;
}

void immediate_clear(Sim *sim, Immediate *immediate) {
    if (!list_linked(&immediate->link)) return;
    Task task = take(sim, immediate);
    SIM_EMIT(sim, .kind = EVENT_CANCELLED, .task = &task);
    task_release(sim, &task);
}

static bool run_empty(Sim *sim, void *data) {
    sim_free(sim, data);
    return true;
}

static void describe_empty(Sim *sim, const void *data, Label *label) {
    snprintf(label->name, sizeof label->name, "Node's own, after a handled throw");
}

static void digest_empty(Sim *sim, const void *data, Digest *digest) {
    digest_add(digest, UINT64_MAX);
}

void immediate_set_empty(Sim *sim) {
    static const TaskType EMPTY = {.run = run_empty, .describe = describe_empty, .digest = digest_empty};
    Immediate *immediate = sim_alloc(sim, sizeof *immediate);
    immediate_set(sim, immediate, task_new(sim, LS_QUEUE_IMMEDIATE, &EMPTY, immediate), true);
}

/* False if a throw cut it short. */
static bool run_batch(Sim *sim) {
    Immediates *immediates = &sim->loop.immediates;
    /* So after a throw in the last one of a batch, those that it set run in this same phase. */
    if (list_empty(&immediates->batch)) list_move(&immediates->batch, &immediates->queue);
    for (bool ran = false; !list_empty(&immediates->batch); ran = true) {
        sim->loop.step = STEP_BEFORE_IMMEDIATE;
        if (ran && !sim->node->before_node_11 && !drain_or_throw(sim)) return false;
        if (list_empty(&immediates->batch)) break;
        sim->loop.step = STEP_IN_IMMEDIATE;
        Task task = take(sim, IMMEDIATE_OF(immediates->batch.next));
        bool returned = task_call(sim, &task);
        task_release(sim, &task);
        if (!returned) return false;
    }
    return true;
}

void check_phase(Sim *sim) {
    Loop *loop = &sim->loop;
    loop_begin_phase(sim, LS_PHASE_CHECK);
    if (sim->node->drains_every_check || (sim->node->drains_first_check && loop->turn == 1)) drain(sim);
    if (!loop->immediates.count) return;
    while (!run_batch(sim)) {
        loop_uncaught(sim);
        if (sim->node->before_node_11 && list_empty(&loop->immediates.batch)) return;
    }
    loop->step = STEP_LAST_DRAIN;
    drain(sim);
}

static void digest_list(Sim *sim, const Link *list, Digest *digest) {
    LIST_EACH (link, list) {
        digest_add(digest, 1 + IMMEDIATE_OF(link)->referenced);
        task_digest(sim, &IMMEDIATE_OF(link)->task, digest);
    }
    digest_add(digest, 0);
}

void immediates_digest(Sim *sim, Digest *digest) {
    digest_list(sim, &sim->loop.immediates.batch, digest);
    digest_list(sim, &sim->loop.immediates.queue, digest);
}
