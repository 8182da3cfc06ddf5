/* What people and CI systems read. */
#ifndef LOOPSIM_REPORT_H
#define LOOPSIM_REPORT_H

#include <stdio.h>

#include "loopsim/search.h"

/* Of JSON reports and of expectation files. */
enum { LS_REPORT_FORMAT = 1 };

#define LS_FORMATS(X)                                                                                        \
    X(LS_FORMAT_TEXT, "text")                                                                                \
    X(LS_FORMAT_JSON, "json")                                                                                \
    X(LS_FORMAT_TAP, "tap")                                                                                  \
    X(LS_FORMAT_JUNIT, "junit")                                                                              \
    X(LS_FORMAT_GITHUB, "github")                                                                            \
    X(LS_FORMAT_PERFETTO, "perfetto")
typedef enum LsFormat { LS_FORMATS(LS_ENUMERATOR) LS_FORMAT_COUNT } LsFormat;

typedef struct LsPrinter {
    FILE *to;
    LsFormat format; /* text or JSON, except where a function says more */
    bool colours;
} LsPrinter;

/* Text is the run's steps, so it needs one from ls_trace. */
void ls_print_run(const LsPrinter *printer, const LsProgram *program, const LsRun *run);
/* Why an outcome has no verdict, and where. */
void ls_print_no_verdict(const LsPrinter *printer, const LsOutcome *outcome);

/* It explains the report first, as far as the format shows reasons. */
void ls_print_report(const LsPrinter *printer, LsReport *report);
/* Reports of one file on up to LS_MOST_VERSIONS Node versions, and which orders differ between them. */
void ls_print_versions(const LsPrinter *printer, LsReport *const *reports, size_t count);

/* The cause, and then this schedule and the ideal machine's side by side. */
LsVerdict ls_explain(const LsPrinter *printer, const LsProgram *program, LsSchedule schedule, char **error);
/* The same for the least-lag schedule that prints a log. LS_FAILED means that none does. */
LsVerdict ls_explain_output(const LsPrinter *printer, const LsProgram *program, const LsSearch *search,
                            const char *log_path, char **error);

typedef struct LsCheck {
    LsStrings paths; /* files and folders */
    const int *versions;
    size_t version_count; /* with none, each file's own */
    LsOptions options;
    LsSearch search; /* its shard is a part of the files; with a seed_count, what is too large is sampled */
    bool updates;    /* writes each file's orders beside it, as NAME.orders */
} LsCheck;

/* In any format but Perfetto's. A bad file is one of the results, and sets no `error`. */
LsVerdict ls_check(const LsPrinter *printer, const LsCheck *check, char **error);

/* Joins the JSON reports of shards. Those of sweep give JSON, and those of check any format. */
LsVerdict ls_merge(const LsPrinter *printer, LsStrings paths, char **error);

#endif
