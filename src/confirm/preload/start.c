/* Settings, the report, and the random delays of a recording. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "confirm/preload/preload.h"

enum { LONGEST_NAP_US = 1500, CANNOT_START = 125 };

Run run;
static unsigned shake;
static const char *report_path;

bool on_main(void) {
    static thread_local int known;
    if (!known) known = gettid() == getpid() ? 1 : -1;
    return known > 0;
}

int shaken(int below) {
    static thread_local unsigned state;
    if (!shake || !run.is_armed) return -1;
    if (!state) state = shake * 2654435761u + (unsigned)(gettid() - getpid());
    return rand_r(&state) % below;
}

void maybe_nap(int one_in) {
    if (shaken(one_in) == 0) usleep((useconds_t)shaken(LONGEST_NAP_US));
}

__attribute__((destructor)) static void report(void) {
    FILE *out = report_path ? fopen(report_path, "w") : nullptr;
    if (!out) return;
    fprintf(out, "%ld %ld %d\n%s", run.reads, run.lag_ms, run.used_io, steps_strayed());
    fclose(out);
}

/* The script is not to see it. */
static const char *take_variable(const char *name) {
    const char *value = getenv(name);
    if (value) value = strdup(value);
    unsetenv(name);
    return value;
}

__attribute__((constructor)) static void start(void) {
    static const char *seed, *steps;
    seed = take_variable("LAG_SHAKE");
    steps = take_variable("LAG_STEPS");
    shake = seed ? (unsigned)strtoul(seed, nullptr, 10) : 0;
    run.script = take_variable("LAG_SCRIPT");
    run.stalls = take_variable("LAG_PLAN");
    report_path = take_variable("LAG_REPORT");
    unsetenv("LD_PRELOAD");
    if (steps && !steps_load(steps)) {
        fprintf(stderr, "lagclock: %s is not a plan\n", steps);
        _exit(CANNOT_START);
    }
    /* Node is not to outlive whoever steers it. */
    if (steps) prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Even if Node is killed, this shows that the preload was there. */
    report();
}
