#include "kernel/tcp/byte_queue.h"

#include <string.h>

#include "loop/sim.h"

enum { SENT_BYTES_PER_WORK = 64 };

static void make_room(Sim *sim, ByteQueue *bytes, size_t more) {
    if (bytes->start + bytes->size + more <= bytes->capacity) return;
    size_t capacity = bytes->size * 2 + more;
    char *memory = sim_alloc(sim, capacity);
    memcpy(memory, byte_queue_text(bytes).bytes, bytes->size);
    sim_free(sim, bytes->memory);
    bytes->memory = memory;
    bytes->start = 0;
    bytes->capacity = capacity;
}

void byte_queue_add(Sim *sim, ByteQueue *bytes, LsText text) {
    if (!text.size) return;
    make_room(sim, bytes, text.size);
    memcpy(bytes->memory + bytes->start + bytes->size, text.bytes, text.size);
    bytes->size += text.size;
    /* A script's history already says what it wrote. */
    if (sim->front->digest) bytes->fingerprint = hash_bytes(bytes->fingerprint, text.bytes, text.size);
    sim->work += text.size / SENT_BYTES_PER_WORK;
}

void byte_queue_take_back(Sim *sim, ByteQueue *bytes, size_t size) {
    bytes->size -= size;
    bytes->fingerprint += size;
    if (bytes->size) return;
    sim_free(sim, bytes->memory);
    *bytes = (ByteQueue){};
}

void byte_queue_drop(Sim *sim, ByteQueue *bytes, size_t size) {
    bytes->start += size;
    bytes->size -= size;
    byte_queue_take_back(sim, bytes, 0);
}

void byte_queue_digest(const ByteQueue *bytes, Digest *digest) {
    digest_add(digest, bytes->size);
    if (bytes->size) digest_add(digest, bytes->fingerprint);
}
