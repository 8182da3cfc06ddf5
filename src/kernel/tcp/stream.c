#include "kernel/tcp/stream.h"

#include <stdio.h>

#include "kernel/tcp/network.h"
#include "loop/sim.h"

enum { READ_SIZE = 65536, MOST_READS = 32 };

#define STREAM_OF(watching) OWNER(watching, TcpStream, watcher)

static bool is_active(const TcpStream *stream) {
    return stream->referenced && (stream->listening || stream->reading);
}

static void count_alive(Sim *sim, TcpStream *stream) {
    uint32_t share = is_active(stream) + stream->connecting + stream->writing + stream->shutting;
    sim->kernel.keeping_alive += share - stream->keeping_alive;
    stream->keeping_alive = share;
}

static void want(Sim *sim, TcpStream *stream, unsigned events, bool wanted) {
    unsigned before = stream->watcher.wanted;
    if (!stream->closing) watcher_want(sim, &stream->watcher, wanted ? before | events : before & ~events);
    count_alive(sim, stream);
}

/* ---- Callbacks ---- */

static bool run_task(Sim *sim, void *data) {
    TcpStream *stream = data;
    return stream->owner->notify(sim, stream, (StreamEvent)(stream->telling - 1), stream->told_error);
}

static void name_it(Sim *sim, const TcpStream *stream, const char *what, Label *label) {
    snprintf(label->what, sizeof label->what, "%s", what);
    if (stream->owner->describe) stream->owner->describe(sim, stream, label);
}

static void describe_task(Sim *sim, const void *data, Label *label) {
    static const char *const WORDS[] = {"socket",       "server connection", "socket connect", "socket data",
                                        "socket write", "socket shutdown",   "socket close"};
    const TcpStream *stream = data;
    const char *what = WORDS[stream->telling];
    if (stream->telling == STREAM_READ + 1 && !stream->chunk.size)
        what = stream->told_error ? "socket read" : "socket end";
    char text[LABEL_SIZE];
    snprintf(text, sizeof text, "%s%s%s", what, stream->told_error ? " " : "",
             tcp_error_name(stream->told_error));
    name_it(sim, stream, text, label);
}

static void digest_task(Sim *sim, const void *data, Digest *digest) {
    digest_add(digest, ((const TcpStream *)data)->watcher.identity);
}

static void expect(Sim *sim, TcpStream *stream, StreamEvent event) {
    static const TaskType TYPE = {.run = run_task, .describe = describe_task, .digest = digest_task};
    stream->tasks[event] =
        task_new(sim, event == STREAM_CLOSED ? LS_QUEUE_CLOSE : LS_QUEUE_SOCKET, &TYPE, stream);
    if (event == STREAM_READ || event == STREAM_CLOSED) stream->tasks[event].context = stream->context;
}

static void tell(Sim *sim, TcpStream *stream, StreamEvent event, TcpError error) {
    count_alive(sim, stream);
    stream->telling = (uint8_t)(event + 1);
    stream->told_error = error;
    sim_saw(sim, (uint64_t)stream->chunk.size << 8 | error);
    if (event == STREAM_CONNECTION) sim_saw(sim, stream->accepted->identity);
    Task task = stream->tasks[event];
    loop_enter(sim, &task);
    stream->telling = 0;
    stream->told_error = TCP_OK;
}

/* ---- Serving ---- */

static void accept_waiting(Sim *sim, TcpStream *server) {
    while (!server->closing && (server->accepted = socket_accept(sim, server->socket))) {
        tell(sim, server, STREAM_CONNECTION, TCP_OK);
        if (sim->node->one_accept_per_turn) return;
    }
}

static void end_write(Sim *sim, TcpStream *stream, TcpError error) {
    byte_queue_drop(sim, &stream->unwritten, stream->unwritten.size);
    stream->has_written = true;
    stream->write_error = error;
}

static void tell_written(Sim *sim, TcpStream *stream) {
    if (!stream->has_written) return;
    stream->writing = stream->has_written = false;
    tell(sim, stream, STREAM_WRITTEN, stream->write_error);
}

static void finish_connecting(Sim *sim, TcpStream *stream) {
    TcpError error = stream->socket ? socket_take_error(stream->socket) : stream->connect_error;
    stream->connecting = false;
    want(sim, stream, IO_WRITE, !error && (stream->writing || stream->shutting));
    tell(sim, stream, STREAM_CONNECTED, error);
    if (stream->closing || !error || !stream->writing) return;
    end_write(sim, stream, TCP_ECANCELED);
    tell_written(sim, stream);
}

static void tell_end(Sim *sim, TcpStream *stream) {
    stream_stop_reading(sim, stream);
    tell(sim, stream, STREAM_READ, TCP_OK);
}

