/* Serves requests, here or in forked workers, and gives the replies in the order of asking. */
#ifndef SEARCH_WORKERS_H
#define SEARCH_WORKERS_H

#include <sys/types.h>

#include "base/message.h"

/* So short that writing one never blocks. */
enum { LONGEST_REQUEST = 16 << 10 };

typedef struct Worker {
    pid_t pid;
    int socket;
    uint64_t tasks[2]; /* the second is there so that it never waits for the next */
    unsigned task_count;
} Worker;

typedef struct Exchange {
    Message message; /* the request, and then the reply */
    bool is_answered;
} Exchange;

/* Set the first four members. Until workers_fork, requests are served at once, in this process. */
typedef struct Workers {
    int jobs;
    unsigned depth; /* how many requests may be open for each worker */
    void (*serve)(void *context, LsText request, Message *reply);
    void *context;

    VEC(Worker) forked;
    Exchange *ring, here;
    uint64_t asked, sent, answered;
    volatile uint64_t *marks, *own_mark;
    uint64_t last_mark; /* of a worker that died */
} Workers;

/* 0 means one for each core. */
int jobs_or_cores(int jobs);
/* Zeroed memory that workers forked later can read as it changes. Only what is touched is taken. */
void *shared_memory(size_t size);

/* No request may be open. It does nothing the second time, or with one job. */
void workers_fork(Workers *workers);
/* Drops the open requests. The workers can be forked again. */
void workers_stop(Workers *workers);

bool workers_have_room(const Workers *workers);
void workers_ask(Workers *workers, const void *request, size_t size);
/* The reply holds until the next request. False if a worker has died. */
bool workers_answer(Workers *workers, LsText *reply);

static inline bool workers_are_idle(const Workers *workers) {
    return workers->asked == workers->answered;
}

/* From `serve`: says what it is at, in case it dies. */
static inline void workers_mark(Workers *workers, uint64_t mark) {
    if (workers->own_mark) *workers->own_mark = mark;
}

#endif
