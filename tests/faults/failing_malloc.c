/* Preloaded, it makes allocation number $FAIL_AT fail. With 0 none fails, and their count goes to standard
 * error. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);               /* NOLINT */
void *__libc_calloc(size_t count, size_t size); /* NOLINT */
void *__libc_realloc(void *old, size_t size);   /* NOLINT */

static long calls, failing = -1;

__attribute__((constructor)) static void start(void) {
    const char *number = getenv("FAIL_AT");
    failing = number ? strtol(number, nullptr, 10) : 0;
    calls = 0;
}

__attribute__((destructor)) static void finish(void) {
    if (!failing) fprintf(stderr, "%ld\n", calls);
}

static bool fails(void) {
    if (++calls != failing) return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return fails() ? nullptr : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return fails() ? nullptr : __libc_calloc(count, size);
}

void *realloc(void *old, size_t size) {
    return fails() ? nullptr : __libc_realloc(old, size);
}