/* True if it stopped at a short read. */
static bool read_some(Sim *sim, TcpStream *stream) {
    while (stream->reading && stream->reads++ < MOST_READS) {
        TcpError error = socket_read(sim, stream->socket, &stream->chunk, READ_SIZE);
        size_t size = stream->chunk.size;
        if (error == TCP_EAGAIN) return false;
        if (error) {
            stream->readable = stream->writable = false;
            tell(sim, stream, STREAM_READ, error);
            stream_stop_reading(sim, stream);
            return false;
        }
        if (!size) {
            tell_end(sim, stream);
            return false;
        }
        tell(sim, stream, STREAM_READ, TCP_OK);
        byte_queue_drop(sim, &stream->chunk, size);
        if (size < READ_SIZE) return true;
    }
    return false;
}

static void write_more(Sim *sim, TcpStream *stream) {
    if (!stream->writing || stream->has_written) return;
    LsText rest = byte_queue_text(&stream->unwritten);
    TcpError error = socket_write(sim, stream->socket, &rest);
    byte_queue_drop(sim, &stream->unwritten, stream->unwritten.size - rest.size);
    if (error == TCP_EAGAIN) return;
    end_write(sim, stream, error);
    watcher_feed(sim, &stream->watcher);
}

static void shut_down_if_asked(Sim *sim, TcpStream *stream) {
    want(sim, stream, IO_WRITE, false);
    if (!stream->shutting) return;
    stream->shutting = false;
    tell(sim, stream, STREAM_SHUT, stream->closing ? TCP_ECANCELED : socket_shutdown(sim, stream->socket));
}

static void serve_connected(Sim *sim, TcpStream *stream, unsigned events) {
    bool stopped_short = events & (IO_READ | IO_TROUBLE) && read_some(sim, stream);
    stream->reads = 0;
    if (stopped_short && events & IO_HANGUP && stream->reading && !sim->node->end_waits_a_turn)
        tell_end(sim, stream);
    if (stream->closing || !(events & (IO_WRITE | IO_TROUBLE))) return;
    write_more(sim, stream);
    tell_written(sim, stream);
    if (!stream->writing || stream->has_written) shut_down_if_asked(sim, stream);
}

static void serve(Sim *sim, Watcher *watcher, unsigned events) {
    TcpStream *stream = STREAM_OF(watcher);
    stream->events = (uint8_t)events;
    if (stream->listening)
        accept_waiting(sim, stream);
    else if (stream->connecting)
        finish_connecting(sim, stream);
    else
        serve_connected(sim, stream, events);
    stream->events = 0;
}

static void finish_closing(Sim *sim, Watcher *watcher) {
    TcpStream *stream = STREAM_OF(watcher);
    if (stream->connecting) {
        stream->connecting = false;
        tell(sim, stream, STREAM_CONNECTED, TCP_ECANCELED);
    }
    if (stream->writing && !stream->has_written) end_write(sim, stream, TCP_ECANCELED);
    tell_written(sim, stream);
    shut_down_if_asked(sim, stream);
    if (stream->wants_close_event) tell(sim, stream, STREAM_CLOSED, TCP_OK);
    list_remove(&stream->link);
    if (stream->owner->release) stream->owner->release(sim, stream);
}

static unsigned readiness(Sim *sim, const Watcher *watcher) {
    const Socket *socket = STREAM_OF(watcher)->socket;
    return socket ? socket_readiness(socket) : 0;
}

/* ---- Calls ---- */

void stream_init(Sim *sim, TcpStream *stream, const StreamOwner *owner) {
    static const WatcherType TYPE = {.readiness = readiness, .serve = serve, .closed = finish_closing};
    Network *network = network_of(sim);
    *stream = (TcpStream){.watcher = {.type = &TYPE, .identity = network_new_identity(network)},
                          .owner = owner,
                          .context = sim->context,
                          .referenced = true};
    list_append(&network->streams, &stream->link);
}

static void attach(TcpStream *stream, Socket *socket) {
    stream->socket = socket;
    stream->readable = stream->writable = socket->state != SOCKET_LISTENING;
    socket->watcher = &stream->watcher;
    socket->no_delay |= stream->no_delay;
}

TcpError stream_listen(Sim *sim, TcpStream *stream, Address address, bool v6_only, uint32_t backlog) {
    Socket *listener = socket_listen(sim, address, v6_only, backlog);
    if (!listener) return TCP_EADDRINUSE;
    attach(stream, listener);
    stream->listening = true;
    expect(sim, stream, STREAM_CONNECTION);
    want(sim, stream, IO_READ, true);
    return TCP_OK;
}

void stream_accept(Sim *sim, TcpStream *server, TcpStream *stream) {
    attach(stream, server->accepted);
    server->accepted = nullptr;
    stream->context = 0; /* Node makes it outside any callback */
}

