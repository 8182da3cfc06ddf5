/* A net.Server or a net.Socket: the events and ticks that Node puts between a TCP handle and a program.
 *
 * A socket always flows, as if it had a 'data' listener. A channel stays in memory until the run ends. */
#ifndef SCENARIO_CHANNEL_H
#define SCENARIO_CHANNEL_H

#include "kernel/tcp/stream.h"
#include "scenario/interpreter.h"

typedef struct Channel Channel;

/* Something that Node does for a channel, in a tick or as a listener that is called once. */
typedef struct Step {
    const char *what; /* for traces; no two are alike */
    bool (*run)(Sim *sim, Channel *channel);
} Step;

/* Each write is kept as its callback, whose statement has the text. One lot is out at a time. */
typedef struct Writes {
    Listeners waiting, out, calling;
    Link done; /* lots that the kernel answered at once, each waiting for its tick */
    bool awaits_connection;
} Writes;

struct Channel {
    TcpStream stream;
    Link link;
    const Statement *opener; /* `listen`, also for what that accepts; or `connect` */
    Listeners listeners[EVENT_NAME_COUNT - ON_LISTENING];
    Error error; /* for the 'error' event */
    bool is_closed;

    /* A server. */
    Channel *accepted; /* while 'connection' is emitted */
    uint32_t connections;

    /* A socket. */
    Channel *server;
    Writes writes;
    bool is_connecting, has_failed, is_past_ending;
    bool is_ending, has_asked_shutdown, has_finished, has_ended;
};

static inline uint64_t channel_identity(const Channel *channel) {
    return channel ? channel->stream.watcher.identity : 0;
}

static inline Listeners *channel_listeners(Channel *channel, EventName event) {
    return &channel->listeners[event - ON_LISTENING];
}

/* ---- channel.c. Whatever returns a bool gives false if a listener threw. ---- */

Channel *channel_new(Sim *sim, const Statement *opener, Channel *server);
/* Keeps it under the statement's `as NAME`, and returns it. */
Channel *channel_named(Sim *sim, const Statement *statement, Channel *channel);
/* Opens one for `listen` or `connect`: `first` is its first tick, and the block runs next. */
Channel *channel_open(Sim *sim, const Statement *statement, const Step *first);
/* The one that the statement names, which may be nullptr as yet, or else the one that it is written in. */
Channel *channel_meant(Sim *sim, const Statement *statement);
Address channel_address(const Channel *channel);
Error channel_error(Sim *sim, const Channel *channel, const char *call, TcpError error);

void channel_next_tick(Sim *sim, Channel *channel, const Step *step);
void channel_once(Sim *sim, Channel *channel, EventName event, const Step *step);
bool channel_emit(Sim *sim, Channel *channel, EventName event);
/* With no listener, the error is thrown. */
bool channel_emit_error(Sim *sim, Channel *channel);

Flow channel_reference(Sim *sim, const Statement *statement, bool referenced);
void channel_describe(Sim *sim, const Channel *channel, Label *label);
void channels_digest(Sim *sim, Digest *digest);

/* ---- server.c ---- */

bool server_accept(Sim *sim, Channel *server);
void server_lose_connection(Sim *sim, Channel *server);

/* ---- connection.c ---- */

bool connection_notify(Sim *sim, Channel *socket, StreamEvent event, TcpError error);
/* `error` may be none. */
void connection_destroy(Sim *sim, Channel *socket, Error error);

/* ---- writing.c ---- */

/* The lot that was out is done, later than its call. */
bool writes_complete(Sim *sim, Channel *socket, Error error);
void writes_end(Sim *sim, Channel *socket);
void writes_after_shutdown(Sim *sim, Channel *socket);
void writes_digest(Sim *sim, const Writes *writes, Digest *digest);

#endif
