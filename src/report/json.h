/* Reports as JSON. docs/reports.md describes the fields. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "report/members.h"
#include "report/words.h"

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

#endif
