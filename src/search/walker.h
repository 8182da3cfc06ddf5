/* Runs the schedules of a tree, and marks each choice that a run meets after its last answer.
 *
 * A run stops where it meets a known state. Up to the first state that the tree's writer knows, its
 * trail is the same in every process. */
#ifndef SEARCH_WALKER_H
#define SEARCH_WALKER_H

#include "loopsim/search.h"
#include "search/far_timer.h"
#include "search/findings.h"
#include "search/replay.h"
#include "search/tree.h"

enum { MOST_SNAPSHOTS = 64 };

typedef enum Branching { BRANCH_NONE, BRANCH_FREE, BRANCH_LAG, BRANCH_BARRED /* by the jitter */ } Branching;

typedef struct Mark {
    uint64_t state;
    uint64_t after_stall; /* the state that a stall here leads to, else 0 */
    uint64_t work;        /* since the trail began */
    uint32_t index, options;
    Branching branching;
} Mark;

typedef enum TrailEnd {
    TRAIL_ENDED,  /* a finding follows the marks */
    TRAIL_MERGED, /* the last mark is a known state */
    TRAIL_ASTRAY, /* it printed something other than the wanted output */
    TRAIL_NEEDS,  /* digests leave out something that matters */
    TRAIL_COSTLY,
    TRAIL_LONG,
} TrailEnd;

/* In a message, the marks follow it. */
typedef struct Trail {
    TrailEnd end;
    unsigned needs;
    uint64_t work;
    size_t mark_count, matched_output;
    bool hit_a_limit;
} Trail;

typedef struct Walker {
    const LsProgram *program;
    const Tree *tree;
    const LsSearch *search;
    unsigned needs;
    Machine *machine;
    Digest digest;
    FarTimer far_timer;

    Snapshot snapshots[MOST_SNAPSHOTS]; /* starts of the run that the machine holds */
    size_t snapshot_count;
    Answers answers;
    Replay replay;

    KeyMap met; /* by which trail, of those since walker_forget */
    uint64_t trail_number, allowance, work_before, own_work;
    Trail trail;
    VEC(Mark) marks;
    bool is_piloting, is_circling;
} Walker;

/* Runs the ideal machine, and leaves it at its end. The walker must not move afterwards. */
void walker_init(Walker *walker, const LsProgram *program, const Tree *tree, const LsSearch *search);
void walker_free(Walker *walker);

/* Appends the node's trail. The run is given up once it has cost more than `allowance`. */
void walker_walk(Walker *walker, uint32_t node, uint64_t allowance, Message *reply);
/* Forgets the states that it has met itself, and so trusts only the tree. */
void walker_forget(Walker *walker);

#endif
