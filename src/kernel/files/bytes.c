#include "kernel/files/bytes.h"

#include <string.h>

#include "loop/machine.h"

void bytes_resize(Sim *sim, Bytes *bytes, size_t size) {
    if (size >= HEAP_LIMIT) sim_out_of_memory(sim);
    size_t kept = LESSER(size, bytes->size);
    if (size >= bytes->capacity) {
        size_t capacity = GREATER(size + 1, bytes->capacity + bytes->capacity / 2);
        char *own = sim_alloc(sim, capacity);
        if (kept) memcpy(own, bytes->bytes, kept);
        bytes_free(sim, bytes);
        *bytes = (Bytes){.bytes = own, .capacity = capacity};
    }
    memset(bytes->bytes + kept, 0, size - kept + 1);
    bytes->size = size;
    sim->work += (size - kept) / BYTES_PER_WORK;
}

void bytes_append(Sim *sim, Bytes *bytes, const void *more, size_t size) {
    bytes_resize(sim, bytes, bytes->size + size);
    if (size) memcpy(bytes->bytes + bytes->size - size, more, size);
}

void bytes_free(Sim *sim, Bytes *bytes) {
    if (bytes->capacity) sim_free(sim, bytes->bytes);
    *bytes = (Bytes){};
}
