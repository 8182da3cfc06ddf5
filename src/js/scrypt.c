#include "js/scrypt.h"

#include <string.h>

#include "base/memory.h"
#include "js/digests.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read straight from bytes");

enum { CHUNK_WORDS = 16 };

static inline uint32_t rotated(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static inline void quarter_round(uint32_t *x, int a, int b, int c, int d) {
    x[b] ^= rotated(x[a] + x[d], 7);
    x[c] ^= rotated(x[b] + x[a], 9);
    x[d] ^= rotated(x[c] + x[b], 13);
    x[a] ^= rotated(x[d] + x[c], 18);
}

static void salsa20_8(uint32_t chunk[CHUNK_WORDS]) {
    uint32_t x[CHUNK_WORDS];
    memcpy(x, chunk, sizeof x);
    for (int round = 0; round < 8; round += 2) {
        quarter_round(x, 0, 4, 8, 12), quarter_round(x, 5, 9, 13, 1);
        quarter_round(x, 10, 14, 2, 6), quarter_round(x, 15, 3, 7, 11);
        quarter_round(x, 0, 1, 2, 3), quarter_round(x, 5, 6, 7, 4);
        quarter_round(x, 10, 11, 8, 9), quarter_round(x, 15, 12, 13, 14);
    }
    for (int i = 0; i < CHUNK_WORDS; i++) chunk[i] += x[i];
}

/* Even chunks go to the first half of `mixed`, and odd ones to the second. */
static void mix_block(const uint32_t *block, uint32_t *mixed, size_t words) {
    uint32_t chunk[CHUNK_WORDS];
    memcpy(chunk, block + words - CHUNK_WORDS, sizeof chunk);
    for (size_t n = 0; n < words / CHUNK_WORDS; n++) {
        for (size_t i = 0; i < CHUNK_WORDS; i++) chunk[i] ^= block[n * CHUNK_WORDS + i];
        salsa20_8(chunk);
        memcpy(mixed + n / 2 * CHUNK_WORDS + n % 2 * words / 2, chunk, sizeof chunk);
    }
}

/* `table` has room for one block more than `rounds`. */
static void mix_lane(uint32_t *block, size_t words, uint32_t *table, size_t rounds) {
    uint32_t *spare = table + rounds * words;
    for (size_t round = 0; round < rounds; round++) {
        memcpy(table + round * words, block, words * sizeof *block);
        mix_block(table + round * words, block, words);
    }
    for (size_t round = 0; round < rounds; round++) {
        const uint32_t *chosen = table + (block[words - CHUNK_WORDS] & (rounds - 1)) * words;
        for (size_t i = 0; i < words; i++) spare[i] = block[i] ^ chosen[i];
        mix_block(spare, block, words);
    }
}

static void stretch(LsText password, const void *salt, size_t salt_size, void *key, size_t key_size) {
    digest_pbkdf2(PSA_ALG_SHA_256, password, (LsText){salt, salt_size}, 1, key, key_size);
}

void scrypt(LsText password, LsText salt, ScryptCost cost, uint8_t *key, uint32_t key_size) {
    size_t words = (size_t)cost.block_size * 2 * CHUNK_WORDS, size = words * cost.lanes * sizeof(uint32_t);
    uint32_t *blocks = new_zeroed(size),
             *table = new_zeroed(((size_t)cost.rounds + 1) * words * sizeof *table);
    stretch(password, salt.bytes, salt.size, blocks, size);
    for (size_t lane = 0; lane < cost.lanes; lane++)
        mix_lane(blocks + lane * words, words, table, cost.rounds);
    stretch(password, blocks, size, key, key_size);
    free(table);
    free(blocks);
}
