/* Signals, and the progress and the time limit of a search. */
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"

enum { QUIET_MS = 500, REDRAW_MS = 100, ECHO_MS = 500 };

static volatile sig_atomic_t is_interrupted;
static struct {
    int64_t end, next_drawing, interrupted_at;
    bool has_drawn;
    struct sigaction usual_interrupt;
} watch;

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void give_up(int signal) {
    const char *message = signal == SIGINT    ? "loopsim: interrupted, so there is no verdict\n"
                          : signal == SIGPIPE ? "loopsim: cannot write the output: the pipe is closed\n"
                                              : "loopsim: cannot write the output: the file is too large\n";
    /* A shell stops its loop only for a child that Ctrl-C has killed. */
    if (write(STDERR_FILENO, message, strlen(message)) < 0 || signal != SIGINT) _exit(LS_NO_VERDICT);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
    raise(SIGINT);
}

void watch_signals(void) {
    static const int SIGNALS[] = {SIGINT, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction action = {.sa_handler = give_up}, before;
        sigfillset(&action.sa_mask);
        if (!sigaction(SIGNALS[i], nullptr, &before) && before.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &action, nullptr);
    }
}

/* A second Ctrl-C ends the process at once. But npm and timeout pass on one that has come already. */
static void interrupt(int number) {
    if (!is_interrupted) watch.interrupted_at = now_ms();
    is_interrupted = true;
    if (now_ms() - watch.interrupted_at < ECHO_MS) return;
    signal(number, SIG_DFL);
    raise(number);
}

static bool progress(void *context, uint64_t runs, size_t outcomes) {
    int64_t now = now_ms();
    if (now >= watch.next_drawing) {
        fprintf(stderr, "\r%" PRIu64 " runs, %zu outcomes so far (Ctrl-C to stop and report)\033[K", runs,
                outcomes);
        watch.next_drawing = now + REDRAW_MS;
        watch.has_drawn = true;
    }
    return !is_interrupted && now < watch.end;
}

bool is_screen(int file) {
    const char *terminal = getenv("TERM");
    return isatty(file) && !(terminal && !strcmp(terminal, "dumb"));
}

void watch_search(LsSearch *search, const Arguments *arguments) {
    watch.end = arguments->values[FLAG_TIME] ? now_ms() + arguments->time_ms : INT64_MAX;
    watch.next_drawing = is_screen(STDERR_FILENO) ? now_ms() + QUIET_MS : INT64_MAX;
    search->progress = progress;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART},
              &watch.usual_interrupt);
}

bool end_watching(void) {
    if (watch.has_drawn) fputs("\r\033[K", stderr);
    if (!is_interrupted) sigaction(SIGINT, &watch.usual_interrupt, nullptr);
    return is_interrupted;
}
