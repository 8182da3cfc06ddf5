/* A server, as after listen(port, '127.0.0.1'): one tick binds the port, and the next tells of it. */
#include "scenario/channel.h"

enum { BACKLOG = 511 };

static bool emit_listening(Sim *sim, Channel *server) {
    return !server->stream.listening || channel_emit(sim, server, ON_LISTENING);
}

static bool bind_port(Sim *sim, Channel *server) {
    static const Step LISTENING = {"tick: 'listening'", emit_listening},
                      FAILED = {"tick: server 'error'", channel_emit_error};
    if (server->is_closed && sim->node->cancels_listen) return true;
    TcpError error = stream_listen(sim, &server->stream, channel_address(server), false, BACKLOG);
    server->error = channel_error(sim, server, "listen", error);
    if (error) stream_close(sim, &server->stream, 0);
    channel_next_tick(sim, server, error ? &FAILED : &LISTENING);
    return true;
}

Flow run_listen(Sim *sim, const Statement *statement) {
    static const Step BIND = {"tick: bind", bind_port};
    channel_open(sim, statement, &BIND);
    return FLOW_ON;
}

bool server_accept(Sim *sim, Channel *server) {
    Channel *socket = server->accepted = channel_new(sim, server->opener, server);
    stream_accept(sim, &server->stream, &socket->stream);
    stream_start_reading(sim, &socket->stream);
    server->connections++;
    bool returned = channel_emit(sim, server, ON_CONNECTION);
    server->accepted = nullptr;
    return returned;
}

static bool emit_close(Sim *sim, Channel *server) {
    return channel_emit(sim, server, ON_CLOSE);
}

static void tell_if_idle(Sim *sim, Channel *server) {
    static const Step CLOSED = {"tick: server 'close'", emit_close};
    if (!server->stream.listening && !server->connections) channel_next_tick(sim, server, &CLOSED);
}

void server_lose_connection(Sim *sim, Channel *server) {
    server->connections--;
    tell_if_idle(sim, server);
}

Flow run_close(Sim *sim, const Statement *statement) {
    Channel *server = channel_meant(sim, statement);
    if (!server) return FLOW_ON;
    if (server->server) server = server->server;
    server->is_closed = true;
    if (server->stream.listening) stream_close(sim, &server->stream, 0);
    tell_if_idle(sim, server);
    return FLOW_ON;
}
