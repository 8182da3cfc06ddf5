/* Commands that a person can paste into a shell. */
#ifndef REPORT_SHELL_H
#define REPORT_SHELL_H

#include <stdio.h>

#include "loopsim/loopsim.h"

/* As one word of any sh. */
void print_sh_word(FILE *to, const char *word);
/* `loopsim VERB FILE --replay TOKEN`, and what else the run depends on. */
void print_replay_command(FILE *to, const LsProgram *program, const char *verb, const char *token);

#endif
