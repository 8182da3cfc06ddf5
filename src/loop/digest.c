#include "loop/digest.h"

#include "base/hash.h"

#define PAST_MARK ((uint64_t)1 << 63)

void digest_begin(Digest *digest, Millis now) {
    digest->now = now;
    digest->mentioned = 0;
    digest->words.count = digest->past.count = 0;
}

void digest_time(Digest *digest, Millis time) {
    if (time < digest->now) VEC_PUSH(&digest->past, (PastTime){time, digest->words.count});
    digest_add(digest, time == NEVER ? (uint64_t)NEVER : (uint64_t)(time - digest->now) + 1);
}

uint64_t digest_take(Digest *digest, DigestMark mark) {
    if (digest->past.count > mark.past) return 0;
    size_t count = digest->words.count - mark.words;
    digest->words.count = mark.words;
    return hash_bytes(0, digest->words.items + mark.words, count * sizeof(uint64_t));
}

static int by_time(const void *left, const void *right) {
    const PastTime *a = left, *b = right;
    return (a->time > b->time) - (a->time < b->time);
}

uint64_t digest_end(Digest *digest) {
    PastTime *past = digest->past.items;
    if (digest->past.count > 1) qsort(past, digest->past.count, sizeof *past, by_time);
    uint64_t rank = PAST_MARK;
    for (size_t i = 0; i < digest->past.count; i++) {
        rank += i && past[i].time != past[i - 1].time;
        digest->words.items[past[i].word] = rank;
    }
    return hash_bytes(0, digest->words.items, digest->words.count * sizeof(uint64_t));
}

void digest_free(Digest *digest) {
    free(digest->words.items);
    free(digest->past.items);
    free(digest->scratch.items);
}
