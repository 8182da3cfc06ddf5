/* The expectation file beside a program: `format 1`, then for each version `node N` and its `expect order`
 * lines. */
#ifndef CHECK_STORED_H
#define CHECK_STORED_H

#include "loopsim/report.h"
#include "program/program.h"

#define ORDERS_ENDING ".orders"

typedef struct Section {
    int node;
    Directives orders;
    char *replacement; /* the lines to write in their place, or nullptr */
} Section;

typedef struct Stored {
    char *path;
    bool exists;
    VEC(Section) sections;
} Stored;

/* That there is no such file is no error. Free it whatever this returns. */
bool stored_read(Stored *stored, const char *program_path, char **error);
/* The same for text that has been read, once `path` is set. */
bool stored_parse(Stored *stored, LsText text, char **error);
void stored_free(Stored *stored);

/* nullptr if it has none for this version. */
const Directives *stored_orders(const Stored *stored, int node);

void stored_replace(Stored *stored, const LsReport *report);
/* If anything was replaced. */
bool stored_write(Stored *stored, char **error);

#endif