static void await_connection(Sim *sim, TcpStream *stream, Socket *socket) {
    stream->connecting = true;
    expect(sim, stream, STREAM_CONNECTED);
    if (socket) {
        attach(stream, socket);
    } else {
        stream->connect_error = TCP_ECONNREFUSED;
        watcher_feed(sim, &stream->watcher);
    }
    want(sim, stream, IO_WRITE, true);
}

void stream_connect(Sim *sim, TcpStream *stream, Address target) {
    await_connection(sim, stream, socket_connect(sim, target));
}

void stream_connect_remote(Sim *sim, TcpStream *stream, const RemoteScript *script) {
    await_connection(sim, stream, remote_connect(sim, script));
}

TcpError stream_start_reading(Sim *sim, TcpStream *stream) {
    if (!stream->readable) return TCP_ENOTCONN;
    if (!stream->tasks[STREAM_READ].type) expect(sim, stream, STREAM_READ);
    stream->reading = true;
    want(sim, stream, IO_READ, true);
    return TCP_OK;
}

void stream_stop_reading(Sim *sim, TcpStream *stream) {
    if (!stream->reading) return;
    stream->reading = false;
    want(sim, stream, IO_READ, false);
}

TcpError stream_write(Sim *sim, TcpStream *stream, LsText text) {
    if (!stream->writable) return TCP_EPIPE;
    TcpError error = stream->connecting ? TCP_EAGAIN : socket_write(sim, stream->socket, &text);
    if (error != TCP_EAGAIN) return error;
    byte_queue_add(sim, &stream->unwritten, text);
    stream->writing = true;
    expect(sim, stream, STREAM_WRITTEN);
    want(sim, stream, IO_WRITE, true);
    return TCP_EAGAIN;
}

TcpError stream_shutdown(Sim *sim, TcpStream *stream) {
    if (!stream->writable) return TCP_ENOTCONN;
    stream->writable = false;
    stream->shutting = true;
    expect(sim, stream, STREAM_SHUT);
    count_alive(sim, stream);
    if (!stream->connecting && !stream->writing) watcher_feed(sim, &stream->watcher);
    return TCP_OK;
}

void stream_set_no_delay(Sim *sim, TcpStream *stream, bool no_delay) {
    stream->no_delay = no_delay;
    if (stream->socket) socket_set_no_delay(sim, stream->socket, no_delay);
}

void stream_set_referenced(Sim *sim, TcpStream *stream, bool referenced) {
    stream->referenced = referenced;
    count_alive(sim, stream);
}

void stream_close(Sim *sim, TcpStream *stream, unsigned flags) {
    if (stream->closing) return;
    /* libuv rejects it, and Node then leaves the handle open for ever. */
    if (flags & CLOSE_WITH_RESET && stream->shutting)
        sim_refuse(sim, "resetAndDestroy() between end() and 'finish'");
    stream->closing = true;
    stream->listening = stream->reading = stream->readable = stream->writable = false;
    stream->wants_close_event = flags & CLOSE_WITH_EVENT;
    if (stream->wants_close_event) expect(sim, stream, STREAM_CLOSED);
    count_alive(sim, stream);
    watcher_close(sim, &stream->watcher);
    if (!stream->socket) return;
    SIM_CALL(sim, CALL_HANG_UP);
    socket_close(sim, stream->socket, flags & CLOSE_WITH_RESET);
    stream->socket = nullptr;
}

bool stream_describe_alive(Sim *sim, const TcpStream *stream, Label *label) {
    if (!stream->keeping_alive) return false;
    name_it(sim, stream,
            stream->listening    ? "listening server"
            : stream->connecting ? "connecting socket"
            : stream->writing    ? "socket whose write nobody reads"
                                 : "open socket",
            label);
    return true;
}

void stream_digest(Sim *sim, const TcpStream *stream, Digest *digest) {
    const bool flags[] = {stream->referenced, stream->no_delay,          stream->listening,
                          stream->reading,    stream->closing,           stream->connecting,
                          stream->writing,    stream->shutting,          stream->readable,
                          stream->writable,   stream->wants_close_event, stream->has_written};
    uint64_t word = stream->watcher.identity;
    for (size_t i = 0; i < COUNT_OF(flags); i++) word = word << 1 | flags[i];
    digest_add(digest, word << 8 | stream->watcher.wanted << 4 | stream->watcher.registered);
    digest_add(digest, (uint64_t)(stream->socket ? stream->socket->identity : 0) << 32 |
                           (uint64_t)stream->events << 28 | (uint64_t)stream->reads << 20 |
                           (uint64_t)stream->telling << 16 | stream->told_error << 8 | stream->write_error);
    if (stream->accepted) digest_add(digest, stream->accepted->identity);
    byte_queue_digest(&stream->unwritten, digest);
    byte_queue_digest(&stream->chunk, digest);
}
