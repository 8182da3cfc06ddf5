/* Reports as JSON. docs/reports.md describes the fields. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include <json.h>

#include "report/words.h"

/* Invalid bytes become U+FFFD. */
json_object *json_of_text(LsText text);
/* NULL gives null. */
void put_string(json_object *object, const char *key, const char *string);
void put_text(json_object *object, const char *key, LsText text);
void put_number(json_object *object, const char *key, int64_t number);
void put_flag(json_object *object, const char *key, bool flag);
void put_hash(json_object *object, const char *key, uint64_t hash);
void put_site(json_object *object, LsSite site);
json_object *put_array(json_object *object, const char *key);
/* Returns the item, which the array now owns. */
json_object *add_item(json_object *array, json_object *item);

/* "" and 0 where the member is missing or of another type. */
const char *get_string(const json_object *object, const char *key);
int64_t get_number(const json_object *object, const char *key);
/* NULL unless it is an array. */
json_object *get_array(const json_object *object, const char *key);

#define JSON_EACH(item, array)                                                                               \
    for (size_t item##_index = 0; (array) && item##_index < json_object_array_length(array); item##_index++) \
        for (json_object * (item) = json_object_array_get_idx(array, item##_index), *item##_once = (array);  \
             item##_once; item##_once = NULL)

const char *verdict_name(LsVerdict verdict);
/* LS_BAD_INPUT for a name that is none. */
LsVerdict verdict_named(const char *name);

/* With the format and the command. */
json_object *json_begin(const char *command);
/* With the file and the Node version too. */
json_object *json_about(const char *command, const LsProgram *program);
/* Stands for all that a script is told of the world. */
uint64_t hash_of_options(const LsOptions *options);
void put_outcome(json_object *object, const LsOutcome *outcome);
void put_failures(json_object *object, const LsReport *report);
json_object *json_of_report(const LsReport *report);
/* It lives as long as the object. */
const char *json_text(json_object *object);
/* Prints it on one line, and frees it. */
void print_json(FILE *to, json_object *object);

#endif
