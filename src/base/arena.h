/* The allocator of one run. All of its state lies inside the block that it manages, so a copy of
 * the block is a copy of the allocator too. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

/* Sizes are counted in words. Up to ARENA_EXACT_WORDS each has its own class; above, four per doubling. */
enum { ARENA_WORD = 8, ARENA_EXACT_WORDS = 64, ARENA_SIZE_CLASSES = 160 };

typedef struct ArenaHeader {
    uint32_t words;
    uint32_t next_free;
} ArenaHeader;

typedef struct Arena {
    char *top, *end;
    uint32_t free_lists[ARENA_SIZE_CLASSES]; /* offsets from the Arena, in words; 0 ends a list */
} Arena;

/* The block must lie after the Arena, within 32 GiB of it. */
void arena_init(Arena *arena, char *start, char *end);

/* Rounds `words` up to the size of its class, which must be above the exact ones. */
unsigned arena_large_class(size_t *words);

static inline unsigned arena_class(size_t *words) {
    return *words <= ARENA_EXACT_WORDS ? (unsigned)*words : arena_large_class(words);
}

/* Memory is aligned to 8 bytes and not cleared. nullptr means that the block is full. */
static inline void *arena_alloc(Arena *arena, size_t size) {
    if (size > (size_t)1 << 31) return nullptr;
    size_t words = (size + ARENA_WORD - 1) / ARENA_WORD;
    uint32_t *list = &arena->free_lists[arena_class(&words)];
    if (*list) {
        ArenaHeader *reused = (ArenaHeader *)arena + *list;
        *list = reused->next_free;
        return reused + 1;
    }
    if ((words + 1) * ARENA_WORD > (size_t)(arena->end - arena->top)) return nullptr;
    ArenaHeader *fresh = (ArenaHeader *)(void *)arena->top;
    arena->top += (words + 1) * ARENA_WORD;
    fresh->words = (uint32_t)words;
    return fresh + 1;
}

static inline void arena_free(Arena *arena, void *memory) {
    if (!memory) return;
    ArenaHeader *header = (ArenaHeader *)memory - 1;
    size_t words = header->words;
    uint32_t *list = &arena->free_lists[arena_class(&words)];
    header->next_free = *list;
    *list = (uint32_t)(header - (ArenaHeader *)arena);
}

static inline size_t arena_usable_size(const void *memory) {
    return memory ? (size_t)((const ArenaHeader *)memory - 1)->words * ARENA_WORD : 0;
}

void *arena_resize(Arena *arena, void *memory, size_t size);
/* Gives up the blocks that are free now, so that what is allocated next lies together. */
void arena_forget_free(Arena *arena);

#endif
