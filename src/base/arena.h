/* The allocator of one run. All of its state lies inside the block that it manages, so a copy of
 * the block is a copy of the allocator too. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

enum { ARENA_SIZE_CLASSES = 160 };

typedef struct Arena {
    char *top, *end;
    uint32_t free_lists[ARENA_SIZE_CLASSES]; /* offsets from the Arena, in words; 0 ends a list */
} Arena;

/* The block must lie after the Arena, within 32 GiB of it. */
void arena_init(Arena *arena, char *start, char *end);

/* Memory is aligned to 8 bytes and not cleared. NULL means that the block is full. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_resize(Arena *arena, void *memory, size_t size);
void arena_free(Arena *arena, void *memory);
/* Gives up the blocks that are free now, so that what is allocated next lies together. */
void arena_forget_free(Arena *arena);
size_t arena_usable_size(const void *memory);

#endif
