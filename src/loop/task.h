/* A callback as the loop sees it: opaque, and the same for scenarios and scripts. */
#ifndef LOOP_TASK_H
#define LOOP_TASK_H

#include "loop/digest.h"
#include "loopsim/loopsim.h"

typedef struct Sim Sim;

enum { LABEL_SIZE = 80 };

typedef struct Label {
    char what[LABEL_SIZE]; /* "timeout 5ms", "fs.readFile"; left empty, the queue's word for it */
    char name[LABEL_SIZE]; /* the function or handle */
    LsSite site;           /* where it is written; a trace prefers the line that scheduled it */
} Label;

/* Every member but `run` may be nullptr. */
typedef struct TaskType {
    /* False if it threw. The front end keeps the exception until the loop calls `uncaught`. */
    bool (*run)(Sim *sim, void *data);
    void (*describe)(Sim *sim, const void *data, Label *label);
    /* Without this a task is known by its serial, which is right wherever the history is hashed. */
    void (*digest)(Sim *sim, const void *data, Digest *digest);
    /* Called in pairs, as the loop takes and drops its hold on `data`. */
    void (*retain)(Sim *sim, void *data);
    void (*release)(Sim *sim, void *data);
} TaskType;

typedef struct Task {
    const TaskType *type;
    void *data;
    uint32_t serial;
    LsQueue queue : 8;
    uint32_t context
        : 24; /* the `context` of the run when it was made; memory runs out before these bits do */
} Task;

/* Call it while the scheduling line runs: a trace notes that line, and the callback it is in. */
Task task_new(Sim *sim, LsQueue queue, const TaskType *type, void *data);

/* Runs it and nothing else. False if it threw. */
bool task_call(Sim *sim, const Task *task);
/* Counts and traces a task that the caller is about to run by itself. */
void task_begin(Sim *sim, const Task *task);

void task_digest(Sim *sim, const Task *task, Digest *digest);
Label task_label(Sim *sim, const Task *task);

static inline void task_retain(Sim *sim, const Task *task) {
    if (task->type->retain) task->type->retain(sim, task->data);
}

static inline void task_release(Sim *sim, const Task *task) {
    if (task->type->release) task->type->release(sim, task->data);
}

/* A first-in, first-out queue in the arena. Zeroed, it is empty. */
typedef struct TaskQueue {
    Task *ring;
    uint32_t head, count, capacity;
} TaskQueue;

/* Retains the task. */
void task_queue_push(Sim *sim, TaskQueue *queue, Task task);
/* Runs the first task and releases it. False if it threw. */
bool task_queue_run_next(Sim *sim, TaskQueue *queue);
void task_queue_digest(Sim *sim, const TaskQueue *queue, Digest *digest);

static inline const Task *task_queue_at(const TaskQueue *queue, uint32_t index) {
    return &queue->ring[(queue->head + index) & (queue->capacity - 1)];
}

#endif
