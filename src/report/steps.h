/* The steps of a trace, in words. */
#ifndef REPORT_STEPS_H
#define REPORT_STEPS_H

#include "report/words.h"

/* On one line, without its place. */
void print_step(FILE *to, const LsStep *step);
/* Prints the text, cut or padded to so many cells. */
void print_cell(FILE *to, LsText text, size_t width);

void print_trace(const LsPrinter *printer, const LsProgram *program, const LsRun *run);

#endif
