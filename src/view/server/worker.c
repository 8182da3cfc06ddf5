#include "view/server/worker.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report/json.h"
#include "view/document.h"

enum { LOOK_EVERY_US = 10000, US_PER_SECOND = 1000000, KIB_PER_MIB = 1024 };
enum { EXIT_TOO_SLOW = 70, EXIT_TOO_LARGE };
enum {
    QUICK_BUDGET = 4000000,
    THOROUGH_BUDGET = 200000000,
    SEARCH_MEMORY_MIB = 128,
    MOST_CALLBACKS = 200000
};

static const Room QUICK_ROOM = {.orders = 24, .frames_of_one = 50000, .frames = 50000};
static const Room THOROUGH_ROOM = {.orders = 200, .frames_of_one = 50000, .frames = 200000};

/* A run reserves far more address space than it uses, so a limit on that would not do. */
static void look_at_caps(int signal) {
    static volatile sig_atomic_t looks;
    struct rusage usage;
    if (++looks > WORKER_SECONDS * (US_PER_SECOND / LOOK_EVERY_US)) _exit(EXIT_TOO_SLOW);
    /* NOLINTNEXTLINE(bugprone-signal-handler): it is a bare system call. */
    if (!getrusage(RUSAGE_SELF, &usage) && usage.ru_maxrss > (long)WORKER_MEMORY_MIB * KIB_PER_MIB)
        _exit(EXIT_TOO_LARGE);
}

/* The child keeps no socket of the server's, and learns nothing of the folder that it was started in. */
static void confine(int output) {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (dup2(output, STDOUT_FILENO) < 0 || chdir("/")) system_failure("set a child process up");
    closefrom(STDERR_FILENO + 1);
    struct sigaction action = {.sa_handler = look_at_caps, .sa_flags = SA_RESTART | SA_ONSTACK};
    struct itimerval often = {{.tv_usec = LOOK_EVERY_US}, {.tv_usec = LOOK_EVERY_US}};
    if (sigaction(SIGALRM, &action, nullptr) || setitimer(ITIMER_REAL, &often, nullptr) ||
        setrlimit(RLIMIT_CORE, &(struct rlimit){}))
        system_failure("cap a child process");
}

static char *answer(const Errand *errand) {
    LsOptions options = ls_default_options();
    options.node = errand->node;
    options.no_real_files = true;
    options.max_callbacks = MOST_CALLBACKS;
    char *error = nullptr;
    LsProgram *program = ls_load_text(errand->name, errand->text, &options, &error);
    if (!program) return json_for_problem(error);
    LsSearch search = {.jobs = 1,
                       .budget = errand->is_thorough ? THOROUGH_BUDGET : QUICK_BUDGET,
                       .memory_mib = SEARCH_MEMORY_MIB};
    return document_text(ls_explore(program, &search), nullptr,
                         errand->is_thorough ? THOROUGH_ROOM : QUICK_ROOM);
}

pid_t worker_start(const Errand *errand, int *output) {
    int ends[2];
    if (pipe(ends)) return -1;
    fflush(nullptr);
    pid_t child = fork();
    if (!child) {
        confine(ends[1]);
        _exit(fputs(answer(errand), stdout) < 0 || fflush(stdout));
    }
    close(ends[1]);
    if (child < 0) close(ends[0]);
    *output = ends[0];
    return child;
}

char *worker_finish(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code == EXIT_TOO_SLOW)
        return new_text(
            "The playground gives a program %d seconds, and this one needs more. Is a loop endless?",
            WORKER_SECONDS);
    if (code == EXIT_TOO_LARGE)
        return new_text("The playground gives a program %d MiB of memory, and this one needs more.",
                        WORKER_MEMORY_MIB);
    return code ? new_text("The simulation was stopped before it could answer.") : nullptr;
}
