#include "kernel/watcher.h"

#include "loop/sim.h"

void watcher_want(Sim *sim, Watcher *watcher, unsigned events) {
    watcher->wanted = events;
    /* libuv forgets a descriptor at once when nothing is wanted of it. */
    if (!events) {
        list_remove(&watcher->in_changed);
        watcher->registered = 0;
    } else if (events != watcher->registered && !list_linked(&watcher->in_changed)) {
        list_append(&sim->kernel.changed, &watcher->in_changed);
    }
}

void watcher_stir(Sim *sim, Watcher *watcher) {
    if (list_linked(&watcher->in_ready) || !watcher->registered) return;
    watcher->stamp = ++sim->kernel.last_stamp;
    list_append(&sim->kernel.ready, &watcher->in_ready);
}

void watcher_wake(Sim *sim, Watcher *watcher) {
    if (list_linked(&watcher->in_ready) || !watcher->registered) return;
    if (watcher->type->readiness(sim, watcher) & (watcher->registered | IO_TROUBLE))
        watcher_stir(sim, watcher);
}

void watcher_feed(Sim *sim, Watcher *watcher) {
    if (!list_linked(&watcher->in_pending)) list_append(&sim->kernel.pending, &watcher->in_pending);
}

void watcher_close(Sim *sim, Watcher *watcher) {
    watcher_want(sim, watcher, 0);
    list_remove(&watcher->in_ready);
    list_remove(&watcher->in_batch);
    list_remove(&watcher->in_pending);
    /* The last one closed is the first one called. */
    list_insert_before(sim->kernel.closing.next, &watcher->in_closing);
}
