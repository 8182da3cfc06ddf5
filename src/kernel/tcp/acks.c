#include "kernel/tcp/acks.h"

#include "loop/sim.h"

enum {
    ACK_DELAY_MS = 40,
    IDLE_MS = 200, /* after so long a silence, the receiver is quick again */
    FEWEST_QUICK = 2,
    MOST_QUICK = 16,
    QUICK_BYTES = 32768,
};

static void send_ack(Acks *acks) {
    acks->owed = false;
    if (acks->quick) acks->quick--;
}

/* The timer of a delayed ACK is no alarm: it is found to have run when somebody next looks. */
static void run_timer(Acks *acks, Millis now) {
    if (!acks->owed || acks->due > now) return;
    acks->interactive = false;
    send_ack(acks);
}

void acks_on_segment(Acks *acks, size_t size, bool is_small, Millis now, Millis way_back) {
    run_timer(acks, now);
    uint8_t fresh = (uint8_t)GREATER(FEWEST_QUICK, LESSER(MOST_QUICK, QUICK_BYTES / size));
    if (!acks->has_received) acks->sure_quick = fresh;
    if (!acks->has_received || now - acks->last_received > IDLE_MS) acks->quick = GREATER(acks->quick, fresh);
    acks->has_received = true;
    acks->last_received = now;

    if (!way_back && (!is_small || acks->sure_quick)) acks->in_doubt = false;
    if (acks->sure_quick) acks->sure_quick--;

    if (!is_small || (acks->quick && !acks->interactive)) {
        send_ack(acks);
        acks->known_at = is_small ? now + way_back : LESSER(acks->known_at, now + way_back);
        return;
    }
    if (!acks->owed) acks->due = now + ACK_DELAY_MS;
    acks->owed = true;
    acks->known_at = acks->due + way_back;
}

void acks_on_read_all(Acks *acks, Millis now, Millis way_back) {
    if (!way_back && !acks->has_replied) acks->in_doubt = false;
    run_timer(acks, now);
    if (!acks->owed || acks->interactive) return;
    send_ack(acks);
    if (acks->known_at != NEVER) acks->known_at = now + way_back;
}

void acks_on_reply(Acks *acks, Millis now) {
    if (!acks->has_received) return;
    acks->has_replied = true;
    acks->sure_quick = 0;
    run_timer(acks, now);
    if (acks->owed) send_ack(acks);
    if (now - acks->last_received < ACK_DELAY_MS) acks->interactive = true;
}

void acks_on_small_send(Acks *acks) {
    acks->in_doubt = true;
    acks->known_at = NEVER;
}

void acks_on_reply_arrival(Acks *acks, Millis now) {
    acks->in_doubt = false;
    acks->known_at = LESSER(acks->known_at, now);
}

Millis acks_hold_until(Sim *sim, const Acks *acks) {
    if (!acks->in_doubt) return 0;
    sim->needs |= NEEDS_ACK_TIMES;
    return acks->known_at;
}

static uint64_t time_left(const Digest *digest, Millis time) {
    return time == NEVER ? (uint64_t)NEVER : (uint64_t)GREATER(time - digest->now, 0);
}

void acks_digest(Sim *sim, const Acks *acks, Digest *digest) {
    digest_add(digest, (uint64_t)acks->sure_quick << 3 | acks->in_doubt << 2 | acks->has_replied << 1 |
                           acks->has_received);
    if (!((digest->needs | sim->needs) & NEEDS_ACK_TIMES) || !acks->has_received) return;
    uint64_t silence = (uint64_t)LESSER(digest->now - acks->last_received, IDLE_MS + 1);
    digest_add(digest, silence << 16 | (uint64_t)acks->quick << 2 | acks->owed << 1 | acks->interactive);
    if (acks->owed) digest_add(digest, time_left(digest, acks->due));
    if (acks->in_doubt) digest_add(digest, time_left(digest, acks->known_at));
}
