/* A socket's life: connecting, reading, and being destroyed. */
#include "scenario/channel.h"

/* ---- Connecting ---- */

static bool start_reading(Sim *sim, Channel *socket) {
    if (!socket->is_closed) stream_start_reading(sim, &socket->stream);
    return true;
}

static bool dial(Sim *sim, Channel *socket) {
    static const Step READ = {"socket starts reading", start_reading};
    if (!socket->is_connecting) return true;
    const Name *remote = socket->opener->remote;
    if (remote)
        stream_connect_remote(sim, &socket->stream, &remote->definition->script);
    else
        stream_connect(sim, &socket->stream, channel_address(socket));
    channel_once(sim, socket, ON_CONNECT, &READ);
    return true;
}

Flow run_connect(Sim *sim, const Statement *statement) {
    static const Step DIAL = {"tick: connect()", dial};
    channel_open(sim, statement, &DIAL)->is_connecting = true;
    return FLOW_ON;
}

static bool finish_connecting(Sim *sim, Channel *socket, TcpError error) {
    if (socket->is_closed) return true;
    socket->is_connecting = false;
    if (!error) return channel_emit(sim, socket, ON_CONNECT);
    connection_destroy(sim, socket, channel_error(sim, socket, "connect", error));
    return true;
}

/* ---- Reading ---- */

static bool is_writable(const Channel *socket) {
    return !socket->is_closed && !socket->has_failed && !socket->is_ending;
}

static bool end_too(Sim *sim, Channel *socket) {
    if (is_writable(socket)) writes_end(sim, socket);
    return true;
}

static bool emit_end(Sim *sim, Channel *socket) {
    static const Step END_TOO = {"tick: end()", end_too};
    if (socket->has_failed || socket->is_past_ending) return true;
    socket->has_ended = true;
    if (!channel_emit(sim, socket, ON_END)) return false;
    if (is_writable(socket))
        channel_next_tick(sim, socket, &END_TOO);
    else if (socket->has_finished)
        connection_destroy(sim, socket, (Error){});
    return true;
}

static bool receive(Sim *sim, Channel *socket, TcpError error) {
    static const Step ENDED = {"tick: 'end'", emit_end};
    if (error)
        connection_destroy(sim, socket, channel_error(sim, socket, "read", error));
    else if (!socket->stream.chunk.size)
        channel_next_tick(sim, socket, &ENDED);
    else if (!socket->has_failed)
        return channel_emit(sim, socket, ON_DATA);
    return true;
}

/* ---- Destroying: the descriptor closes now, 'error' is a tick, and 'close' comes in the close phase ---- */

static bool after_destroy(Sim *sim, Channel *socket) {
    if (socket->error.message && !channel_emit_error(sim, socket)) return false;
    socket->is_past_ending = true;
    return true;
}

void connection_destroy(Sim *sim, Channel *socket, Error error) {
    static const Step FAILED = {"tick: 'error'", after_destroy},
                      DESTROYED = {"tick: destroyed", after_destroy};
    if (socket->is_closed) return;
    socket->is_closed = true;
    socket->is_connecting = false;
    socket->error = error;
    socket->has_failed |= error.message != nullptr;
    stream_close(sim, &socket->stream, CLOSE_WITH_EVENT);
    channel_next_tick(sim, socket, error.message ? &FAILED : &DESTROYED);
    if (socket->server) server_lose_connection(sim, socket->server);
}

Flow run_destroy(Sim *sim, const Statement *statement) {
    Channel *socket = channel_meant(sim, statement);
    if (socket) connection_destroy(sim, socket, (Error){});
    return FLOW_ON;
}

bool connection_notify(Sim *sim, Channel *socket, StreamEvent event, TcpError error) {
    switch (event) {
    case STREAM_CONNECTED: return finish_connecting(sim, socket, error);
    case STREAM_READ: return receive(sim, socket, error);
    case STREAM_WRITTEN: return writes_complete(sim, socket, channel_error(sim, socket, "write", error));
    case STREAM_SHUT: writes_after_shutdown(sim, socket); return true;
    default: return channel_emit(sim, socket, ON_CLOSE);
    }
}
