/* Runs a real process to its end, and keeps what it prints. */
#ifndef CONFIRM_CHILD_H
#define CONFIRM_CHILD_H

#include "loopsim/loopsim.h"

typedef struct Child {
    LsText out, err;
    int exit_code;    /* 128 and the signal, if it was killed */
    bool was_stopped; /* it took too long, or printed more than a simulated run may */
} Child;

/* `words` ends with nullptr, and the first is looked for on PATH. Returns 0, or the errno of a failed start.
 */
int child_run(Child *child, const char *const *words, int64_t time_ms);
void child_free(Child *child);

#endif
