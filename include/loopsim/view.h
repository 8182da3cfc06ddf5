/* Runs as pictures: the page, the playground that serves it, and files for Perfetto. */
#ifndef LOOPSIM_VIEW_H
#define LOOPSIM_VIEW_H

#include <stdio.h>

#include "loopsim/search.h"

/* Every page has this in its first 1,000 bytes. */
#define LS_PAGE_MARK "<title>loopsim</title>"

/* One HTML file that needs no other, with the orders of `report`. It opens on `opening`, which is added to
 * them if it is not the ideal schedule. The caller frees the page. nullptr means that the token does not fit.
 */
char *ls_page(LsReport *report, LsSchedule opening, char **error);

/* The steps of ls_trace in the Trace Event format, with an arrow to each callback from the one that
 * scheduled it. */
void ls_write_perfetto(FILE *to, const LsRun *run, const char *name);

enum { LS_DEFAULT_PORT = 5667 };

/* Serves the playground on 127.0.0.1 until SIGINT or SIGTERM. Port 0 takes a free one, which `listening`
 * is told. False if it cannot start. */
bool ls_serve(uint16_t port, void (*listening)(uint16_t port), char **error);

#endif
