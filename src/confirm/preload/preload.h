/* lagclock.so, which LD_PRELOAD puts into a real Node. `loopsim confirm` and tools/oracle/record share it.
 *
 * It makes Node an infinitely fast machine that is slow just where it is told to be. All that it can do is
 * move the clock forward and keep a pool thread waiting. It touches no queue of Node, libuv or the kernel, so
 * no plan, however wrong, gives an order that Node cannot give. It needs only the C library's symbols, since
 * most builds of Node have libuv linked in.
 *
 * LAG_SCRIPT  the script's path: calls are counted from the moment it is opened
 * LAG_STEPS   a file with a plan, as confirm/steps.h describes
 * LAG_PLAN    or else only stalls, as "read:ms,read:ms", in rising order of read of the loop time
 * LAG_SHAKE   non-zero seed: also delay pool threads and polls at random, in real time only
 * LAG_REPORT  file that receives "reads lag used_io" at exit, and a line on where Node first left the plan */
#ifndef CONFIRM_PRELOAD_PRELOAD_H
#define CONFIRM_PRELOAD_PRELOAD_H

#include <dlfcn.h>
#include <stdatomic.h>
#include <time.h>

#include "confirm/steps.h"

#define EXPORTED __attribute__((visibility("default")))

/* Declares `real`, the function that this one stands in front of. */
#define REAL(name)                                                                                           \
    static typeof(name) *_Atomic real;                                                                       \
    if (!real) real = (typeof(name) *)dlsym(RTLD_NEXT, #name)

/* In real time: how long to wait for something that should be about to happen. */
enum { PATIENCE_MS = 3000 };

/* ---- start.c ---- */

typedef struct Run {
    const char *script, *stalls;
    atomic_bool is_armed; /* the script has been opened */
    bool used_io, used_sockets, is_hushed;
    int wake_fd; /* the loop's own eventfd, once it has been read */
    long reads, lag_ms;
} Run;

extern Run run;

bool on_main(void);
/* A random number, or -1 without LAG_SHAKE. */
int shaken(int below);
void maybe_nap(int one_in);

/* ---- clock.c ---- */

void clock_pass(long ms);
void clock_miss(long ms);
long clock_ms(void);
/* The real time of day, so many milliseconds from now. */
struct timespec real_deadline(long ms);

/* ---- steps.c. Only the main thread may call these. ---- */

bool steps_load(const char *path);
/* There is a plan, and it has not run out. */
bool is_steered(void);
/* The main thread is about to make this call. Takes the steps that are due, and tells if one was for here. */
bool steps_reach(SystemCall call);
long steps_polls(void);
/* Node waits for something that the plan has further on. Takes the steps of the next place, wherever that is,
 * and tells if they should end a sleep. */
bool steps_skip(void);
void steps_abandon(const char *why);
/* Where Node first left the plan, or "". */
const char *steps_strayed(void);

/* ---- poll.c ---- */

/* The main thread would write to this eventfd. True if that is to wait. */
bool put_off_waking(int fd);

/* ---- gate.c ---- */

void gate_close(void);
void gate_open(void);
/* Takes a step that is about a job. False if Node has no such job. */
bool gate_release(const Step *step);
/* Another thread than the main one is about to make this call. */
void gate_reach(SystemCall call);

#endif
