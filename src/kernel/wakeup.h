/* The two ways in which a process wakes its own loop: libuv's async handles, which share the pool's eventfd,
 * and signals, which come through a pipe that poll serves last. */
#ifndef KERNEL_WAKEUP_H
#define KERNEL_WAKEUP_H

#include "kernel/watcher.h"

/* The front end owns the memory, and keeps it while the loop retains the task. */
typedef struct Mailbox {
    Link link;
    Watcher closing;
    Task task;        /* takes one message; its last call comes from the close phase */
    uint32_t waiting; /* messages that the task would take now */
    bool pending, referenced, is_closed;
} Mailbox;

void mailbox_open(Sim *sim, Mailbox *mailbox, Task task);
/* Wakes the loop if `waiting` has grown. */
void mailbox_set_waiting(Sim *sim, Mailbox *mailbox, uint32_t waiting);
void mailbox_reference(Sim *sim, Mailbox *mailbox, bool referenced);
void mailbox_close(Sim *sim, Mailbox *mailbox);
/* For the pool, once its own results are in. */
void mailboxes_serve(Sim *sim);

/* The task is the signal's handler. It does not keep the loop alive. */
void signal_raise(Sim *sim, Task task);

#endif
