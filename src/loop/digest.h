/* A run's state written out as words, so that `explore` can visit each state once.
 *
 * Two states with equal digests must have equal futures. Leaving out something that matters loses
 * orders; adding something that does not only costs time. Never add a pointer. */
#ifndef LOOP_DIGEST_H
#define LOOP_DIGEST_H

#include <stdint.h>

#include "base/memory.h"

typedef int64_t Millis;
#define NEVER INT64_MAX

typedef struct PastTime {
    Millis time;
    size_t word;
} PastTime;

typedef struct Digest {
    Millis now;     /* use this, not the run's clock: a search also asks about 1 ms later */
    unsigned needs; /* a set of Needs */
    /* The front end's own notes on the tasks so far. So every task goes in before its state does. */
    uint64_t mentioned;
    VEC(uint64_t) words;
    VEC(PastTime) past;
    VEC(const void *) scratch;
} Digest;

static inline void digest_add(Digest *digest, uint64_t word) {
    VEC_PUSH(&digest->words, word);
}

/* For a time that is only ever compared with others and with the clock. One in the future counts
 * from now; of those in the past only the order counts, which is what lets a search end. */
void digest_time(Digest *digest, Millis time);

typedef struct DigestMark {
    size_t words, past;
} DigestMark;

static inline DigestMark digest_mark(const Digest *digest) {
    return (DigestMark){digest->words.count, digest->past.count};
}

/* Takes back the words since the mark, and returns their hash. If a time of the past is among them, they
 * stay, and this returns 0. */
uint64_t digest_take(Digest *digest, DigestMark mark);

void digest_begin(Digest *digest, Millis now);
uint64_t digest_end(Digest *digest);
void digest_free(Digest *digest);

#endif
