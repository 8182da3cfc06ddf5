/* Joins the JSON reports of shards into the report of one run. */
#ifndef REPORT_MERGE_H
#define REPORT_MERGE_H

#include "loopsim/report.h"

/* As ls_merge, for reports that have been read. */
LsVerdict merge_texts(const LsPrinter *printer, const char *const *names, const LsText *texts, size_t count,
                      char **error);

#endif
