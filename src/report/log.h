/* The log of a real run, in the form in which a simulated run would print it. */
#ifndef REPORT_LOG_H
#define REPORT_LOG_H

#include "program/source.h"

typedef struct Log {
    Source source; /* its lines keep their numbers */
    bool is_cut;   /* a run may print more */
    /* A report of node:test is written late, so the program's own lines may lie elsewhere in it. */
    bool is_mixed;
} Log;

/* On success, the caller frees the source. */
bool log_read(Log *log, const char *path, char **error);

LsText without_indent(LsText line);
/* Whether node:test's spec reporter wrote it, and not a test. */
bool is_reporters_line(LsText line);

/* The last " (1.5ms)", since a test's name may have one too. It is empty if there is none. */
LsText duration_in(LsText line);

#endif
