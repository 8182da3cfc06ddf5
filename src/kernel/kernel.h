/* What libuv sees of the operating system: epoll's ready list, and things that happen in time.
 * A socket is a Watcher. The thread pool is one more, whose descriptor is its eventfd. */
#ifndef KERNEL_KERNEL_H
#define KERNEL_KERNEL_H

#include "kernel/pool.h"
#include "kernel/watcher.h"

/* Something that the kernel does by itself, at a time. It never keeps the loop alive. */
typedef struct Alarm {
    Link link;
    Millis due;
    /* Runs no user code. The clock may be past `due` by now. */
    void (*ring)(Sim *sim, struct Alarm *alarm);
    uint64_t identity; /* for digests */
} Alarm;

/* A part of the kernel that only some programs use. It is made in the arena, on first use. */
typedef struct Part {
    void (*digest)(Sim *sim, const struct Part *part, Digest *digest);
    /* May be nullptr. Names one thing of its own that keeps the loop alive, if there is one. */
    bool (*describe_alive)(Sim *sim, const struct Part *part, Label *label);
} Part;

typedef enum PartName { PART_FILES, PART_NETWORK, PART_WAKEUPS, PART_COUNT } PartName;

typedef struct Kernel {
    Pool pool;
    Link ready, changed, batch;
    Link pending, pending_batch;
    Link closing, closing_batch;
    Link alarms;
    Watcher *serving;
    uint64_t last_stamp;
    bool served_a_socket; /* in this batch */
    Takes choosing;       /* the range that a duration is being chosen from */
    /* Referenced active handles, and requests in flight off the pool. Their owners keep this count. */
    uint32_t keeping_alive;
    Part *parts[PART_COUNT];
} Kernel;

/* Any time in a declared range; 0 for UNDECLARED. */
Millis kernel_choose_duration(Sim *sim, Takes takes);

/* Alarms that are due together ring in the order in which they were set. */
void alarm_set(Sim *sim, Alarm *alarm, Millis due);
void alarm_cancel(Alarm *alarm);
/* NEVER if none is set. */
Millis kernel_next_alarm(const Sim *sim);
/* Rings those that are overdue. Call it at the start of a system call that could tell. */
void kernel_catch_up(Sim *sim);

void kernel_init(Sim *sim);
void kernel_run_pending(Sim *sim);
void kernel_poll(Sim *sim, bool may_sleep, Millis wake_at);
void kernel_run_closing(Sim *sim);
void kernel_digest(Sim *sim, Digest *digest);

#endif
