#include "loop/task.h"

#include <stdio.h>

#include "loop/endless.h"
#include "loop/sim.h"

#define ORDER_MULTIPLIER 0x9e3779b97f4a7c15U

Task task_new(Sim *sim, LsQueue queue, const TaskType *type, void *data) {
    Task task = {type, data, ++sim->last_serial, queue, sim->context};
    SIM_EMIT(sim, .kind = EVENT_SCHEDULED, .task = &task);
    return task;
}

void task_begin(Sim *sim, const Task *task) {
    if (++sim->callbacks >= sim->endless.next_look) endless_look(sim, task);
    if (task->context != sim->context) sim->front->enter_context(sim, task->context);
    sim->work += WORK_PER_CALLBACK;
    sim->order = sim->order * ORDER_MULTIPLIER + task->serial;
    sim_saw(sim, task->serial);
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_CALLBACK, .task = task);
}

bool task_call(Sim *sim, const Task *task) {
    task_begin(sim, task);
    return task->type->run(sim, task->data);
}

void task_digest(Sim *sim, const Task *task, Digest *digest) {
    if (task->type->digest)
        task->type->digest(sim, task->data, digest);
    else
        digest_add(digest, task->serial);
}

#define WORD_FOR_ONE(queue, one, many) [queue] = (one),
static const char *const TASK_WORDS[] = {LS_QUEUES(WORD_FOR_ONE)};

Label task_label(Sim *sim, const Task *task) {
    Label label = {};
    if (task->type->describe) task->type->describe(sim, task->data, &label);
    if (!*label.what) snprintf(label.what, sizeof label.what, "%s", TASK_WORDS[task->queue]);
    return label;
}

static void grow(Sim *sim, TaskQueue *queue) {
    uint32_t capacity = queue->capacity ? queue->capacity * 2 : 4;
    Task *ring = sim_alloc(sim, capacity * sizeof *ring);
    for (uint32_t i = 0; i < queue->count; i++) ring[i] = *task_queue_at(queue, i);
    sim_free(sim, queue->ring);
    *queue = (TaskQueue){.ring = ring, .count = queue->count, .capacity = capacity};
}

void task_queue_push(Sim *sim, TaskQueue *queue, Task task) {
    if (queue->count == queue->capacity) grow(sim, queue);
    queue->ring[(queue->head + queue->count++) & (queue->capacity - 1)] = task;
    task_retain(sim, &task);
}

bool task_queue_run_next(Sim *sim, TaskQueue *queue) {
    Task task = *task_queue_at(queue, 0);
    queue->head++;
    queue->count--;
    bool returned = task_call(sim, &task);
    task_release(sim, &task);
    return returned;
}

void task_queue_digest(Sim *sim, const TaskQueue *queue, Digest *digest) {
    digest_add(digest, queue->count);
    for (uint32_t i = 0; i < queue->count; i++) task_digest(sim, task_queue_at(queue, i), digest);
}
