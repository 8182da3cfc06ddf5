/* libuv's TCP handle: it turns a socket's readiness into callbacks, each in its phase.
 *
 * Node keeps one write out at a time, so the write queue here has one place. */
#ifndef KERNEL_TCP_STREAM_H
#define KERNEL_TCP_STREAM_H

#include "kernel/tcp/remote.h"

typedef enum StreamEvent {
    STREAM_CONNECTION, /* the owner calls stream_accept */
    STREAM_CONNECTED,
    STREAM_READ, /* `chunk`; an empty one without an error is the end */
    STREAM_WRITTEN,
    STREAM_SHUT,
    STREAM_CLOSED,
    STREAM_EVENT_COUNT,
} StreamEvent;

typedef struct TcpStream TcpStream;

typedef struct StreamOwner {
    /* An outermost callback. False if it threw. */
    bool (*notify)(Sim *sim, TcpStream *stream, StreamEvent event, TcpError error);
    /* Fills in the name and the site. May be nullptr. */
    void (*describe)(Sim *sim, const TcpStream *stream, Label *label);
    /* After the close phase: the memory is the owner's again. May be nullptr. */
    void (*release)(Sim *sim, TcpStream *stream);
} StreamOwner;

/* The owner keeps the memory, and may read it. */
struct TcpStream {
    Link link;
    Watcher watcher;
    const StreamOwner *owner;
    Socket *socket;
    Task tasks[STREAM_EVENT_COUNT];
    uint32_t context; /* of its own events; a request has that of the code that made it */

    bool referenced, no_delay;
    bool listening, reading, closing;
    bool connecting, writing, shutting; /* a request is out */
    bool readable, writable;
    bool has_written; /* and the callback is still to come */
    bool wants_close_event;
    TcpError connect_error, write_error;
    ByteQueue unwritten, chunk;
    uint32_t keeping_alive; /* its share of the kernel's count */

    /* How far serving it has got. A digest cannot see the C stack. */
    Socket *accepted;
    uint8_t events, reads, telling;
    TcpError told_error;
};

void stream_init(Sim *sim, TcpStream *stream, const StreamOwner *owner);

TcpError stream_listen(Sim *sim, TcpStream *stream, Address address, bool v6_only, uint32_t backlog);
/* Gives the new connection to a fresh stream. */
void stream_accept(Sim *sim, TcpStream *server, TcpStream *stream);
void stream_connect(Sim *sim, TcpStream *stream, Address target);
void stream_connect_remote(Sim *sim, TcpStream *stream, const RemoteScript *script);

TcpError stream_start_reading(Sim *sim, TcpStream *stream);
void stream_stop_reading(Sim *sim, TcpStream *stream);
/* TCP_OK if the kernel took it all at once. After TCP_EAGAIN, and only then, STREAM_WRITTEN follows. */
TcpError stream_write(Sim *sim, TcpStream *stream, LsText text);
/* After TCP_OK, STREAM_SHUT follows. */
TcpError stream_shutdown(Sim *sim, TcpStream *stream);

void stream_set_no_delay(Sim *sim, TcpStream *stream, bool no_delay);
void stream_set_referenced(Sim *sim, TcpStream *stream, bool referenced);

typedef enum CloseFlags { CLOSE_WITH_EVENT = 1, CLOSE_WITH_RESET = 2 } CloseFlags;

/* Requests that are still out end with ECANCELED, in the close phase. */
void stream_close(Sim *sim, TcpStream *stream, unsigned flags);

bool stream_describe_alive(Sim *sim, const TcpStream *stream, Label *label);
void stream_digest(Sim *sim, const TcpStream *stream, Digest *digest);

#endif
