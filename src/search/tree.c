#include "search/tree.h"

#include <sys/mman.h>

#include "search/workers.h"

/* A node also waits in a queue. Outgrown tables add up to the size of the last. */
enum { FIRST_CAPACITY = 512, BYTES_PER_NODE = sizeof(Node) + 8, BYTES_PER_SLOT = 2 * sizeof(uint64_t) };

#define LOAD(slot) atomic_load_explicit(slot, memory_order_acquire)
#define STORE(slot, value) atomic_store_explicit(slot, value, memory_order_release)

void tree_init(Tree *tree, size_t limit) {
    *tree = (Tree){.limit = limit, .size = 2 * limit, .node_count = 1};
    tree->nodes = shared_memory(tree->size);
    tree->slots = (_Atomic uint64_t *)(void *)((char *)tree->nodes + limit);
    STORE(tree->slots, FIRST_CAPACITY);
}

void tree_free(Tree *tree) {
    munmap(tree->nodes, tree->size);
}

static bool fits(const Tree *tree, uint64_t capacity) {
    return (tree->node_count + 1) * BYTES_PER_NODE + capacity * BYTES_PER_SLOT <= tree->limit &&
           tree->node_count < UINT32_MAX;
}

bool tree_add_node(Tree *tree, Node node) {
    if (!fits(tree, LOAD(tree->slots))) return false;
    tree->nodes[tree->node_count++] = node;
    return true;
}

static _Atomic uint64_t *slot_of(const Tree *tree, uint64_t capacity, uint64_t state) {
    _Atomic uint64_t *table = tree->slots + capacity;
    uint64_t at = state >> 1 & (capacity - 1);
    for (uint64_t held; (held = LOAD(&table[at])) && held != state;) at = (at + 1) & (capacity - 1);
    return &table[at];
}

bool tree_has_state(const Tree *tree, uint64_t state) {
    return LOAD(slot_of(tree, LOAD(tree->slots), state)) == state;
}

void tree_prefetch(const Tree *tree, uint64_t state) {
    uint64_t capacity = LOAD(tree->slots);
    __builtin_prefetch(tree->slots + capacity + (state >> 1 & (capacity - 1)));
}

bool tree_add_state(Tree *tree, uint64_t state) {
    uint64_t capacity = LOAD(tree->slots);
    if (++tree->state_count * 8 > capacity * 5) {
        if (!fits(tree, capacity * 2)) return false;
        for (uint64_t i = 0, held; i < capacity; i++)
            if ((held = LOAD(&tree->slots[capacity + i]))) STORE(slot_of(tree, capacity * 2, held), held);
        STORE(tree->slots, capacity *= 2);
    }
    STORE(slot_of(tree, capacity, state), state);
    return true;
}

void tree_answers(const Tree *tree, uint32_t node, Answers *answers) {
    answers->count = 0;
    for (; node; node = tree->nodes[node].parent)
        VEC_PUSH(answers, (Answer){tree->nodes[node].index, tree->nodes[node].value});
    for (size_t low = 0, high = answers->count; low + 1 < high; low++, high--) {
        Answer first = answers->items[low];
        answers->items[low] = answers->items[high - 1];
        answers->items[high - 1] = first;
    }
}
