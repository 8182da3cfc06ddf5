#include "confirm/child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

enum { STREAMS = 2, MOST_OUTPUT = 65 << 20, CHUNK_SIZE = 1 << 16, KILLED = 128, LOOK_EVERY_US = 500 };

static int64_t real_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Its streams are pipes, as the model assumes. */
static int spawn(pid_t *pid, const char *const *words, struct pollfd *streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int ends[STREAMS][2];
    for (int i = 0; i < STREAMS; i++) {
        if (pipe2(ends[i], O_CLOEXEC)) system_failure("make a pipe");
        posix_spawn_file_actions_adddup2(&actions, ends[i][1], STDOUT_FILENO + i);
        streams[i] = (struct pollfd){.fd = ends[i][0], .events = POLLIN};
    }
    int error = posix_spawnp(pid, words[0], &actions, nullptr, (char *const *)words, environ);
    for (int i = 0; i < STREAMS; i++) close(ends[i][1]);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* False if it has to be stopped. */
static bool read_to_end(struct pollfd *streams, Builder *texts, int64_t deadline) {
    while (streams[0].fd >= 0 || streams[1].fd >= 0) {
        int64_t left = deadline - real_ms();
        if (left <= 0) return false;
        if (poll(streams, STREAMS, (int)LESSER(left, INT_MAX)) <= 0) continue;
        for (int i = 0; i < STREAMS; i++) {
            if (!streams[i].revents) continue;
            char chunk[CHUNK_SIZE];
            ssize_t size = read(streams[i].fd, chunk, sizeof chunk);
            if (size > 0) fwrite(chunk, 1, (size_t)size, texts[i].stream);
            if (ftell(texts[i].stream) > MOST_OUTPUT) return false;
            if (size > 0 || (size < 0 && errno == EINTR)) continue;
            close(streams[i].fd);
            streams[i].fd = -1;
        }
    }
    return true;
}

/* A process can close its streams and go on. False if it has to be stopped. */
static bool wait_for_exit(pid_t pid, int *status, int64_t deadline) {
    while (waitpid(pid, status, WNOHANG) == 0) {
        if (real_ms() >= deadline) return false;
        usleep(LOOK_EVERY_US);
    }
    return true;
}

static void stop(pid_t pid, int *status) {
    kill(pid, SIGKILL);
    while (waitpid(pid, status, 0) < 0 && errno == EINTR) {
    }
}

int child_run(Child *child, const char *const *words, int64_t time_ms) {
    pid_t pid;
    struct pollfd streams[STREAMS];
    Builder texts[STREAMS];
    LsText *kept[STREAMS] = {&child->out, &child->err};
    for (int i = 0; i < STREAMS; i++) builder_open(&texts[i]);
    int error = spawn(&pid, words, streams), status = 0;
    int64_t deadline = real_ms() + time_ms;
    child->was_stopped =
        !error && !(read_to_end(streams, texts, deadline) && wait_for_exit(pid, &status, deadline));
    if (child->was_stopped) stop(pid, &status);
    child->exit_code = WIFSIGNALED(status) ? KILLED + WTERMSIG(status) : WEXITSTATUS(status);
    for (int i = 0; i < STREAMS; i++) {
        if (streams[i].fd >= 0) close(streams[i].fd);
        kept[i]->bytes = builder_close(&texts[i]);
        kept[i]->size = texts[i].size;
    }
    return error;
}

void child_free(Child *child) {
    free((char *)child->out.bytes);
    free((char *)child->err.bytes);
    *child = (Child){};
}
