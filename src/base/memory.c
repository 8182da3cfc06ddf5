#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "loopsim/loopsim.h"

void system_failure(const char *doing) {
    fprintf(stderr, "loopsim: cannot %s: %s\n", doing, strerror(errno));
    exit(LS_NO_VERDICT);
}

void *must_have(void *memory) {
    if (!memory) system_failure("get memory");
    return memory;
}

void *new_zeroed(size_t size) {
    return must_have(calloc(1, size ? size : 1));
}

void *new_copy(const void *bytes, size_t size) {
    char *copy = must_have(malloc(size + 1));
    if (size) memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *new_text_v(const char *format, va_list arguments) {
    char *text = nullptr;
    return must_have(vasprintf(&text, format, arguments) < 0 ? nullptr : text);
}

char *new_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = new_text_v(format, arguments);
    va_end(arguments);
    return text;
}

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_size) {
    *capacity = GREATER(needed, *capacity ? *capacity * 2 : 8);
    return must_have(realloc(items, *capacity * item_size));
}
