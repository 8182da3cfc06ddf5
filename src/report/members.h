/* Puts members into json-c's objects, and gets them out. */
#ifndef REPORT_MEMBERS_H
#define REPORT_MEMBERS_H

#include <json.h>
#include <stdio.h>

#include "loopsim/loopsim.h"

/* Invalid bytes become U+FFFD. */
json_object *json_of_text(LsText text);
/* The key is not copied. Here and in put_string, nullptr gives null. */
void put_member(json_object *object, const char *key, json_object *value);
void put_string(json_object *object, const char *key, const char *string);
void put_text(json_object *object, const char *key, LsText text);
void put_number(json_object *object, const char *key, int64_t number);
void put_flag(json_object *object, const char *key, bool flag);
void put_hash(json_object *object, const char *key, uint64_t hash);
void put_site(json_object *object, LsSite site);
json_object *put_object(json_object *object, const char *key);
json_object *put_array(json_object *object, const char *key);
/* Returns the item, which the array now owns. */
json_object *add_item(json_object *array, json_object *item);

/* "", 0 and false where the member is missing or of another type. */
const char *get_string(const json_object *object, const char *key);
int64_t get_number(const json_object *object, const char *key);
bool get_flag(const json_object *object, const char *key);
/* nullptr unless it is an array. */
json_object *get_array(const json_object *object, const char *key);

#define JSON_EACH(item, array)                                                                               \
    for (size_t item##_index = 0; (array) && item##_index < json_object_array_length(array); item##_index++) \
        for (json_object * (item) = json_object_array_get_idx(array, item##_index), *item##_once = (array);  \
             item##_once; item##_once = nullptr)

/* It lives as long as the object. */
const char *json_text(json_object *object);
/* Prints it on one line, and frees it. */
void print_json(FILE *to, json_object *object);

#endif
