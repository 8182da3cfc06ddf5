/* Results of costly pure functions, kept outside the arena so that each schedule need not work them out. */
#ifndef PROGRAM_MEMO_H
#define PROGRAM_MEMO_H

#include "base/memory.h"
#include "loopsim/loopsim.h"

typedef struct Memo Memo;
typedef VEC(char) MemoBytes;

/* Appends its result. It must leave the run alone. */
typedef void MemoFunction(const void *arguments, MemoBytes *result);

/* `key` is a hash of the function's name and of all its arguments. The result holds until the next call. */
LsText memo_call(const LsProgram *program, uint64_t key, MemoFunction *function, const void *arguments);
/* Takes nullptr too. */
void memo_free(Memo *memo);

#endif
