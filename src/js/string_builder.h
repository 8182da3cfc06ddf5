/* UTF-8 text that grows: on the stack while it is short, then in the arena. It has no zero at its end. */
#ifndef JS_STRING_BUILDER_H
#define JS_STRING_BUILDER_H

#include <string.h>

#include "js/binding.h"

typedef struct StringBuilder {
    char *bytes;
    size_t size, capacity;
    char small[256];
} StringBuilder;

/* Declares an empty one, which is freed at the end of its block. */
#define STRING_BUILDER(name)                                                                                 \
    __attribute__((cleanup(builder_free))) StringBuilder name;                                               \
    (name).bytes = (name).small, (name).size = 0, (name).capacity = sizeof((name).small)

static inline void builder_free(StringBuilder *builder) {
    if (builder->bytes != builder->small) sim_free(sim_current(), builder->bytes);
}

void builder_grow(StringBuilder *builder, size_t more);

static inline void builder_add(StringBuilder *builder, const char *bytes, size_t size) {
    if (size > builder->capacity - builder->size) builder_grow(builder, size);
    memcpy(builder->bytes + builder->size, bytes, size);
    builder->size += size;
}

static inline void builder_add_literal(StringBuilder *builder, const char *text) {
    builder_add(builder, text, strlen(text));
}

void builder_add_number(StringBuilder *builder, unsigned number);
/* As String() gives it. False if that threw. */
bool builder_add_value(JSContext *js, StringBuilder *builder, JSValueConst value);
void builder_add_atom(JSContext *js, StringBuilder *builder, JSAtom atom);

static inline LsText builder_text(const StringBuilder *builder) {
    return (LsText){builder->bytes, builder->size};
}

static inline JSValue builder_string(JSContext *js, const StringBuilder *builder) {
    return JS_NewStringLen(js, builder->bytes, builder->size);
}

#endif
