#include "kernel/tcp/wire.h"

#include "kernel/tcp/network.h"
#include "kernel/tcp/remote.h"
#include "loop/sim.h"

enum {
    SEGMENT = 32768,         /* anything shorter is small, to Nagle's algorithm */
    RECEIVE_WINDOW = 195557, /* what the first poll of a large transfer reads */
    SYN_RETRY_MS = 1000,
    TIMER_SLACK_MS = 4, /* the kernel's timers tick 250 times a second */
};

typedef struct Packet {
    Link link;
    Alarm arrival;
    Socket *from;
    PacketKind kind;
    size_t size;
    bool acknowledges; /* the last small segment that went the other way */
} Packet;

#define PACKET_OF(in_list) OWNER(in_list, Packet, link)

static void send(Sim *sim, Packet packet, Millis wait);

static void wake(Sim *sim, const Socket *socket) {
    if (socket->watcher) watcher_wake(sim, socket->watcher);
}

static Millis way_back(const Socket *socket) {
    return socket->latency.most > 0 ? GREATER(socket->latency.least, 1) : 0;
}

static void break_off(Sim *sim, Socket *socket) {
    socket->state = SOCKET_BROKEN;
    byte_queue_take_back(sim, &socket->written, socket->unsent);
    socket->unsent = 0;
    alarm_cancel(&socket->nagle);
}

void wire_reset(Sim *sim, Socket *from) {
    break_off(sim, from);
    wire_send(sim, from, PACKET_RESET);
}

/* ---- Arriving ---- */

/* A step of the handshake reaches the port. Returns the listener, if that has room. */
static Socket *knock(Sim *sim, const Packet *packet) {
    Socket *to = packet->from->peer, *listener = socket_find_listener(sim, &to->local);
    if (listener && listener->waiting < listener->most_waiting) return listener;
    if (listener) {
        send(sim, *packet, SYN_RETRY_MS);
    } else {
        to->closed = true;
        wire_reset(sim, to);
    }
    return nullptr;
}

static void establish(Sim *sim, Socket *socket, Socket *listener) {
    socket->state = SOCKET_OPEN;
    socket->local.is_v6 = listener->local.is_v6;
    list_append(&listener->backlog, &socket->in_backlog);
    listener->waiting++;
    wake(sim, listener);
}

static void take_reset(Sim *sim, Socket *socket) {
    if (socket->state == SOCKET_BROKEN || (socket->sent_fin && socket->got_fin)) return;
    socket->error = socket->state == SOCKET_CONNECTING ? TCP_ECONNREFUSED
                    : socket->got_fin                  ? TCP_EPIPE
                                                       : TCP_ECONNRESET;
    break_off(sim, socket);
    wake(sim, socket);
}

static void take_segment(Sim *sim, const Packet *packet) {
    Socket *from = packet->from, *to = from->peer;
    Millis now = network_now(sim);
    if (to->state == SOCKET_BROKEN) return;
    if (to->closed && packet->kind == PACKET_DATA) {
        wire_reset(sim, to);
        return;
    }
    if (packet->kind == PACKET_FIN) {
        to->got_fin = true;
    } else {
        from->arrived += packet->size;
        acks_on_segment(&from->acks, packet->size, packet->size < SEGMENT, now, way_back(from));
    }
    if (packet->acknowledges) acks_on_reply_arrival(&to->acks, now);
    wake(sim, to);
    if (to->remote) remote_hear(sim, to->remote);
    wire_push(sim, to);
    wire_push(sim, from);
}

static void arrive(Sim *sim, const Packet *packet) {
    Socket *to = packet->from->peer, *listener;
    switch (packet->kind) {
    case PACKET_SYN:
        if (knock(sim, packet)) wire_send(sim, to, PACKET_SYN_ACK);
        break;
    case PACKET_SYN_ACK:
        to->state = SOCKET_OPEN;
        wake(sim, to);
        wire_send(sim, to, PACKET_ACK);
        break;
    case PACKET_ACK:
        if (packet->from->remote || to->remote)
            to->state = SOCKET_OPEN;
        else if ((listener = knock(sim, packet)))
            establish(sim, to, listener);
        break;
    case PACKET_DATA:
    case PACKET_FIN: take_segment(sim, packet); break;
    case PACKET_RESET: take_reset(sim, to); break;
    }
}

/* ---- Travelling ---- */

static void ring_arrival(Sim *sim, Alarm *alarm);

/* Only the first packet on a wire has its alarm set. */
static void watch_first(Sim *sim, Socket *from) {
    if (list_empty(&from->wire)) return;
    Alarm *arrival = &PACKET_OF(from->wire.next)->arrival;
    if (!list_linked(&arrival->link)) alarm_set(sim, arrival, arrival->due);
}

