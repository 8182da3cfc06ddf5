/* The main thread's clocks. They stand still, unless a step or a sleep moves them, or a busy-wait that no
 * plan foresaw makes them creep. Other threads keep the real ones. */
#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>

#include "confirm/preload/preload.h"

enum { MS = 1000000, SECOND = 1000 * MS, CREEP_NS = 2000 };
/* V8 reads the precise clock thousands of times by itself, so it takes more reads to mean a busy-wait. */
enum { BUSY_AFTER_READS = 1000, SURELY_BUSY_AFTER_READS = 30000 };

/* The simulator's 2025-01-01T00:00:00Z, less the second at which the clock starts. */
#define WALL_CLOCK_OFFSET_S (INT64_C(1735689600) - 1)

static int64_t now_ns = SECOND, missed_ns;
static long wall_streak, precise_streak;

void clock_pass(long ms) {
    now_ns += ms * MS;
    wall_streak = precise_streak = 0;
}

void clock_miss(long ms) {
    missed_ns += ms * MS;
}

long clock_ms(void) {
    return now_ns / MS;
}

static void take_listed_stalls(void) {
    for (char *end; run.stalls && strtol(run.stalls, &end, 10) == run.reads && *end == ':';) {
        long ms = strtol(end + 1, &end, 10);
        clock_pass(ms);
        run.lag_ms += ms;
        run.stalls = end + (*end == ',');
    }
}

static int64_t read_loop_time(void) {
    wall_streak = precise_streak = 0;
    if (!run.is_armed) return now_ns;
    take_listed_stalls();
    run.reads++;
    steps_reach(CALL_CLOCK);
    return now_ns;
}

static int64_t read_other_time(bool is_wall) {
    if (!run.is_armed) return now_ns;
    if (is_wall) steps_reach(CALL_DATE);
    long streak = is_wall ? ++wall_streak : ++precise_streak;
    if (streak > (is_wall && !is_steered() ? BUSY_AFTER_READS : SURELY_BUSY_AFTER_READS)) now_ns += CREEP_NS;
    return now_ns - missed_ns + (is_wall ? WALL_CLOCK_OFFSET_S * SECOND : 0);
}

/* libuv takes the coarse clock for its loop time only at this resolution; that marks its reads. */
EXPORTED int clock_getres(clockid_t id, struct timespec *resolution) {
    REAL(clock_getres);
    if (id != CLOCK_MONOTONIC_COARSE) return real(id, resolution);
    *resolution = (struct timespec){0, MS};
    return 0;
}

static int read_real_clock(clockid_t id, struct timespec *time) {
    REAL(clock_gettime);
    return real(id, time);
}

struct timespec real_deadline(long ms) {
    struct timespec time;
    read_real_clock(CLOCK_REALTIME, &time);
    int64_t ns = time.tv_nsec + ms * MS;
    return (struct timespec){time.tv_sec + ns / SECOND, ns % SECOND};
}

EXPORTED int clock_gettime(clockid_t id, struct timespec *time) {
    bool is_ours = id == CLOCK_MONOTONIC || id == CLOCK_MONOTONIC_COARSE || id == CLOCK_REALTIME;
    if (!is_ours || !on_main()) return read_real_clock(id, time);
    int64_t ns = id == CLOCK_MONOTONIC_COARSE ? read_loop_time() : read_other_time(id == CLOCK_REALTIME);
    *time = (struct timespec){ns / SECOND, ns % SECOND};
    return 0;
}

EXPORTED int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    struct timespec precise;
    clock_gettime(CLOCK_REALTIME, &precise);
    *time = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    return 0;
}
