/* The main thread's poll. It reports all that the kernel does, and a sleep takes no real time. */
#include <sys/epoll.h>
#include <sys/eventfd.h>

#include "confirm/preload/preload.h"

/* A plan moves the clock of a spinning loop by itself, once in every SPINS_PER_MS turns. */
enum { SPINS_PER_MS = 1000, MOST_PLANNED_SPINS = 5 * SPINS_PER_MS, BACKGROUND_PATIENCE_MS = 500 };

/* The public head of uv_loop_t, the same in all of libuv 1.x since 1.20. */
typedef struct LoopHead {
    void *data;
    unsigned active_handles;
    void *handle_queue[2];
    unsigned active_requests;
} LoopHead;

typedef struct Look {
    int fd, most;
    struct epoll_event *events;
    const sigset_t *mask;
} Look;

/* V8 wakes the loop when it would like to collect garbage, and that would decide where the pool's results
 * stand among the sockets. So it waits for the next of those, or until the loop has nothing else to wait for.
 */
static bool is_owed_waking;

bool put_off_waking(int fd) {
    bool waits = run.is_hushed && fd == run.wake_fd;
    is_owed_waking |= waits;
    return waits;
}

static void wake_if_owed(void) {
    if (is_owed_waking) eventfd_write(run.wake_fd, 1);
    is_owed_waking = false;
}

static int look_for(const Look *look, int real_ms) {
    REAL(epoll_pwait);
    return real(look->fd, look->events, look->most, real_ms, look->mask);
}

static bool has_requests(void) {
    static LoopHead *(*default_loop)(void);
    if (!default_loop) default_loop = (LoopHead * (*)(void)) dlsym(RTLD_DEFAULT, "uv_default_loop");
    return default_loop && default_loop()->active_requests > 0;
}

/* Whatever is in flight finishes before any timer is due. */
static int poll_freely(const Look *look, int timeout) {
    static long spins, polls;
    bool in_flight = has_requests(), is_first = run.is_armed && polls++ == 0;
    wake_if_owed();
    if (timeout != 0)
        spins = 0;
    else if (++spins % SPINS_PER_MS == 0)
        clock_pass(1);
    /* A finished pool job that this look misses is a job that took a little longer. The first look
     * cannot come back empty: start-up has signalled the loop, and on Node 26 that drains the ticks. */
    if (in_flight && !is_first && !run.used_sockets && timeout == 0 && shaken(3) == 0) return 0;
    maybe_nap(3);
    int ready = look_for(look, timeout <= 0 ? timeout : in_flight ? PATIENCE_MS : 0);
    run.used_io |= run.is_armed && in_flight;
    if (ready == 0 && timeout > 0) clock_pass(timeout);
    return ready;
}

static int glance_by_plan(const Look *look) {
    static long spins, since;
    if (since != clock_ms()) spins = 0;
    since = clock_ms();
    steps_reach(CALL_POLL);
    if (++spins > MOST_PLANNED_SPINS) steps_abandon("Node's loop kept spinning");
    return look_for(look, 0);
}

/* It comes back empty only once its time is up. It may oversleep, as a slow machine does. */
static int sleep_by_plan(const Look *look, int timeout) {
    long begun = clock_ms();
    /* In some builds of Node the first poll sleeps. Later, V8 may be compiling something for the script. */
    bool is_planned = steps_reach(CALL_SLEEP), may_wake = is_planned || steps_polls() > 1;
    if (!is_planned) wake_if_owed();
    for (;; may_wake = steps_skip()) {
        long left = timeout < 0 ? timeout : timeout - (clock_ms() - begun);
        if (timeout > 0 && left <= 0) return look_for(look, 0);
        if (!is_steered()) return poll_freely(look, (int)left);
        int ready = look_for(look, may_wake ? BACKGROUND_PATIENCE_MS : 0);
        if (ready) return ready;
    }
}

EXPORTED int epoll_pwait(int fd, struct epoll_event *events, int most, int timeout, const sigset_t *mask) {
    Look look = {fd, most, events, mask};
    if (!on_main()) return look_for(&look, timeout);
    if (!is_steered()) return poll_freely(&look, timeout);
    return timeout ? sleep_by_plan(&look, timeout) : glance_by_plan(&look);
}

EXPORTED int epoll_wait(int fd, struct epoll_event *events, int most, int timeout) {
    return epoll_pwait(fd, events, most, timeout, nullptr);
}
