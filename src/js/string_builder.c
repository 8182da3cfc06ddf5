#include "js/string_builder.h"

void builder_grow(StringBuilder *builder, size_t more) {
    builder->capacity = builder->size * 2 + more;
    char *bytes = memcpy(sim_alloc(sim_current(), builder->capacity), builder->bytes, builder->size);
    builder_free(builder);
    builder->bytes = bytes;
}

void builder_add_number(StringBuilder *builder, unsigned number) {
    char digits[sizeof "4294967295"], *end = digits + sizeof digits, *start = end;
    do *--start = (char)('0' + number % 10);
    while (number /= 10);
    builder_add(builder, start, (size_t)(end - start));
}

bool builder_add_value(JSContext *js, StringBuilder *builder, JSValueConst value) {
    size_t size;
    const char *text = JS_ToCStringLen(js, &size, value);
    if (!text) return false;
    builder_add(builder, text, size);
    JS_FreeCString(js, text);
    return true;
}

void builder_add_atom(JSContext *js, StringBuilder *builder, JSAtom atom) {
    OWNED text = JS_AtomToString(js, atom);
    builder_add_value(js, builder, text);
}
