/* Small things to do with an LsText, and text that is built by printing. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "loopsim/loopsim.h"

static inline LsText text_of(const char *string) {
    return (LsText){string, strlen(string)};
}

static inline LsText text_copy(LsText text) {
    return (LsText){new_copy(text.bytes, text.size), text.size};
}

static inline bool text_equal(LsText a, LsText b) {
    return a.size == b.size && (!a.size || !memcmp(a.bytes, b.bytes, a.size));
}

/* Takes the first line off `rest`, without its newline. False when there is none left. */
static inline bool text_next_line(LsText *rest, LsText *line) {
    if (!rest->size) return false;
    const char *end = memchr(rest->bytes, '\n', rest->size);
    *line = (LsText){rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    size_t taken = line->size + (end != nullptr);
    *rest = (LsText){rest->bytes + taken, rest->size - taken};
    return true;
}

static inline bool text_starts_with(LsText text, const char *start) {
    return text.size >= strlen(start) && !memcmp(text.bytes, start, strlen(start));
}

/* In any letter case. */
static inline bool ends_with(const char *string, const char *ending) {
    size_t size = strlen(string), tail = strlen(ending);
    return size >= tail && !strcasecmp(string + size - tail, ending);
}

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

typedef struct Builder {
    FILE *stream;
    char *bytes;
    size_t size, capacity;
} Builder;

FILE *builder_open(Builder *builder);
/* The caller frees what was printed. */
char *builder_close(Builder *builder);

#endif
