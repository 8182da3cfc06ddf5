#include "report/members.h"

#include <inttypes.h>

#include "base/text.h"
#include "base/utf8.h"

enum { STYLE = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE };

json_object *json_of_text(LsText text) {
    VEC(char) valid = {};
    VEC_RESERVE(&valid, text.size + 1);
    for (size_t at = 0; at < text.size;) {
        size_t size = text.bytes[at] & 0x80 ? utf8_decode(text.bytes + at, text.size - at, nullptr) : 1;
        LsText character = size ? (LsText){text.bytes + at, size} : text_of(REPLACEMENT_CHARACTER);
        for (size_t i = 0; i < character.size; i++) VEC_PUSH(&valid, character.bytes[i]);
        at += GREATER(size, 1);
    }
    json_object *string = must_have(json_object_new_string_len(valid.items, (int)valid.count));
    free(valid.items);
    return string;
}

void put_member(json_object *object, const char *key, json_object *value) {
    if (json_object_object_add_ex(object, key, value, JSON_C_OBJECT_KEY_IS_CONSTANT)) must_have(nullptr);
}

void put_string(json_object *object, const char *key, const char *string) {
    put_member(object, key, string ? json_of_text(text_of(string)) : nullptr);
}

void put_text(json_object *object, const char *key, LsText text) {
    put_member(object, key, json_of_text(text));
}

json_object *add_item(json_object *array, json_object *item) {
    json_object_array_add(array, must_have(item));
    return item;
}

void put_number(json_object *object, const char *key, int64_t number) {
    put_member(object, key, must_have(json_object_new_int64(number)));
}

void put_flag(json_object *object, const char *key, bool flag) {
    put_member(object, key, must_have(json_object_new_boolean(flag)));
}

void put_hash(json_object *object, const char *key, uint64_t hash) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    put_string(object, key, digits);
}

void put_site(json_object *object, LsSite site) {
    if (!site.file) return;
    put_string(object, "file", site.file);
    put_number(object, "line", site.line);
}

json_object *put_array(json_object *object, const char *key) {
    json_object *array = must_have(json_object_new_array());
    put_member(object, key, array);
    return array;
}

json_object *put_object(json_object *object, const char *key) {
    json_object *member = must_have(json_object_new_object());
    put_member(object, key, member);
    return member;
}

static json_object *get(const json_object *object, const char *key, json_type type) {
    json_object *member = json_object_object_get(object, key);
    return json_object_is_type(member, type) ? member : nullptr;
}

const char *get_string(const json_object *object, const char *key) {
    json_object *member = get(object, key, json_type_string);
    return member ? json_object_get_string(member) : "";
}

int64_t get_number(const json_object *object, const char *key) {
    return json_object_get_int64(get(object, key, json_type_int));
}

bool get_flag(const json_object *object, const char *key) {
    return json_object_get_boolean(get(object, key, json_type_boolean));
}

json_object *get_array(const json_object *object, const char *key) {
    return get(object, key, json_type_array);
}

const char *json_text(json_object *object) {
    return must_have((void *)json_object_to_json_string_ext(object, STYLE));
}

void print_json(FILE *to, json_object *object) {
    fprintf(to, "%s\n", json_text(object));
    json_object_put(object);
}
