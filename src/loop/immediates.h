/* setImmediate, and the check phase. */
#ifndef LOOP_IMMEDIATES_H
#define LOOP_IMMEDIATES_H

#include "base/list.h"
#include "loop/task.h"

/* The front end owns the memory, and keeps it while the loop retains the task. */
typedef struct Immediate {
    Link link;
    Task task;
    bool referenced;
} Immediate;

typedef struct Immediates {
    Link queue, batch;
    uint32_t count, referenced;
} Immediates;

void immediate_set(Sim *sim, Immediate *immediate, Task task, bool referenced);
/* These two do nothing to one that has run or been cleared. */
void immediate_clear(Sim *sim, Immediate *immediate);
void immediate_reference(Sim *sim, Immediate *immediate, bool referenced);

/* Node queues one after each handled throw, which forces another turn. */
void immediate_set_empty(Sim *sim);

void immediates_init(Sim *sim);
void check_phase(Sim *sim);
void immediates_digest(Sim *sim, Digest *digest);

#endif
