#include "js/plain_data.h"

#include <ctype.h>
#include <math.h>

#include "js/host.h"

/* Within these, util.inspect neither breaks a line, nor groups items, nor leaves anything out. */
enum { LONGEST_LINE = 71, MOST_ITEMS = 6, DEEPEST = 2 };

bool plain_is_word(JSValueConst value) {
    if (JS_VALUE_GET_TAG(value) == JS_TAG_FLOAT64)
        return JS_VALUE_GET_FLOAT64(value) != 0 || !signbit(JS_VALUE_GET_FLOAT64(value));
    return JS_IsString(value) || JS_IsNumber(value) || JS_IsBool(value) || js_is_nullish(value);
}

static bool add_quoted(JSContext *js, StringBuilder *text, JSValueConst string) {
    builder_add_literal(text, "'");
    size_t at = text->size;
    for (builder_add_value(js, text, string); at < text->size; at++) {
        char letter = text->bytes[at];
        if (letter < ' ' || letter > '~' || letter == '\'' || letter == '\\') return false;
    }
    builder_add_literal(text, "'");
    return true;
}

static bool add_key(JSContext *js, StringBuilder *text, JSAtom atom) {
    OWNED key = JS_AtomToValue(js, atom);
    size_t start = text->size;
    if (!JS_IsString(key) || atom == ATOM(__proto__) || atom == ATOM(constructor)) return false;
    builder_add_value(js, text, key);
    bool is_name = text->size > start && !isdigit((unsigned char)text->bytes[start]);
    for (size_t at = start; is_name && at < text->size; at++)
        is_name =
            text->bytes[at] == '_' || (!(text->bytes[at] & 0x80) && isalnum((unsigned char)text->bytes[at]));
    if (!is_name) text->size = start;
    if (!is_name && !add_quoted(js, text, key)) return false;
    builder_add_literal(text, ": ");
    return true;
}

static bool add_value(JSContext *js, StringBuilder *text, JSValueConst value, size_t limit, int depth);

static bool add_property(JSContext *js, StringBuilder *text, JSValueConst object, JSAtom key, size_t limit,
                         int depth) {
    JSPropertyDescriptor property;
    if (JS_GetOwnProperty(js, &property, object, key) <= 0) return false;
    bool added = (property.flags & (JS_PROP_GETSET | JS_PROP_ENUMERABLE)) == JS_PROP_ENUMERABLE &&
                 add_value(js, text, property.value, limit, depth);
    JS_FreeValue(js, property.value);
    JS_FreeValue(js, property.getter);
    JS_FreeValue(js, property.setter);
    return added;
}

static bool has_plain_prototype(JSContext *js, JSValueConst object) {
    OWNED own = JS_GetPrototype(js, object);
    OWNED usual = JS_GetClassProto(js, JS_GetClassID(object));
    const Host *host = host_of(js_sim(js));
    return JS_StrictEq(js, own, usual) && !JS_HasProperty(js, own, host->inspector_key);
}

static bool add_object(JSContext *js, StringBuilder *text, JSValueConst object, size_t limit, int depth) {
    bool is_array = JS_GetClassID(object) == ENGINE_CLASS_ARRAY;
    if ((!is_array && JS_GetClassID(object) != ENGINE_CLASS_OBJECT) || !has_plain_prototype(js, object))
        return false;
    uint32_t length = is_array ? js_length(js, object) : 0, key_count;
    JSPropertyEnum *keys;
    if (depth > DEEPEST || length > MOST_ITEMS ||
        JS_GetOwnPropertyNames(js, &keys, &key_count, object, JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK))
        return false;
    /* With no holes and nothing besides, an array's keys are its indices and then `length`. */
    bool fits = !is_array || (key_count == length + 1 && keys[length].atom == ATOM(length));
    uint32_t count = is_array ? length : key_count;
    builder_add_literal(text, is_array ? "[" : "{");
    for (uint32_t i = 0; fits && i < count; i++) {
        builder_add_literal(text, i ? ", " : " ");
        fits = (is_array || add_key(js, text, keys[i].atom)) &&
               add_property(js, text, object, keys[i].atom, limit, depth + 1);
    }
    if (count) builder_add_literal(text, " ");
    builder_add_literal(text, is_array ? "]" : "}");
    JS_FreePropertyEnum(js, keys, key_count);
    return fits;
}

static bool add_value(JSContext *js, StringBuilder *text, JSValueConst value, size_t limit, int depth) {
    bool added = JS_IsObject(value)   ? add_object(js, text, value, limit, depth)
                 : JS_IsString(value) ? add_quoted(js, text, value)
                                      : plain_is_word(value) && builder_add_value(js, text, value);
    return added && text->size <= limit;
}

bool plain_add_data(JSContext *js, StringBuilder *text, JSValueConst value) {
    return host_of(js_sim(js))->inspector_key && add_value(js, text, value, text->size + LONGEST_LINE, 0);
}
