/* A socket's outgoing side: write, end and 'finish'. A write's block runs whether or not it failed. */
#include "scenario/channel.h"

typedef struct Lot {
    Link link;
    Listeners writes;
    Error error;
} Lot;

static Listeners take_all(Listeners *writes) {
    Listeners taken = *writes;
    *writes = (Listeners){};
    return taken;
}

/* ---- Ending ---- */

static bool may_finish(const Channel *socket) {
    return socket->is_ending && !socket->is_closed && !socket->has_failed && !socket->writes.out.count &&
           !socket->writes.waiting.count;
}

static bool shut_down(Sim *sim, Channel *socket) {
    if (socket->is_closed || stream_shutdown(sim, &socket->stream)) writes_after_shutdown(sim, socket);
    return true;
}

static void shut_down_if_due(Sim *sim, Channel *socket) {
    static const Step SHUT_DOWN = {"socket asks for its shutdown", shut_down};
    if (!may_finish(socket) || socket->has_asked_shutdown) return;
    socket->has_asked_shutdown = true;
    if (socket->is_connecting)
        channel_once(sim, socket, ON_CONNECT, &SHUT_DOWN);
    else
        shut_down(sim, socket);
}

static bool emit_finish(Sim *sim, Channel *socket) {
    socket->has_finished = true;
    if (!channel_emit(sim, socket, ON_FINISH)) return false;
    if (socket->has_ended) connection_destroy(sim, socket, (Error){});
    return true;
}

void writes_after_shutdown(Sim *sim, Channel *socket) {
    static const Step FINISHED = {"tick: 'finish'", emit_finish};
    if (may_finish(socket)) channel_next_tick(sim, socket, &FINISHED);
}

void writes_end(Sim *sim, Channel *socket) {
    if (socket->has_failed) return;
    socket->is_ending = true;
    shut_down_if_due(sim, socket);
}

/* ---- Calling back ---- */

static bool run_blocks(Sim *sim, Writes *writes) {
    bool returned = listeners_emit(sim, &writes->calling);
    listeners_clear(sim, &writes->calling);
    return returned;
}

/* For those in `calling`. After an error, those that wait will never go out, and are told too. */
static bool call_back(Sim *sim, Channel *socket, Error error) {
    Writes *writes = &socket->writes;
    if (!run_blocks(sim, writes)) return false;
    if ((error.message || socket->is_closed) && !writes->out.count) {
        writes->calling = take_all(&writes->waiting);
        if (!run_blocks(sim, writes)) return false;
    }
    if (error.message) connection_destroy(sim, socket, error);
    shut_down_if_due(sim, socket);
    return true;
}

static bool call_back_first_lot(Sim *sim, Channel *socket) {
    Lot *lot = OWNER(list_shift(&socket->writes.done), Lot, link);
    Error error = lot->error;
    socket->writes.calling = lot->writes;
    sim_free(sim, lot);
    return call_back(sim, socket, error);
}

static bool has_block(const Listeners *writes) {
    for (uint32_t i = 0; i < writes->count; i++)
        if (writes->items[i]->statement->body) return true;
    return false;
}

static void call_back_in_a_tick(Sim *sim, Channel *socket, Error error) {
    static const Step WRITTEN = {"tick: written", call_back_first_lot};
    Writes *writes = &socket->writes;
    socket->has_failed |= error.message != nullptr;
    if (!error.message && sim->node->newer_streams && !has_block(&writes->out)) {
        listeners_clear(sim, &writes->out);
        return;
    }
    Lot *lot = sim_alloc(sim, sizeof *lot);
    *lot = (Lot){.writes = take_all(&writes->out), .error = error};
    list_append(&writes->done, &lot->link);
    channel_next_tick(sim, socket, &WRITTEN);
}

/* ---- Sending ---- */

/* All that are out go in one system call. */
static TcpError hand_to_kernel(Sim *sim, Channel *socket) {
    const Listeners *out = &socket->writes.out;
    ByteQueue joined = {};
    for (uint32_t i = 0; i < out->count; i++) byte_queue_add(sim, &joined, out->items[i]->statement->text);
    TcpError error = stream_write(sim, &socket->stream, byte_queue_text(&joined));
    byte_queue_drop(sim, &joined, joined.size);
    return error;
}

static bool give_up(Sim *sim, Channel *socket) {
    if (!socket->writes.awaits_connection) return true;
    socket->writes.awaits_connection = false;
    return writes_complete(sim, socket, channel_error(sim, socket, "write", TCP_ECANCELED));
}

static bool send_once_connected(Sim *sim, Channel *socket) {
    if (socket->is_closed) return give_up(sim, socket);
    socket->writes.awaits_connection = false;
    TcpError error = hand_to_kernel(sim, socket);
    return error == TCP_EAGAIN || writes_complete(sim, socket, channel_error(sim, socket, "write", error));
}

static void send_waiting(Sim *sim, Channel *socket) {
    static const Step SEND = {"socket sends what waited", send_once_connected},
                      GIVE_UP = {"socket gives a write up", give_up};
    Writes *writes = &socket->writes;
    if (writes->out.count || !writes->waiting.count || socket->has_failed || socket->is_closed) return;
    writes->out = take_all(&writes->waiting);
    if (socket->is_connecting) {
        writes->awaits_connection = true;
        channel_once(sim, socket, ON_CONNECT, &SEND);
        channel_once(sim, socket, ON_CLOSE, &GIVE_UP);
        return;
    }
    TcpError error = hand_to_kernel(sim, socket);
    if (error != TCP_EAGAIN) call_back_in_a_tick(sim, socket, channel_error(sim, socket, "write", error));
}

bool writes_complete(Sim *sim, Channel *socket, Error error) {
    socket->writes.calling = take_all(&socket->writes.out);
    socket->has_failed |= error.message != nullptr;
    send_waiting(sim, socket);
    return call_back(sim, socket, error);
}

static void write_text(Sim *sim, Channel *socket, const Statement *statement) {
    const Callback *write = callback_new(sim, statement);
    if (socket->is_ending || socket->is_closed) {
        loop_next_tick(sim, callback_task(sim, LS_QUEUE_TICK, write));
        connection_destroy(sim, socket, (Error){"write after end", statement->line});
        return;
    }
    listeners_add(sim, &socket->writes.waiting, write);
    send_waiting(sim, socket);
}

Flow run_write(Sim *sim, const Statement *statement) {
    Channel *socket = channel_meant(sim, statement);
    if (socket) write_text(sim, socket, statement);
    return FLOW_ON;
}

Flow run_end(Sim *sim, const Statement *statement) {
    Channel *socket = channel_meant(sim, statement);
    if (!socket) return FLOW_ON;
    if (statement->text.size) write_text(sim, socket, statement);
    writes_end(sim, socket);
    return FLOW_ON;
}

void writes_digest(Sim *sim, const Writes *writes, Digest *digest) {
    listeners_digest(sim, &writes->waiting, digest);
    listeners_digest(sim, &writes->out, digest);
    listeners_digest(sim, &writes->calling, digest);
    LIST_EACH (link, &writes->done) {
        listeners_digest(sim, &OWNER(link, Lot, link)->writes, digest);
        error_digest(OWNER(link, Lot, link)->error, digest);
    }
    digest_add(digest, 0);
    digest_add(digest, writes->awaits_connection);
}
