/* The results of `check`, in each format. They are read from its JSON report, so a merged one prints alike.
 */
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "report/json.h"

void print_results_head(const LsPrinter *printer);
/* As soon as it is known. Formats that begin with the totals wait for the end. */
void print_result(const LsPrinter *printer, const json_object *report, size_t index);
/* Frees the report. */
LsVerdict print_results_end(const LsPrinter *printer, json_object *report);

#endif
