#include "kernel/pool.h"

#include "kernel/wakeup.h"
#include "loop/sim.h"
#include "program/program.h"

#define JOB_OF(in_list) OWNER(in_list, Job, link)

static bool is_declared(const Job *job) {
    return job->takes.least >= 0;
}

/* ---- Starting ---- */

static bool may_start(const Pool *pool, const Job *job) {
    return !job->type->is_lookup || pool->busy_lookups < (pool->threads + 1) / 2;
}

bool pool_starts_at_once(const Pool *pool, const Job *job) {
    return pool->busy_threads < pool->threads && may_start(pool, job);
}

/* The thread became free at some time from `earliest` to `latest`. */
static void start(Sim *sim, Job *job, Millis earliest, Millis latest) {
    Pool *pool = &sim->kernel.pool;
    earliest = GREATER(earliest, job->started);
    latest = GREATER(latest, earliest);
    list_remove(&job->link);
    list_append(&pool->running, &job->link);
    pool->busy_threads++;
    pool->busy_lookups += job->type->is_lookup;
    job->started = job->due = earliest;
    SIM_EMIT(sim, .kind = EVENT_STARTED, .task = &job->task, .job = job);
    if (!is_declared(job)) return;
    Takes takes = job->trip == 1 ? job->takes : (Takes){};
    job->due += kernel_choose_duration(sim, (Takes){takes.least, takes.most + latest - earliest});
}

static void send_lookups_to_the_back(Pool *pool) {
    Link lookups;
    list_init(&lookups);
    for (Link *link = pool->queued.next, *next; link != &pool->queued; link = next) {
        next = link->next;
        if (!JOB_OF(link)->type->is_lookup) continue;
        list_remove(link);
        list_append(&lookups, link);
    }
    list_move(&pool->queued, &lookups);
}

/* All waiting lookups share one place in libuv's queue. Whenever a thread meets it, it goes to the back. */
static Job *next_for_free_thread(Pool *pool) {
    if (list_empty(&pool->queued)) return nullptr;
    Job *first = JOB_OF(pool->queued.next);
    if (first->type->is_lookup) send_lookups_to_the_back(pool);
    if (!may_start(pool, first)) first = JOB_OF(pool->queued.next);
    return may_start(pool, first) ? first : nullptr;
}

static void send_out(Sim *sim, Job *job) {
    Pool *pool = &sim->kernel.pool;
    job->trip++;
    job->number = pool->trips++;
    job->stamp = ++sim->kernel.last_stamp;
    job->started = sim->clock.now;
    job->has_worked = false;
    list_append(&pool->queued, &job->link);
    SIM_EMIT(sim, .kind = EVENT_SUBMITTED, .task = &job->task, .job = job);
    if (pool_starts_at_once(pool, job)) start(sim, job, job->started, job->started);
}

void pool_submit(Sim *sim, Job *job, const JobType *type, Task task, Takes takes) {
    *job = (Job){.type = type, .task = task, .takes = takes};
    sim->kernel.pool.count++;
    task_retain(sim, &task);
    send_out(sim, job);
}

/* ---- Effects ---- */

static bool could_come_first(Sim *sim, const Job *other, const Job *job) {
    return other != job && !other->has_worked && !other->is_yielding && other->type == job->type &&
           job->type->conflicts(sim, job, other);
}

/* The ideal machine works in the order of submission. For a synchronous call, it has done the work
 * that it has had any time for. */
static bool ideally_first(const Sim *sim, const Job *other, const Job *job) {
    if (is_declared(other)) return false;
    return job == sim->kernel.pool.synchronous ? other->started < sim->clock.now
                                               : other->number < job->number;
}

