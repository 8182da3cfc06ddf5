/* A descriptor that the loop watches, and its place in epoll's and libuv's queues. */
#ifndef KERNEL_WATCHER_H
#define KERNEL_WATCHER_H

#include "base/list.h"
#include "loop/task.h"

enum { IO_READ = 1, IO_WRITE = 2, IO_HANGUP = 4, IO_ERROR = 8 };
/* epoll reports these whatever is wanted. */
enum { IO_TROUBLE = IO_HANGUP | IO_ERROR };

typedef struct Watcher Watcher;

typedef struct WatcherType {
    /* What epoll would say of it now, whatever is wanted. */
    unsigned (*readiness)(Sim *sim, const Watcher *watcher);
    /* From poll, with the events that were found; from the pending phase, with IO_WRITE. */
    void (*serve)(Sim *sim, Watcher *watcher, unsigned events);
    /* From the close phase. The memory is then the owner's again. */
    void (*closed)(Sim *sim, Watcher *watcher);
} WatcherType;

/* Zero it, and set `type` and `identity`. */
struct Watcher {
    const WatcherType *type;
    uint64_t identity; /* for digests; above 0 */
    Link in_ready, in_changed, in_batch, in_pending, in_closing;
    uint64_t stamp;              /* when it joined the ready list */
    unsigned wanted, registered; /* a change reaches epoll at the start of the next poll */
    unsigned found;
};

void watcher_want(Sim *sim, Watcher *watcher, unsigned events);
/* Its readiness may have grown. It joins the ready list, or keeps the place that it has. */
void watcher_wake(Sim *sim, Watcher *watcher);
/* The same even if it is not ready, as after a change of state. The next poll then drops it again. */
void watcher_stir(Sim *sim, Watcher *watcher);
/* Queues it for the next run of the pending phase. */
void watcher_feed(Sim *sim, Watcher *watcher);
/* Drops its events, those of this batch too, and queues it for the close phase. */
void watcher_close(Sim *sim, Watcher *watcher);

#endif
