/* A schedule as a short word that is safe in a shell.
 *
 * Format 1, in base 32: the digit 1, the Node version, 20 bits of the source's hash, the answers
 * other than 0, and a check digit. It needs no lag settings: they bound a search, not a schedule. */
#ifndef SEARCH_TOKEN_H
#define SEARCH_TOKEN_H

#include "loop/machine.h"

char *token_write(const LsProgram *program, const Answers *answers);
bool token_read(const LsProgram *program, const char *token, Answers *answers, char **error);

#endif
