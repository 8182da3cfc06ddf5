#include "kernel/wakeup.h"

#include <stdio.h>

#include "loop/sim.h"

/* A port that is kept busy gives way after this many messages, or after all that waited if those are more. */
enum { MESSAGES_PER_TURN = 1000 };

#define MAILBOX_OF(in_list) OWNER(in_list, Mailbox, link)

typedef struct Wakeups {
    Part part;
    Link mailboxes; /* oldest first */
    Watcher signal_pipe;
    TaskQueue signals;
} Wakeups;

static Wakeups *wakeups_of(const Sim *sim) {
    return (Wakeups *)sim->kernel.parts[PART_WAKEUPS];
}

static void digest_wakeups(Sim *sim, const Part *part, Digest *digest) {
    const Wakeups *wakeups = (const Wakeups *)part;
    LIST_EACH (link, &wakeups->mailboxes)
        digest_add(digest, (uint64_t)MAILBOX_OF(link)->pending << 1 |
                               list_linked(&MAILBOX_OF(link)->closing.in_closing));
    digest_add(digest, list_linked(&wakeups->signal_pipe.in_batch));
    task_queue_digest(sim, &wakeups->signals, digest);
}

static bool describe_alive(Sim *sim, const Part *part, Label *label) {
    LIST_EACH (link, &((const Wakeups *)part)->mailboxes) {
        if (!MAILBOX_OF(link)->referenced) continue;
        *label = task_label(sim, &MAILBOX_OF(link)->task);
        snprintf(label->what, sizeof label->what, "open message port");
        return true;
    }
    return false;
}

static unsigned signal_readiness(Sim *sim, const Watcher *watcher) {
    return wakeups_of(sim)->signals.count ? IO_READ : 0;
}

static void serve_signals(Sim *sim, Watcher *watcher, unsigned events) {
    if (!list_empty(&sim->kernel.batch)) {
        list_append(&sim->kernel.batch, &watcher->in_batch);
        return;
    }
    TaskQueue *signals = &wakeups_of(sim)->signals;
    for (uint32_t left = signals->count; left; left--) {
        if (task_queue_run_next(sim, signals))
            drain(sim);
        else
            loop_uncaught(sim);
    }
}

static Wakeups *use_wakeups(Sim *sim) {
    static const WatcherType SIGNAL_PIPE = {.readiness = signal_readiness, .serve = serve_signals};
    if (wakeups_of(sim)) return wakeups_of(sim);
    Wakeups *wakeups = sim_new(sim, sizeof *wakeups);
    wakeups->part = (Part){.digest = digest_wakeups, .describe_alive = describe_alive};
    list_init(&wakeups->mailboxes);
    wakeups->signal_pipe =
        (Watcher){.type = &SIGNAL_PIPE, .identity = UINT32_MAX - 1, .wanted = IO_READ, .registered = IO_READ};
    sim->kernel.parts[PART_WAKEUPS] = &wakeups->part;
    return wakeups;
}

void signal_raise(Sim *sim, Task task) {
    Wakeups *wakeups = use_wakeups(sim);
    task_queue_push(sim, &wakeups->signals, task);
    watcher_wake(sim, &wakeups->signal_pipe);
}

/* ---- Mailboxes ---- */

static void finish_closing(Sim *sim, Watcher *watcher) {
    Mailbox *mailbox = OWNER(watcher, Mailbox, closing);
    Task task = mailbox->task;
    list_remove(&mailbox->link);
    loop_enter(sim, &task);
    task_release(sim, &task);
}

void mailbox_open(Sim *sim, Mailbox *mailbox, Task task) {
    static const WatcherType CLOSING = {.closed = finish_closing};
    *mailbox = (Mailbox){.task = task, .closing = {.type = &CLOSING, .identity = UINT32_MAX - 2}};
    task_retain(sim, &task);
    list_append(&use_wakeups(sim)->mailboxes, &mailbox->link);
}

static void wake(Sim *sim, Mailbox *mailbox) {
    mailbox->pending = sim->kernel.pool.signalled = true;
    watcher_wake(sim, &sim->kernel.pool.eventfd);
}

void mailbox_set_waiting(Sim *sim, Mailbox *mailbox, uint32_t waiting) {
    if (mailbox->is_closed) return;
    if (waiting > mailbox->waiting) wake(sim, mailbox);
    mailbox->waiting = waiting;
}

void mailbox_reference(Sim *sim, Mailbox *mailbox, bool referenced) {
    if (mailbox->is_closed) return;
    sim->kernel.keeping_alive += (uint32_t)referenced - (uint32_t)mailbox->referenced;
    mailbox->referenced = referenced;
}

void mailbox_close(Sim *sim, Mailbox *mailbox) {
    if (mailbox->is_closed) return;
    mailbox_reference(sim, mailbox, false);
    mailbox->is_closed = true;
    mailbox->waiting = 0;
    watcher_close(sim, &mailbox->closing);
}

static void serve_mailbox(Sim *sim, Mailbox *mailbox) {
    mailbox->pending = false;
    for (uint32_t left = GREATER(mailbox->waiting, MESSAGES_PER_TURN); left && mailbox->waiting; left--)
        loop_enter(sim, &mailbox->task);
    if (mailbox->waiting) wake(sim, mailbox);
}

/* One that is opened meanwhile waits for the next poll. None leaves the list before the close phase. */
void mailboxes_serve(Sim *sim) {
    if (!wakeups_of(sim)) return;
    Link *link = &wakeups_of(sim)->mailboxes;
    for (const Link *last = link->prev; link != last;) {
        link = link->next;
        if (MAILBOX_OF(link)->pending) serve_mailbox(sim, MAILBOX_OF(link));
    }
}