static Job *choose_next_effect(Sim *sim, Job *job) {
    Pool *pool = &sim->kernel.pool;
    const Job *order[pool->busy_threads + 1];
    uint32_t count = 0, own_place = 0;
    for (int ahead = 1; ahead >= 0; ahead--) {
        LIST_EACH (link, &pool->running) {
            const Job *other = JOB_OF(link);
            bool overdue = is_declared(other) && other->due < sim->clock.now && job == pool->synchronous;
            if (!could_come_first(sim, other, job)) continue;
            if (overdue) return JOB_OF(link);
            if (ideally_first(sim, other, job) == ahead) order[count++] = other;
        }
        if (ahead) order[own_place = count++] = job == pool->synchronous ? nullptr : job;
    }
    uint32_t answer =
        choose(sim, &(Choice){.kind = CHOICE_EFFECT, .options = count, .jobs = order, .job_count = count});
    if (answer != own_place) return (Job *)order[answer];
    /* The others come after this one, and so after every socket that this one comes after. */
    for (uint32_t i = 0; i < count; i++)
        if (i != own_place) ((Job *)order[i])->stamp = GREATER(order[i]->stamp, job->stamp);
    return job;
}

static void take_effect(Sim *sim, Job *job) {
    if (job->has_worked) return;
    if (job->type->conflicts) {
        job->is_yielding = true;
        for (Job *first; (first = choose_next_effect(sim, job)) != job;) {
            take_effect(sim, first);
            job->stamp = GREATER(job->stamp, first->stamp);
        }
        job->is_yielding = false;
    }
    job->has_worked = true;
    if (job != sim->kernel.pool.synchronous)
        SIM_EMIT(sim, .kind = EVENT_EFFECT, .task = &job->task, .job = job);
    if (job->type->work) job->type->work(sim, job);
}

static bool queued_job_conflicts(Sim *sim, const Job *job) {
    LIST_EACH (link, &sim->kernel.pool.queued)
        if (could_come_first(sim, JOB_OF(link), job)) return true;
    return false;
}

void pool_work_here(Sim *sim, Job *job) {
    Pool *pool = &sim->kernel.pool;
    *job = (Job){.type = job->type, .stamp = sim->kernel.last_stamp};
    pool->synchronous = job;
    /* A job that waits for a thread can only come first if others finish. */
    if (job->type->conflicts && queued_job_conflicts(sim, job)) pool_collect(sim, false);
    take_effect(sim, job);
    pool->synchronous = nullptr;
    /* It tells this call from the next one in the same callback. */
    sim_saw(sim, CHOICE_EFFECT);
}

/* ---- Finishing ---- */

/* Sockets that were ready before the job went out come first; later ones may or may not. */
static void signal_eventfd(Sim *sim, const Job *job) {
    Kernel *kernel = &sim->kernel;
    kernel->pool.signalled = true;
    Watcher *eventfd = &kernel->pool.eventfd;
    if (list_linked(&eventfd->in_ready)) return;
    Link *place = &kernel->ready;
    uint32_t places = 1;
    for (; place->prev != &kernel->ready && OWNER(place->prev, Watcher, in_ready)->stamp > job->stamp;
         places++)
        place = place->prev;
    for (uint32_t later = choose(sim, &(Choice){.kind = CHOICE_ARRIVAL, .options = places}); later; later--)
        place = place->next;
    eventfd->stamp = place->prev == &kernel->ready
                         ? job->stamp
                         : GREATER(job->stamp, OWNER(place->prev, Watcher, in_ready)->stamp);
    list_insert_before(place, &eventfd->in_ready);
}

static Millis earliest_declared_due(const Pool *pool) {
    Millis due = NEVER;
    LIST_EACH (link, &pool->running)
        if (is_declared(JOB_OF(link))) due = LESSER(due, JOB_OF(link)->due);
    return due;
}

static void finish(Sim *sim, Job *job) {
    Pool *pool = &sim->kernel.pool;
    pool->collecting = job;
    while (!job->has_worked) take_effect(sim, job);
    list_remove(&job->link);
    list_append(&pool->done, &job->link);
    pool->busy_threads--;
    pool->busy_lookups -= job->type->is_lookup;
    SIM_EMIT(sim, .kind = EVENT_FINISHED, .task = &job->task, .job = job);
    signal_eventfd(sim, job);

    pool->known_until = GREATER(pool->known_until, job->due);
    Job *next = next_for_free_thread(pool);
    if (next) {
        Millis latest = is_declared(job) ? job->due : LESSER(sim->clock.now, earliest_declared_due(pool));
        start(sim, next, pool->known_until, latest);
    }
    pool->collecting = nullptr;
}

