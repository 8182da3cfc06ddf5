/* Arena bytes that end in a NUL, or with no capacity, a view of bytes that never change. */
#ifndef KERNEL_FILES_BYTES_H
#define KERNEL_FILES_BYTES_H

#include "loop/task.h"

enum { BYTES_PER_WORK = 64 };

typedef struct Bytes {
    char *bytes;
    size_t size, capacity;
} Bytes;

/* Makes room for `size` bytes of its own. What is added is zeroed. */
void bytes_resize(Sim *sim, Bytes *bytes, size_t size);
void bytes_append(Sim *sim, Bytes *bytes, const void *more, size_t size);
void bytes_free(Sim *sim, Bytes *bytes);

#endif
