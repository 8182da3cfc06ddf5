/* The small pieces that every text report is made of. */
#ifndef REPORT_WORDS_H
#define REPORT_WORDS_H

#include "base/text.h"
#include "loopsim/report.h"
#include "program/program.h"

/* For the public lists of enumerators, to make a table of their names. */
#define NAME_ROW(enumerator, name) [enumerator] = (name),

typedef struct Phrase {
    char text[32];
} Phrase;

typedef enum Colour { PLAIN, BOLD, DIM, RED, GREEN, YELLOW } Colour;

void set_colour(const LsPrinter *printer, Colour colour);
void print_in(const LsPrinter *printer, Colour colour, const char *format, ...) PRINTF_LIKE(3);

/* The user's text, with control characters and invalid bytes as escapes, so that it stays on one line. */
void print_visibly(FILE *to, LsText text);
/* Each line so, after `indent`. */
void print_indented(FILE *to, const char *indent, const char *lines);

/* In full: "src/a.js:3". */
void print_site(FILE *to, LsSite site);
/* "src/a.js:3: ", or nothing for no place. */
void print_leading_site(FILE *to, LsSite site);
/* As short as is still clear: "line 3" in a scenario, "mkpath/index.js:31" in a package. */
void print_short_site(FILE *to, const LsProgram *program, LsSite site);
/* "no lag", "3 ms lag". */
Phrase lag_phrase(int64_t lag_ms);
void print_lag(FILE *to, int64_t lag_ms);
/* "a.js on Node 24, 3 ms lag". */
void print_run_title(FILE *to, const LsProgram *program, int64_t lag_ms);
/* Whether its error says more than the exit code does. */
bool has_message(const LsOutcome *outcome);
/* "timeout 5ms (retry)". */
void print_task_name(FILE *to, const LsStep *step);
/* "the fs.mkdir at mkpath/index.js:31, called from upload.js:10". True if it ends in such a clause. */
bool print_task(FILE *to, const LsProgram *program, const LsStep *step);

#endif
