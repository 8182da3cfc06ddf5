/* Holds each job of libuv's pool before its effect and before its result.
 *
 * A pool thread picks a job up under the pool's mutex, works, and hands the result over under a mutex that
 * lies in the loop. So it is held when it has let go of the first, and again before it takes the second. It
 * holds no lock at either place, so all that the rest of Node can notice is a slow thread. */
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>
#include <threads.h>

#include "confirm/preload/preload.h"

enum { MOST_WORKERS = 1024, NO_JOB = -1, NEAR_ON_STACK = 1 << 16, LONGEST_JOB_MS = 60000 };

typedef struct Worker {
    long job;
    bool is_held, has_worked, may_finish;
    SystemCall until;
} Worker;

/* C11's lock, because the calls of pthreads come back here. It guards all below but `self`. */
static mtx_t lock;
static cnd_t changed;
static atomic_bool is_closed;
static Worker workers[MOST_WORKERS];
static int worker_count;
static long picked_up;
static pthread_mutex_t *_Atomic pool_mutex;
static thread_local Worker *self;

void gate_close(void) {
    mtx_init(&lock, mtx_plain);
    cnd_init(&changed);
    is_closed = true;
}

void gate_open(void) {
    if (!is_closed) return;
    mtx_lock(&lock);
    is_closed = false;
    cnd_broadcast(&changed);
    mtx_unlock(&lock);
}

/* ---- A pool thread's side. These are called with the lock. ---- */

static void hold(void) {
    self->is_held = true;
    cnd_broadcast(&changed);
    while (self->is_held && is_closed) cnd_wait(&changed, &lock);
}

static bool is_in_loop(const void *address) {
    static uintptr_t loop, size;
    if (!loop) {
        loop = (uintptr_t)((void *(*)(void))dlsym(RTLD_DEFAULT, "uv_default_loop"))();
        size = ((size_t (*)(void))dlsym(RTLD_DEFAULT, "uv_loop_size"))();
    }
    return (uintptr_t)address - loop < size;
}

static void before_locking(pthread_mutex_t *mutex) {
    if (!pool_mutex) {
        pool_mutex = mutex;
    } else if (mutex == pool_mutex) {
        self->job = NO_JOB;
    } else if (is_in_loop(mutex)) {
        self->has_worked = true;
        if (!self->may_finish) hold();
    }
    cnd_broadcast(&changed);
}

void gate_reach(SystemCall call) {
    if (!self || !is_closed) return;
    mtx_lock(&lock);
    if (call == self->until && !self->has_worked) hold();
    mtx_unlock(&lock);
}

EXPORTED int pthread_mutex_lock(pthread_mutex_t *mutex) {
    REAL(pthread_mutex_lock);
    if (self && is_closed) {
        mtx_lock(&lock);
        before_locking(mutex);
        mtx_unlock(&lock);
    }
    return real(mutex);
}

EXPORTED int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    REAL(pthread_mutex_unlock);
    bool is_pool = mutex == pool_mutex && is_closed;
    if (is_pool && self) {
        /* The number is taken under the pool's mutex, so it is the job's place in libuv's queue. */
        mtx_lock(&lock);
        *self = (Worker){.job = picked_up++};
        int status = real(mutex);
        hold();
        mtx_unlock(&lock);
        return status;
    }
    int status = real(mutex);
    if (!on_main()) {
        maybe_nap(4);
    } else if (is_pool) {
        run.is_armed = true; /* the job may be the one that opens the script */
        steps_reach(CALL_SUBMIT);
    }
    return status;
}

/* ---- The main thread's side ---- */

static Worker *worker_with(long job) {
    for (int i = 0; i < worker_count; i++)
        if (workers[i].job == job) return &workers[i];
    return nullptr;
}

static bool wait_for_change(const struct timespec *deadline) {
    return cnd_timedwait(&changed, &lock, deadline) == thrd_success;
}

bool gate_release(const Step *step) {
    mtx_lock(&lock);
    struct timespec deadline = real_deadline(PATIENCE_MS);
    while (picked_up <= step->number && wait_for_change(&deadline)) {
    }
    Worker *worker = worker_with(step->number);
    if (worker && (step->action == ACTION_FINISH || (step->action == ACTION_WORK && !worker->has_worked))) {
        worker->until = step->until;
        worker->may_finish = step->action == ACTION_FINISH;
        worker->is_held = false;
        cnd_broadcast(&changed);
        deadline = real_deadline(LONGEST_JOB_MS);
        while (worker->job == step->number && !worker->is_held && wait_for_change(&deadline)) {
        }
    }
    mtx_unlock(&lock);
    return worker != nullptr;
}

/* ---- Which threads are the pool's: libuv alone hands a new thread a semaphore that lies on its own stack.
 * ---- */

static const void *_Atomic last_semaphore;
static void *(*worker_main)(void *);

EXPORTED int sem_init(sem_t *semaphore, int is_shared, unsigned value) {
    REAL(sem_init);
    if ((uintptr_t)semaphore - (uintptr_t)__builtin_frame_address(0) < NEAR_ON_STACK)
        last_semaphore = semaphore;
    return real(semaphore, is_shared, value);
}

static void *start_worker(void *argument) {
    mtx_lock(&lock);
    self = &workers[worker_count++];
    self->job = NO_JOB;
    void *(*start)(void *) = worker_main;
    mtx_unlock(&lock);
    return start(argument);
}

EXPORTED int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attributes,
                            void *(*start)(void *), void *restrict argument) {
    REAL(pthread_create);
    if (!is_closed || !argument || argument != last_semaphore)
        return real(thread, attributes, start, argument);
    mtx_lock(&lock);
    worker_main = start;
    int status = real(thread, attributes, start_worker, argument);
    /* The first mutex that it takes is the pool's, and that must be known before the first job goes in. */
    struct timespec deadline = real_deadline(PATIENCE_MS);
    while (!status && !pool_mutex && wait_for_change(&deadline)) {
    }
    mtx_unlock(&lock);
    return status;
}

/* Node joins its threads when it exits, whatever jobs are out. */
EXPORTED int pthread_join(pthread_t thread, void **result) {
    REAL(pthread_join);
    if (on_main()) gate_open();
    return real(thread, result);
}