static void ring_arrival(Sim *sim, Alarm *alarm) {
    Packet *first = OWNER(alarm, Packet, arrival);
    list_remove(&first->link);
    Packet packet = *first;
    sim_free(sim, first);
    Socket *from = packet.from;
    network_begin_ring(sim, &packet.arrival);
    arrive(sim, &packet);
    /* What a full backlog made wait goes back to the front, and holds up the rest. */
    if (!list_empty(&from->wire)) {
        Alarm *next = &PACKET_OF(from->wire.next)->arrival;
        next->due = GREATER(next->due, packet.arrival.due);
    }
    watch_first(sim, from);
    network_end_ring(sim);
    socket_forget_if_done(sim, from);
}

static void send(Sim *sim, Packet packet, Millis wait) {
    Socket *from = packet.from;
    if (from->latency.most <= 0 && !wait && list_empty(&from->wire)) {
        arrive(sim, &packet);
        return;
    }
    Packet *sent = sim_alloc(sim, sizeof *sent);
    *sent = packet;
    sent->arrival = (Alarm){.ring = ring_arrival, .identity = from->identity, .due = NEVER};
    Millis now = network_now(sim), not_before = now + wait;
    if (!wait && !list_empty(&from->wire)) not_before = PACKET_OF(from->wire.prev)->arrival.due;
    /* It is on the wire before its time is chosen, so that a digest sees it. */
    list_insert_before(wait ? from->wire.next : &from->wire, &sent->link);
    Millis least = GREATER(from->latency.least, not_before - now);
    sent->arrival.due = now + kernel_choose_duration(sim, (Takes){least, GREATER(from->latency.most, least)});
    watch_first(sim, from);
}

void wire_send(Sim *sim, Socket *from, PacketKind kind) {
    send(sim, (Packet){.from = from, .kind = kind}, 0);
}

void wire_cut(Sim *sim, Socket *from) {
    alarm_cancel(&from->nagle);
    while (!list_empty(&from->wire)) {
        Packet *packet = PACKET_OF(list_shift(&from->wire));
        alarm_cancel(&packet->arrival);
        sim_free(sim, packet);
    }
}

/* ---- Sending ---- */

static void ring_nagle(Sim *sim, Alarm *alarm) {
    Socket *from = OWNER(alarm, Socket, nagle);
    network_begin_ring(sim, alarm);
    wire_push(sim, from);
    network_end_ring(sim);
}

static bool nagle_holds(Sim *sim, Socket *from) {
    if (from->no_delay || from->ending || from->unsent >= SEGMENT) return false;
    Millis until = acks_hold_until(sim, &from->acks);
    if (until <= network_now(sim)) return false;
    Alarm *nagle = &from->nagle;
    if (until == NEVER || (list_linked(&nagle->link) && nagle->due <= until + TIMER_SLACK_MS)) return true;
    alarm_cancel(nagle);
    *nagle = (Alarm){.ring = ring_nagle, .identity = (uint64_t)from->identity << 32};
    if (from->acks.owed) until += kernel_choose_duration(sim, (Takes){0, TIMER_SLACK_MS});
    alarm_set(sim, nagle, until);
    return true;
}

static bool has_data_on_wire(const Socket *from) {
    return from->written.size > from->arrived + from->unsent;
}

static void send_data(Sim *sim, Socket *from, size_t size) {
    Socket *to = from->peer;
    from->unsent -= size;
    alarm_cancel(&from->nagle);
    if (size < SEGMENT) {
        acks_on_small_send(&from->acks);
        LIST_EACH (link, &to->wire) PACKET_OF(link)->acknowledges = false;
    }
    acks_on_reply(&to->acks, network_now(sim));
    send(sim,
         (Packet){.from = from, .kind = PACKET_DATA, .size = size, .acknowledges = !has_data_on_wire(to)}, 0);
}

void wire_push(Sim *sim, Socket *from) {
    if (from->state != SOCKET_OPEN) return;
    size_t size = LESSER(from->unsent, RECEIVE_WINDOW - (from->written.size - from->unsent));
    if (size && !nagle_holds(sim, from)) send_data(sim, from, size);
    if (from->state != SOCKET_OPEN || !from->ending || from->unsent || from->sent_fin) return;
    from->sent_fin = true;
    send(sim, (Packet){.from = from, .kind = PACKET_FIN, .acknowledges = !has_data_on_wire(from->peer)}, 0);
}

void wire_consume(Sim *sim, Socket *writer, size_t size) {
    byte_queue_drop(sim, &writer->written, size);
    writer->arrived -= size;
    if (!writer->arrived) {
        acks_on_read_all(&writer->acks, network_now(sim), way_back(writer));
        writer->window_has_grown |= writer->unsent >= SEGMENT;
    }
    if (!writer->arrived || writer->window_has_grown) wire_push(sim, writer);
    wake(sim, writer);
}

void wire_digest(const Socket *from, Digest *digest) {
    LIST_EACH (link, &from->wire) {
        const Packet *packet = PACKET_OF(link);
        Millis due = packet->arrival.due;
        digest_add(digest, (uint64_t)packet->size << 8 | (packet->kind + 1) << 1 | packet->acknowledges);
        digest_add(digest, (uint64_t)(due == NEVER ? NEVER : due - digest->now));
    }
    digest_add(digest, 0);
}
