/* Short ways to build values with json-c. Bytes that are not UTF-8 become U+FFFD, so any reader takes them.
 */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <json.h>

#include "base/text.h"

json_object *json_of_text(LsText text);

static inline void json_put_text(json_object *object, const char *key, LsText text) {
    json_object_object_add(object, key, json_of_text(text));
}

/* NULL gives null. */
static inline void json_put_string(json_object *object, const char *key, const char *string) {
    json_object_object_add(object, key, string ? json_of_text(text_of(string)) : NULL);
}

static inline void json_put_number(json_object *object, const char *key, int64_t number) {
    json_object_object_add(object, key, must_have(json_object_new_int64(number)));
}

static inline void json_put_bool(json_object *object, const char *key, bool value) {
    json_object_object_add(object, key, must_have(json_object_new_boolean(value)));
}

/* Returns the item, which the array now owns. */
static inline json_object *json_append(json_object *array, json_object *item) {
    json_object_array_add(array, must_have(item));
    return item;
}

#endif
