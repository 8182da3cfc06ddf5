/* The project's one hash function. Its values are the same on every machine. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdint.h>

#ifndef __clang_analyzer__ /* it takes minutes over the inlined library */
#define XXH_INLINE_ALL
#endif
/* Read with memcpy: inlined, its other ways break the aliasing rules for all but 64-bit words. */
#define XXH_FORCE_MEMORY_ACCESS 0
#include <xxhash.h>

static inline uint64_t hash_bytes(uint64_t so_far, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, so_far);
}

static inline uint64_t hash_word(uint64_t so_far, uint64_t word) {
    const uint64_t pair[] = {so_far, word};
    return XXH3_64bits(pair, sizeof pair);
}

#endif
