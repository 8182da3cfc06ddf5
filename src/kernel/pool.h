/* libuv's thread pool. A request makes one trip or several, and each trip needs a poll.
 *
 * A trip has two moments: its effect, on the worker, and its result, in poll. Effects are put off
 * until something could tell, so only those that touch the same thing are ever ordered. */
#ifndef KERNEL_POOL_H
#define KERNEL_POOL_H

#include "kernel/watcher.h"
#include "loop/choice.h"

enum { DEFAULT_POOL_THREADS = 4, MOST_POOL_THREADS = 1024 };

/* How long a request takes, from when a thread picks it up. */
typedef struct Takes {
    Millis least, most;
} Takes;

/* It may finish at any time, but poll cannot sleep past it: to be slow costs lag. */
#define UNDECLARED ((Takes){-1, -1})

/* Two that add to the same thing, as to a folder's list of names, can go in either order. */
typedef enum Use { USE_READ = 1, USE_ADD = 2, USE_SET = USE_READ | USE_ADD } Use;
typedef void UseVisitor(void *context, const Job *job, uint64_t thing, Use use);

/* Every member may be nullptr. */
typedef struct JobType {
    /* The effect of the trip that is out. It runs no user code.
     * If it clears `has_worked`, the trip has another effect to come. */
    void (*work)(Sim *sim, Job *job);
    /* Would it matter which of the two trips took effect first? Asked only of jobs of one type. */
    bool (*conflicts)(Sim *sim, const Job *job, const Job *other);
    /* What the trip is about to use. It only helps a sampler to aim. */
    void (*each_use)(Sim *sim, const Job *job, UseVisitor *visit, void *context);
    /* In poll, when a trip is back. True sends it out again, and the task waits. */
    bool (*again)(Sim *sim, Job *job);
    /* Whatever its trips have found so far. */
    void (*digest)(Sim *sim, const Job *job, Digest *digest);
    bool is_lookup; /* name lookups get half of the threads at most */
} JobType;

/* The front end owns the memory, and keeps it while the loop retains the task. */
struct Job {
    Link link;
    Task task;
    const JobType *type;
    Takes takes;     /* the first trip takes all of a declared time */
    Millis due;      /* of a running trip that has a declared time */
    Millis started;  /* when a thread picked this trip up */
    uint64_t stamp;  /* orders it with the ready list */
    uint32_t number; /* of this trip, among all of the run */
    uint32_t trip;   /* from 1 */
    bool has_worked;
    bool is_yielding; /* it is about to take effect, and others may go first */
};

typedef struct Pool {
    Watcher eventfd;
    Link queued, running, done, batch;
    uint32_t count, threads, busy_threads, busy_lookups, trips;
    Millis known_until; /* no running job finished before this */
    const Job *collecting, *synchronous;
    bool signalled, must_finish;
    bool passed_over; /* the last look left a job running */
    bool hurried;     /* the next look must not */
} Pool;

void pool_submit(Sim *sim, Job *job, const JobType *type, Task task, Takes takes);
/* Is there a thread for a trip that is being sent out? */
bool pool_starts_at_once(const Pool *pool, const Job *job);

/* A synchronous call: does the work of `job` now. The effects of trips that are out may land first.
 * Only `type` needs to be set. */
void pool_work_here(Sim *sim, Job *job);

void pool_init(Sim *sim);
/* The threads start with the first job, and after that it has no effect. */
void pool_resize(Sim *sim, int64_t threads);
/* One look at the workers: any of the running jobs may have finished by now, in any order. */
void pool_collect(Sim *sim, bool at_least_one);
/* With no job running, this is all that a look comes to. */
void pool_end_look(Sim *sim);
/* The job that poll cannot sleep past, and its time: now, if that is not declared. nullptr and NEVER if none.
 */
const Job *pool_next_job(const Sim *sim);
Millis pool_next_due(const Sim *sim);
const Job *pool_undeclared_job(const Sim *sim);

void pool_digest(Sim *sim, Digest *digest);
/* Where each job may show up among the sockets. */
void pool_digest_places(Sim *sim, Digest *digest);

#endif
