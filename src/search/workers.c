#include "search/workers.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each worker's mark has cache lines of its own. */
enum { MARK_SPACING = 16 };

int jobs_or_cores(int jobs) {
    cpu_set_t cores;
    return jobs ? jobs : sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
}

void *shared_memory(size_t size) {
    void *memory =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) system_failure("get memory");
    return memory;
}

static bool transfer(int socket, char *bytes, size_t size, bool sending) {
    while (size) {
        ssize_t moved = sending ? send(socket, bytes, size, MSG_NOSIGNAL) : recv(socket, bytes, size, 0);
        if (moved < 0 && errno == EINTR) continue;
        if (moved <= 0) return false;
        bytes += moved;
        size -= (size_t)moved;
    }
    return true;
}

static bool exchange_message(int socket, Message *message, bool sending) {
    if (!transfer(socket, (char *)&message->count, sizeof message->count, sending)) return false;
    VEC_RESERVE(message, message->count);
    return transfer(socket, message->items, message->count, sending);
}

[[noreturn]] static void work(Workers *workers, int socket) {
    /* Ctrl-C reaches the whole group, and it is for the parent to decide what follows. */
    signal(SIGINT, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    VEC_EACH (other, &workers->forked) close(other->socket);
    workers->own_mark = workers->marks + workers->forked.count * MARK_SPACING;
    for (Message request = {}, reply = {}; exchange_message(socket, &request, false); reply.count = 0) {
        workers->serve(workers->context, (LsText){request.items, request.count}, &reply);
        if (!exchange_message(socket, &reply, true)) break;
    }
    _exit(0);
}

static size_t ring_size(const Workers *workers) {
    return (size_t)workers->jobs * workers->depth;
}

static size_t marks_size(const Workers *workers) {
    return (size_t)workers->jobs * MARK_SPACING * sizeof *workers->marks;
}

void workers_fork(Workers *workers) {
    if (workers->jobs < 2 || workers->ring) return;
    workers->ring = new_zeroed(ring_size(workers) * sizeof *workers->ring);
    workers->marks = shared_memory(marks_size(workers));
    workers->sent = workers->asked;
    fflush(nullptr);
    for (int i = 0; i < workers->jobs; i++) {
        int ends[2];
        pid_t pid = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) ? -1 : fork();
        if (pid < 0) system_failure("start a worker");
        close(ends[pid != 0]);
        if (!pid) work(workers, ends[1]);
        VEC_PUSH(&workers->forked, (Worker){.pid = pid, .socket = ends[0]});
    }
}

void workers_stop(Workers *workers) {
    VEC_EACH (worker, &workers->forked) {
        close(worker->socket);
        kill(worker->pid, SIGKILL);
    }
    VEC_EACH (worker, &workers->forked)
        while (waitpid(worker->pid, nullptr, 0) < 0 && errno == EINTR) continue;
    for (size_t i = 0; workers->ring && i < ring_size(workers); i++) free(workers->ring[i].message.items);
    if (workers->marks) munmap((void *)workers->marks, marks_size(workers));
    free(workers->ring);
    free(workers->forked.items);
    free(workers->here.message.items);
    *workers = (Workers){
        .jobs = workers->jobs, .depth = workers->depth, .serve = workers->serve, .context = workers->context};
}

bool workers_have_room(const Workers *workers) {
    return workers->asked - workers->answered < (workers->ring ? ring_size(workers) : 1);
}

static Exchange *exchange_of(Workers *workers, uint64_t task) {
    return workers->ring ? &workers->ring[task % ring_size(workers)] : &workers->here;
}

/* A worker that cannot be written to is found out when it is read from. */
static void hand_out(Workers *workers) {
    for (unsigned load = 0; load < COUNT_OF(workers->forked.items->tasks); load++)
        VEC_EACH (worker, &workers->forked) {
            if (worker->task_count != load || workers->sent == workers->asked) continue;
            exchange_message(worker->socket, &exchange_of(workers, workers->sent)->message, true);
            worker->tasks[worker->task_count++] = workers->sent++;
        }
}

void workers_ask(Workers *workers, const void *request, size_t size) {
    Exchange *exchange = exchange_of(workers, workers->asked++);
    exchange->message.count = 0;
    exchange->is_answered = !workers->ring;
    if (!workers->ring) {
        workers->serve(workers->context, (LsText){request, size}, &exchange->message);
        return;
    }
    message_put(&exchange->message, request, size);
    hand_out(workers);
}

static bool collect(Workers *workers) {
    size_t count = workers->forked.count;
    struct pollfd waiting[count];
    for (size_t i = 0; i < count; i++)
        waiting[i] = (struct pollfd){.fd = workers->forked.items[i].socket, .events = POLLIN};
    if (poll(waiting, count, -1) < 0) return errno == EINTR;
    for (size_t i = 0; i < count; i++) {
        Worker *worker = &workers->forked.items[i];
        if (!waiting[i].revents) continue;
        Exchange *exchange = exchange_of(workers, worker->tasks[0]);
        if (!worker->task_count || !exchange_message(worker->socket, &exchange->message, false)) {
            workers->last_mark = workers->marks[i * MARK_SPACING];
            return false;
        }
        exchange->is_answered = true;
        worker->tasks[0] = worker->tasks[1];
        worker->task_count--;
    }
    hand_out(workers);
    return true;
}

bool workers_answer(Workers *workers, LsText *reply) {
    Exchange *exchange = exchange_of(workers, workers->answered);
    while (!exchange->is_answered)
        if (!collect(workers)) return false;
    workers->answered++;
    *reply = (LsText){exchange->message.items, exchange->message.count};
    return true;
}
