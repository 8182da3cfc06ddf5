/* What `explore` knows so far: the schedules that it has branched to, and the states that it has met.
 * One process writes it while its workers read it. A worker may miss a state, and never imagines one. */
#ifndef SEARCH_TREE_H
#define SEARCH_TREE_H

#include <stdatomic.h>

#include "loop/machine.h"

/* A schedule: that of its parent, then one more answer, then the ideal machine. Node 0 is the ideal run. */
typedef struct Node {
    uint64_t first_state; /* if it is known without running, else 0 */
    uint32_t parent, index, value;
} Node;

typedef struct Tree {
    size_t limit, size; /* in bytes: what it may use, and what is mapped */
    Node *nodes;
    size_t node_count, state_count;
    /* The table of capacity N starts at slot N, so it can grow while it is read. Slot 0 holds N. */
    _Atomic uint64_t *slots;
} Tree;

void tree_init(Tree *tree, size_t limit);
void tree_free(Tree *tree);

/* These two return false when the limit is reached. A state is a hash other than 0. */
bool tree_add_node(Tree *tree, Node node);
bool tree_add_state(Tree *tree, uint64_t state);
bool tree_has_state(const Tree *tree, uint64_t state);
/* The table is far larger than any cache. */
void tree_prefetch(const Tree *tree, uint64_t state);

void tree_answers(const Tree *tree, uint32_t node, Answers *answers);

#endif
