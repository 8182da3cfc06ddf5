/* Holds one run: its arena and its stack, in one block that never moves.
 *
 * The caller resumes the run until a given choice, and while it is paused there may save it, or put
 * back an earlier snapshot. */
#ifndef LOOP_MACHINE_H
#define LOOP_MACHINE_H

#include "loop/sim.h"

#define STACK_SIZE ((size_t)32 << 20)
#define HEAP_LIMIT ((size_t)1 << 30)
#define HEAP_RESERVE ((size_t)1 << 20)
#define TO_THE_END UINT64_MAX

/* An answer other than 0, and how many choices came before it. */
typedef struct Answer {
    uint64_t index;
    uint32_t value;
} Answer;

typedef VEC(Answer) Answers;

static inline void answers_copy(Answers *to, const Answers *from) {
    to->count = 0;
    VEC_EACH (answer, from) VEC_PUSH(to, *answer);
}

typedef struct Machine Machine;

/* Zeroed, it is empty. Saving into it again reuses its memory. */
typedef struct Snapshot {
    VEC(char) bytes;
    size_t stack_size, heap_size, changed_pages;
    uint64_t choices, work;
    size_t answer_count;
} Snapshot;

/* The run is paused before its first choice, or has ended without one. `observe` may be nullptr. */
Machine *machine_start(const LsProgram *program, Driver driver, bool keeps_history);
void machine_free(Machine *machine);

Sim *machine_sim(const Machine *machine);
/* Those of the run so far. */
const Answers *machine_answers(const Machine *machine);

/* Runs until `pause_at` choices have been answered and the next is asked. False once it has ended. */
bool machine_resume(Machine *machine, uint64_t pause_at);

void machine_save(Machine *machine, Snapshot *snapshot);
/* The snapshot must be of a start of the run that the machine now holds. */
void machine_restore(Machine *machine, const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);

/* From inside the run, when it is over. */
[[noreturn]] void machine_leave(Sim *sim);

#endif
