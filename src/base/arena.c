#include "base/arena.h"

#include <string.h>

/* Sizes are counted in words. Up to EXACT_WORDS each has its own class; above, four per doubling. */
enum { WORD = 8, EXACT_WORDS = 64, EXACT_BITS = 6, STEP_BITS = 2, STEPS = 1 << STEP_BITS };
#define MOST_BYTES ((size_t)1 << 31)

typedef struct Header {
    uint32_t words;
    uint32_t next_free;
} Header;

static Header *header_of(const void *memory) {
    return (Header *)memory - 1;
}

/* Rounds `words` up to the size of its class. */
static unsigned size_class(size_t *words) {
    if (*words <= EXACT_WORDS) return (unsigned)*words;
    unsigned bits = 63 - (unsigned)__builtin_clzll(*words - 1);
    size_t steps = ((*words - 1) >> (bits - STEP_BITS)) + 1;
    *words = steps << (bits - STEP_BITS);
    return EXACT_WORDS + (bits - EXACT_BITS) * STEPS + (unsigned)(steps - STEPS);
}

void arena_init(Arena *arena, char *start, char *end) {
    *arena = (Arena){.top = start, .end = end};
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > MOST_BYTES) return NULL;
    size_t words = (size + WORD - 1) / WORD;
    uint32_t *list = &arena->free_lists[size_class(&words)];
    if (*list) {
        Header *reused = (Header *)arena + *list;
        *list = reused->next_free;
        return reused + 1;
    }
    if ((words + 1) * WORD > (size_t)(arena->end - arena->top)) return NULL;
    Header *fresh = (Header *)(void *)arena->top;
    arena->top += (words + 1) * WORD;
    fresh->words = (uint32_t)words;
    return fresh + 1;
}

void arena_free(Arena *arena, void *memory) {
    if (!memory) return;
    Header *header = header_of(memory);
    size_t words = header->words;
    uint32_t *list = &arena->free_lists[size_class(&words)];
    header->next_free = *list;
    *list = (uint32_t)(header - (Header *)arena);
}

void arena_forget_free(Arena *arena) {
    memset(arena->free_lists, 0, sizeof arena->free_lists);
}

size_t arena_usable_size(const void *memory) {
    return memory ? (size_t)header_of(memory)->words * WORD : 0;
}

void *arena_resize(Arena *arena, void *memory, size_t size) {
    if (!memory) return arena_alloc(arena, size);
    size_t held = arena_usable_size(memory);
    if (size <= held && size >= held / 4) return memory;
    void *moved = arena_alloc(arena, size);
    if (!moved) return NULL;
    memcpy(moved, memory, size < held ? size : held);
    arena_free(arena, memory);
    return moved;
}
