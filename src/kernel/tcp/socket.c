#include "kernel/tcp/socket.h"

#include "kernel/tcp/network.h"
#include "kernel/tcp/remote.h"
#include "kernel/tcp/wire.h"
#include "loop/sim.h"

/* What Linux takes before a write has to wait, with its default buffer sizes. A writer that waits
 * is woken when a third of that is free. */
enum { MOST_UNREAD = 3919467, WRITABLE_BELOW = MOST_UNREAD / 3 * 2, LONGEST_BACKLOG = 4096 };

#define SOCKET_OF(in_list) OWNER(in_list, Socket, link)

static Socket *new_socket(Sim *sim, SocketState state, Address local) {
    Network *network = network_of(sim);
    Socket *socket = sim_new(sim, sizeof *socket);
    socket->identity = network_new_identity(network);
    socket->state = state;
    socket->local = local;
    list_init(&socket->backlog);
    list_init(&socket->wire);
    list_append(state == SOCKET_LISTENING ? &network->listeners : &network->sockets, &socket->link);
    return socket;
}

static void free_socket(Sim *sim, Socket *socket) {
    wire_cut(sim, socket);
    if (socket->remote) remote_free(sim, socket->remote);
    byte_queue_drop(sim, &socket->written, socket->written.size);
    list_remove(&socket->link);
    sim_free(sim, socket);
}

void socket_forget_if_done(Sim *sim, Socket *socket) {
    Socket *peer = socket->peer;
    if (!(socket->closed || socket->remote) || !(peer->closed || peer->remote)) return;
    free_socket(sim, socket);
    free_socket(sim, peer);
}

/* ---- Opening ---- */

Socket *socket_find_listener(Sim *sim, const Address *target) {
    LIST_EACH (link, &network_of(sim)->listeners)
        if (address_covers(&SOCKET_OF(link)->local, SOCKET_OF(link)->v6_only, target)) return SOCKET_OF(link);
    return nullptr;
}

static bool is_in_use(Sim *sim, const Address *address, bool v6_only) {
    LIST_EACH (link, &network_of(sim)->listeners)
        if (address_covers(address, v6_only, &SOCKET_OF(link)->local)) return true;
    return socket_find_listener(sim, address) != nullptr;
}

Socket *socket_listen(Sim *sim, Address address, bool v6_only, uint32_t backlog) {
    kernel_catch_up(sim);
    if (!address.port) address.port = network_free_port(sim);
    if (is_in_use(sim, &address, v6_only)) return nullptr;
    network_claim_port(sim, address.port);
    Socket *listener = new_socket(sim, SOCKET_LISTENING, address);
    listener->v6_only = v6_only;
    listener->most_waiting = LESSER(backlog, LONGEST_BACKLOG) + 1;
    return listener;
}

Socket *socket_accept(Sim *sim, Socket *listener) {
    kernel_catch_up(sim);
    if (!listener->waiting) return nullptr;
    listener->waiting--;
    return OWNER(list_shift(&listener->backlog), Socket, in_backlog);
}

Socket *socket_new_pair(Sim *sim, Address target, Takes latency) {
    if (address_is_wildcard(&target)) target = address_loopback(&target, target.port);
    Socket *near = new_socket(sim, SOCKET_CONNECTING, address_loopback(&target, network_client_port(sim)));
    Socket *far = new_socket(sim, SOCKET_CONNECTING, target);
    near->peer = far;
    far->peer = near;
    near->latency = far->latency = latency;
    return near;
}

Socket *socket_connect(Sim *sim, Address target) {
    SIM_CALL(sim, CALL_CONNECT);
    kernel_catch_up(sim);
    Socket *socket = socket_new_pair(sim, target, network_of(sim)->latency);
    wire_send(sim, socket, PACKET_SYN);
    return socket;
}

/* ---- Using ---- */

TcpError socket_take_error(Socket *socket) {
    TcpError error = socket->error;
    socket->error = TCP_OK;
    return error;
}

TcpError socket_write(Sim *sim, Socket *socket, LsText *text) {
    SIM_CALL(sim, CALL_SEND);
    kernel_catch_up(sim);
    if (socket->error) return socket_take_error(socket);
    if (socket->state == SOCKET_BROKEN || socket->ending) return TCP_EPIPE;
    size_t size = LESSER(text->size, MOST_UNREAD - socket->written.size);
    byte_queue_add(sim, &socket->written, (LsText){text->bytes, size});
    socket->unsent += size;
    *text = (LsText){text->bytes + size, text->size - size};
    wire_push(sim, socket);
    return text->size ? TCP_EAGAIN : TCP_OK;
}

