#include "base/text.h"

static ssize_t builder_write(void *cookie, const char *bytes, size_t size) {
    Builder *builder = cookie;
    if (builder->size + size >= builder->capacity)
        builder->bytes = vec_grown(builder->bytes, &builder->capacity, builder->size + size + 1, 1);
    memcpy(builder->bytes + builder->size, bytes, size);
    builder->bytes[builder->size += size] = '\0';
    return (ssize_t)size;
}

/* It serves ftell and rewind. */
static int builder_seek(void *cookie, off64_t *offset, int from) {
    Builder *builder = cookie;
    if (*offset) return -1;
    if (from == SEEK_SET) builder->bytes[builder->size = 0] = '\0';
    *offset = (off64_t)builder->size;
    return 0;
}

/* open_memstream would drop text without a word when it cannot grow. */
FILE *builder_open(Builder *builder) {
    *builder = (Builder){.bytes = new_zeroed(1), .capacity = 1};
    cookie_io_functions_t functions = {.write = builder_write, .seek = builder_seek};
    return builder->stream = must_have(fopencookie(builder, "w", functions));
}

char *builder_close(Builder *builder) {
    fclose(builder->stream);
    return builder->bytes;
}