/* Declared jobs finish in the order of their times. One that is due in this very millisecond may
 * finish just before the look, or just after. */
static Job *choose_next_finisher(Sim *sim) {
    Pool *pool = &sim->kernel.pool;
    Millis due = earliest_declared_due(pool), now = sim->clock.now;
    const Job *able[pool->busy_threads];
    uint32_t count = 0;
    LIST_EACH (link, &pool->running) {
        const Job *job = JOB_OF(link);
        if (!is_declared(job) || (job->due == due && due <= now)) able[count++] = job;
    }
    if (!count) return nullptr;
    bool may_stop = !pool->must_finish && due >= now;
    uint32_t answer = choose(
        sim, &(Choice){.kind = CHOICE_FINISH, .options = count + may_stop, .jobs = able, .job_count = count});
    return answer < count ? (Job *)able[answer] : nullptr;
}

void pool_collect(Sim *sim, bool at_least_one) {
    Pool *pool = &sim->kernel.pool;
    pool->must_finish = at_least_one || pool->hurried;
    for (Job *job; pool->busy_threads && (job = choose_next_finisher(sim));) {
        pool->must_finish = false;
        finish(sim, job);
    }
    pool_end_look(sim);
}

void pool_end_look(Sim *sim) {
    Pool *pool = &sim->kernel.pool;
    pool->must_finish = pool->hurried = false;
    pool->passed_over = pool->busy_threads > 0;
    pool->known_until = sim->clock.now;
    /* What is still running finishes after every socket that is ready by now. */
    LIST_EACH (link, &pool->running) JOB_OF(link)->stamp = sim->kernel.last_stamp;
}

const Job *pool_undeclared_job(const Sim *sim) {
    LIST_EACH (link, &sim->kernel.pool.running)
        if (!is_declared(JOB_OF(link))) return JOB_OF(link);
    return nullptr;
}

const Job *pool_next_job(const Sim *sim) {
    const Job *next = nullptr;
    LIST_EACH (link, &sim->kernel.pool.running) {
        if (!is_declared(JOB_OF(link))) return JOB_OF(link);
        if (!next || JOB_OF(link)->due < next->due) next = JOB_OF(link);
    }
    return next;
}

Millis pool_next_due(const Sim *sim) {
    const Job *job = pool_next_job(sim);
    return !job ? NEVER : is_declared(job) ? job->due : sim->clock.now;
}

/* ---- Results ---- */

static unsigned eventfd_readiness(Sim *sim, const Watcher *watcher) {
    return sim->kernel.pool.signalled ? IO_READ : 0;
}

static void deliver(Sim *sim, Job *job) {
    if (job->type->again && job->type->again(sim, job)) {
        SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_TRIP, .task = &job->task, .job = job);
        sim->work += WORK_PER_CALLBACK;
        send_out(sim, job);
        drain(sim);
        return;
    }
    Task task = job->task;
    sim->kernel.pool.count--;
    loop_enter(sim, &task);
    task_release(sim, &task);
}

static void serve_eventfd(Sim *sim, Watcher *watcher, unsigned events) {
    Pool *pool = &sim->kernel.pool;
    SIM_CALL(sim, CALL_WAKE);
    /* More may have finished since poll looked, if that was a while ago. */
    if (sim->kernel.served_a_socket || earliest_declared_due(pool) < sim->clock.now) pool_collect(sim, false);
    pool->signalled = false;
    list_move(&pool->batch, &pool->done);
    while (!list_empty(&pool->batch)) deliver(sim, JOB_OF(list_shift(&pool->batch)));
    mailboxes_serve(sim);
}

void pool_resize(Sim *sim, int64_t threads) {
    if (!sim->kernel.pool.trips) sim->kernel.pool.threads = (uint32_t)threads;
}

