/* A first-in, first-out queue of bytes in the arena. Zeroed, it is empty. */
#ifndef KERNEL_TCP_BYTES_H
#define KERNEL_TCP_BYTES_H

#include "loop/task.h"

typedef struct Bytes {
    char *memory;
    size_t start, size, capacity;
    uint64_t fingerprint; /* of all that was added since it was last empty */
} Bytes;

static inline LsText bytes_text(const Bytes *bytes) {
    return (LsText){bytes->size ? bytes->memory + bytes->start : "", bytes->size};
}

void bytes_add(Sim *sim, Bytes *bytes, LsText text);
/* From the front. An empty queue holds no memory. */
void bytes_drop(Sim *sim, Bytes *bytes, size_t size);
/* From the back. */
void bytes_take_back(Sim *sim, Bytes *bytes, size_t size);
void bytes_digest(const Bytes *bytes, Digest *digest);

#endif
