/* When Linux acknowledges a small segment, which is what Nagle's algorithm waits for.
 * One of these serves one direction of a connection. */
#ifndef KERNEL_TCP_ACKS_H
#define KERNEL_TCP_ACKS_H

#include "loop/task.h"

/* Zero it. */
typedef struct Acks {
    /* These do not depend on time, and in most runs they show that the rest cannot matter. */
    bool has_received;
    bool has_replied;
    bool in_doubt;      /* under some timing the last small segment is not yet acknowledged */
    uint8_t sure_quick; /* the least that `quick` can be under any timing */

    bool interactive; /* the receiver replies promptly, so it saves its ACK for the reply */
    bool owed;        /* the ACK is put off until `due` */
    uint8_t quick;    /* how many more it sends at once */
    Millis last_received, due;
    Millis known_at; /* when the sender learns of the ACK; NEVER while the segment is on its way */
} Acks;

/* The receiver's side. `way_back` is how long an ACK travels. */
void acks_on_segment(Acks *acks, size_t size, bool is_small, Millis now, Millis way_back);
void acks_on_read_all(Acks *acks, Millis now, Millis way_back);
void acks_on_reply(Acks *acks, Millis now);

/* The sender's side. */
void acks_on_small_send(Acks *acks);
void acks_on_reply_arrival(Acks *acks, Millis now);
/* The time before which it may not send another small segment. */
Millis acks_hold_until(Sim *sim, const Acks *acks);

void acks_digest(Sim *sim, const Acks *acks, Digest *digest);

#endif
