#include "base/arena.h"

#include <string.h>

enum { EXACT_BITS = 6, STEP_BITS = 2, STEPS = 1 << STEP_BITS };
static_assert(1 << EXACT_BITS == ARENA_EXACT_WORDS, "the first doubling starts where the exact classes end");

unsigned arena_large_class(size_t *words) {
    unsigned bits = 63 - (unsigned)__builtin_clzll(*words - 1);
    size_t steps = ((*words - 1) >> (bits - STEP_BITS)) + 1;
    *words = steps << (bits - STEP_BITS);
    return ARENA_EXACT_WORDS + (bits - EXACT_BITS) * STEPS + (unsigned)(steps - STEPS);
}

void arena_init(Arena *arena, char *start, char *end) {
    *arena = (Arena){.top = start, .end = end};
}

void arena_forget_free(Arena *arena) {
    memset(arena->free_lists, 0, sizeof arena->free_lists);
}

void *arena_resize(Arena *arena, void *memory, size_t size) {
    if (!memory) return arena_alloc(arena, size);
    size_t held = arena_usable_size(memory);
    if (size <= held && size >= held / 4) return memory;
    void *moved = arena_alloc(arena, size);
    if (!moved) return nullptr;
    memcpy(moved, memory, size < held ? size : held);
    arena_free(arena, memory);
    return moved;
}