TcpError socket_read(Sim *sim, Socket *socket, ByteQueue *into, size_t most) {
    SIM_CALL(sim, CALL_RECEIVE);
    kernel_catch_up(sim);
    Socket *writer = socket->peer;
    if (!writer->arrived) {
        if (socket->got_fin) return TCP_OK;
        return socket->state == SOCKET_BROKEN ? socket_take_error(socket) : TCP_EAGAIN;
    }
    size_t size = LESSER(writer->arrived, most);
    byte_queue_add(sim, into, (LsText){byte_queue_text(&writer->written).bytes, size});
    wire_consume(sim, writer, size);
    return TCP_OK;
}

TcpError socket_shutdown(Sim *sim, Socket *socket) {
    SIM_CALL(sim, CALL_SHUTDOWN);
    kernel_catch_up(sim);
    if (socket->state != SOCKET_OPEN) return TCP_ENOTCONN;
    socket->ending = true;
    wire_push(sim, socket);
    if (socket->watcher) watcher_stir(sim, socket->watcher);
    return TCP_OK;
}

void socket_set_no_delay(Sim *sim, Socket *socket, bool no_delay) {
    kernel_catch_up(sim);
    socket->no_delay = no_delay;
    if (no_delay) wire_push(sim, socket);
}

unsigned socket_readiness(const Socket *socket) {
    switch (socket->state) {
    case SOCKET_LISTENING: return socket->waiting ? IO_READ : 0;
    case SOCKET_CONNECTING: return 0;
    case SOCKET_BROKEN: return IO_READ | IO_WRITE | IO_HANGUP | (socket->error ? IO_ERROR : 0);
    case SOCKET_OPEN: break;
    }
    return (socket->peer->arrived || socket->got_fin ? IO_READ : 0) |
           (socket->written.size < WRITABLE_BELOW || socket->ending ? IO_WRITE : 0) |
           (socket->got_fin && socket->ending ? IO_HANGUP : 0);
}

/* ---- Closing ---- */

static void close_listener(Sim *sim, Socket *listener) {
    for (Socket *unwanted; (unwanted = socket_accept(sim, listener));) socket_close(sim, unwanted, true);
    free_socket(sim, listener);
}

void socket_close(Sim *sim, Socket *socket, bool reset) {
    kernel_catch_up(sim);
    socket->watcher = nullptr;
    if (socket->state == SOCKET_LISTENING) {
        close_listener(sim, socket);
        return;
    }
    socket->closed = true;
    if (socket->state == SOCKET_CONNECTING) {
        socket->peer->closed = true;
    } else if (socket->state == SOCKET_OPEN && (reset || socket->peer->arrived)) {
        wire_reset(sim, socket);
    } else {
        socket->ending = true;
        wire_push(sim, socket);
    }
    socket_forget_if_done(sim, socket);
}

void socket_digest(Sim *sim, const Socket *socket, Digest *digest) {
    digest_add(digest, (uint64_t)socket->identity << 32 | (uint64_t)socket->error << 16 | socket->state << 8 |
                           socket->closed << 5 | socket->no_delay << 4 | socket->ending << 3 |
                           socket->sent_fin << 2 | socket->got_fin << 1 | socket->window_has_grown);
    if (socket->state == SOCKET_LISTENING) {
        digest_add(digest, (uint64_t)socket->local.port << 32 | socket->most_waiting);
        LIST_EACH (link, &socket->backlog) digest_add(digest, OWNER(link, Socket, in_backlog)->identity);
        digest_add(digest, 0);
        return;
    }
    if (socket->state == SOCKET_CONNECTING && socket->identity > socket->peer->identity)
        digest_add(digest, socket->local.port);
    byte_queue_digest(&socket->written, digest);
    digest_add(digest, (uint64_t)socket->arrived << 32 | socket->unsent);
    if (socket->state == SOCKET_OPEN && !socket->ending) acks_digest(sim, &socket->acks, digest);
    wire_digest(socket, digest);
    if (socket->remote) remote_digest(socket->remote, digest);
}
