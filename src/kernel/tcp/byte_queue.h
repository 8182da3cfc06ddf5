/* A first-in, first-out queue of bytes in the arena. Zeroed, it is empty. */
#ifndef KERNEL_TCP_BYTE_QUEUE_H
#define KERNEL_TCP_BYTE_QUEUE_H

#include "loop/task.h"

typedef struct ByteQueue {
    char *memory;
    size_t start, size, capacity;
    uint64_t fingerprint; /* of all that was added since it was last empty */
} ByteQueue;

static inline LsText byte_queue_text(const ByteQueue *bytes) {
    return (LsText){bytes->size ? bytes->memory + bytes->start : "", bytes->size};
}

void byte_queue_add(Sim *sim, ByteQueue *bytes, LsText text);
/* From the front. An empty queue holds no memory. */
void byte_queue_drop(Sim *sim, ByteQueue *bytes, size_t size);
/* From the back. */
void byte_queue_take_back(Sim *sim, ByteQueue *bytes, size_t size);
void byte_queue_digest(const ByteQueue *bytes, Digest *digest);

#endif
