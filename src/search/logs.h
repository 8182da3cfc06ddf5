/* Compares output with a log, which a terminal, an editor or a CI system may have touched. */
#ifndef SEARCH_LOGS_H
#define SEARCH_LOGS_H

#include "loopsim/search.h"

/* Without colours, carriage returns, spaces at the ends of lines and blank lines at the end; the other lines
 * keep their numbers. A start of a text gives a start of its result. The caller frees the bytes. */
LsText as_logged(LsText text);

typedef struct LogMatch {
    size_t size;    /* of the start of the log that the output has too */
    bool is_astray; /* the output has something else after that */
    bool is_whole;
} LogMatch;

/* The log is the search's wanted output, which is from as_logged. */
LogMatch log_match(LsText out, const LsSearch *search);

#endif