void pool_init(Sim *sim) {
    static const WatcherType EVENTFD = {.readiness = eventfd_readiness, .serve = serve_eventfd};
    Pool *pool = &sim->kernel.pool;
    list_init(&pool->queued);
    list_init(&pool->running);
    list_init(&pool->done);
    list_init(&pool->batch);
    pool_resize(sim, sim->program->pool_threads);
    pool->eventfd =
        (Watcher){.type = &EVENTFD, .identity = UINT32_MAX, .wanted = IO_READ, .registered = IO_READ};
    /* Start-up leaves it signalled, so the first poll never sleeps. */
    pool->signalled = !sim->node->before_node_11;
    watcher_wake(sim, &pool->eventfd);
}

/* ---- Digests ---- */

static void digest_job(Sim *sim, const Job *job, Digest *digest) {
    digest_add(digest, (uint64_t)job->trip << 4 | (uint64_t)(job == sim->kernel.pool.collecting) << 3 |
                           (uint64_t)job->is_yielding << 2 | (uint64_t)job->has_worked << 1 |
                           is_declared(job));
    task_digest(sim, &job->task, digest);
    if (job->type->digest) job->type->digest(sim, job, digest);
}

static void digest_jobs(Sim *sim, const Link *list, Digest *digest) {
    LIST_EACH (link, list) digest_job(sim, JOB_OF(link), digest);
    digest_add(digest, 0);
}

/* When a declared job waits for a thread, it matters just when the others finish, not only in
 * which order. */
static bool times_matter_exactly(const Pool *pool) {
    bool exactly = false;
    LIST_EACH (link, &pool->queued) exactly |= is_declared(JOB_OF(link));
    return exactly || (pool->collecting != nullptr && earliest_declared_due(pool) != NEVER);
}

/* Undeclared jobs may finish in any order, so the order in which they started says nothing. Each is cut
 * down to one word, and the words are added up. Among sockets, pool_digest_places goes by that order. */
static void digest_running(Sim *sim, Digest *digest, bool exactly) {
    bool is_ordered = exactly || sim->kernel.parts[PART_NETWORK];
    uint64_t unordered = 0;
    LIST_EACH (link, &sim->kernel.pool.running) {
        const Job *job = JOB_OF(link);
        DigestMark mark = digest_mark(digest);
        digest_job(sim, job, digest);
        if (exactly)
            digest_add(digest, (uint64_t)(job->due - digest->now));
        else if (is_declared(job))
            digest_time(digest, job->due);
        else if (!is_ordered)
            unordered += digest_take(digest, mark);
    }
    digest_add(digest, unordered);
}

void pool_digest(Sim *sim, Digest *digest) {
    const Pool *pool = &sim->kernel.pool;
    digest_add(digest, (uint64_t)pool->count << 4 | (uint64_t)list_linked(&pool->eventfd.in_batch) << 3 |
                           (uint64_t)(pool->synchronous != nullptr) << 2 | (uint64_t)pool->must_finish << 1 |
                           pool->signalled);
    /* While it keeps its place on the ready list, it comes before every socket, even one that is yet to be
     * made. */
    if (digest->needs & NEEDS_READY_PLACE) digest_add(digest, list_linked(&pool->eventfd.in_ready));
    if (!pool->count) return;
    bool exactly = times_matter_exactly(pool);
    digest_running(sim, digest, exactly);
    digest_jobs(sim, &pool->queued, digest);
    digest_jobs(sim, &pool->done, digest);
    digest_jobs(sim, &pool->batch, digest);
    if (!exactly) return;
    digest_add(digest, (uint64_t)(pool->known_until - digest->now));
    LIST_EACH (link, &pool->queued) digest_add(digest, (uint64_t)(JOB_OF(link)->started - digest->now));
}

static void digest_places(Sim *sim, const Link *jobs, Digest *digest) {
    LIST_EACH (job, jobs) {
        uint64_t later_sockets = 0;
        LIST_EACH (link, &sim->kernel.ready)
            later_sockets += OWNER(link, Watcher, in_ready)->stamp > JOB_OF(job)->stamp;
        digest_add(digest, later_sockets);
    }
}

void pool_digest_places(Sim *sim, Digest *digest) {
    digest_places(sim, &sim->kernel.pool.running, digest);
    digest_places(sim, &sim->kernel.pool.queued, digest);
    if (sim->kernel.pool.collecting) digest_places(sim, &sim->kernel.pool.done, digest);
}
