/* Each program that the playground is sent runs in a child process of its own, under caps. */
#ifndef VIEW_SERVER_WORKER_H
#define VIEW_SERVER_WORKER_H

#include <sys/types.h>

#include "loopsim/loopsim.h"

enum { WORKER_SECONDS = 10, WORKER_MEMORY_MIB = 512 };

typedef struct Errand {
    const char *name;
    LsText text;
    int node;         /* or LS_UNSET */
    bool is_thorough; /* otherwise it searches only for as long as typing can wait */
} Errand;

/* The child writes JSON to `*output`, which the caller reads and closes. -1 if it cannot start. */
pid_t worker_start(const Errand *errand, int *output);

/* Waits for the child. nullptr if it wrote its whole answer, or else why not, which the caller frees. */
char *worker_finish(pid_t child);

#endif
