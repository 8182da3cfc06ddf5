/* The small pieces that every text report is made of. */
#ifndef REPORT_WORDS_H
#define REPORT_WORDS_H

#include "base/text.h"
#include "loopsim/report.h"
#include "program/program.h"

typedef enum Colour { PLAIN, BOLD, DIM, RED, GREEN, YELLOW } Colour;

void set_colour(const LsPrinter *printer, Colour colour);
void print_in(const LsPrinter *printer, Colour colour, const char *format, ...) PRINTF_LIKE(3);

/* The user's text, with control characters and invalid bytes as escapes, so that it stays on one line. */
void print_visibly(FILE *to, LsText text);
/* Each line so, after `indent`. */
void print_indented(FILE *to, const char *indent, const char *lines);

/* In full: "src/a.js:3". */
void print_site(FILE *to, LsSite site);
/* As short as is still clear: "line 3" in a scenario, "mkpath/index.js:31" in a package. */
void print_short_site(FILE *to, const LsProgram *program, LsSite site);
/* "no lag", "3 ms lag". */
void print_lag(FILE *to, int64_t lag_ms);
/* "the fs.mkdir at mkpath/index.js:31, called from upload.js:10". True if it ends in such a clause. */
bool print_task(FILE *to, const LsProgram *program, const LsStep *step);

/* As one word of any sh. */
void print_sh_word(FILE *to, const char *word);
/* A line for the shell: `loopsim VERB FILE`, then the flag and its value, and what else the run depends on.
 */
void print_command(FILE *to, const LsProgram *program, const char *verb, const char *flag, const char *value);

#endif
