/* json-c and QuickJS go on with wrong results when an allocation fails. So the linker sends their calls here,
 * and ours (see WRAPPED in the Makefile). A run's own memory comes from its arena, and is not concerned. */
#include "base/memory.h"

/* NOLINTBEGIN: the linker chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size) {
    return must_have(__real_malloc(GREATER(size, 1)));
}

void *__wrap_calloc(size_t count, size_t size) {
    return must_have(__real_calloc(GREATER(count, 1), GREATER(size, 1)));
}

void *__wrap_realloc(void *old, size_t size) {
    return must_have(__real_realloc(old, GREATER(size, 1)));
}

char *__wrap_strdup(const char *string) {
    return new_text("%s", string);
}

/* The same, in libraries that were built for an old glibc. */
char *__wrap___strdup(const char *string) __attribute__((alias("__wrap_strdup")));
/* NOLINTEND */
