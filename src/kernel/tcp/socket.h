/* The kernel's TCP sockets, behind their system calls. No user code runs from here.
 *
 * Both ends of a connection are made together, and freed together once both are closed. */
#ifndef KERNEL_TCP_SOCKET_H
#define KERNEL_TCP_SOCKET_H

#include "kernel/kernel.h"
#include "kernel/tcp/acks.h"
#include "kernel/tcp/address.h"
#include "kernel/tcp/byte_queue.h"

typedef enum SocketState { SOCKET_LISTENING, SOCKET_CONNECTING, SOCKET_OPEN, SOCKET_BROKEN } SocketState;

typedef struct Socket Socket;

struct Socket {
    Link link;
    uint32_t identity;
    SocketState state;
    Address local;
    Watcher *watcher; /* nullptr until it is accepted, and once it is closed */
    TcpError error;   /* waits for the next system call */
    bool closed;

    /* A listener. */
    Link backlog;
    uint32_t waiting, most_waiting;
    bool v6_only;

    /* One end of a connection. */
    Socket *peer;
    Link in_backlog;
    struct Remote *remote; /* the script that this end follows, if it is not the program's */
    Takes latency;
    /* What this end wrote and the peer has not read: what has arrived, what is on the wire, the rest. */
    ByteQueue written;
    size_t arrived, unsent;
    Link wire;
    Acks acks; /* of what this end writes */
    Alarm nagle;
    bool no_delay, ending, sent_fin, got_fin;
    bool window_has_grown;
};

/* Port 0 takes a free one. nullptr means EADDRINUSE. */
Socket *socket_listen(Sim *sim, Address address, bool v6_only, uint32_t backlog);
/* nullptr if no connection waits. */
Socket *socket_accept(Sim *sim, Socket *listener);
/* The result shows when the socket becomes writable. */
Socket *socket_connect(Sim *sim, Address target);

/* Both ends of a connection that nothing has been sent on yet. Returns the one that connects. */
Socket *socket_new_pair(Sim *sim, Address target, Takes latency);
Socket *socket_find_listener(Sim *sim, const Address *target);

/* Takes what fits from the front of `text`. */
TcpError socket_write(Sim *sim, Socket *socket, LsText *text);
/* Moves up to `most` bytes to `into`. None, with TCP_OK, is the end of the stream. */
TcpError socket_read(Sim *sim, Socket *socket, ByteQueue *into, size_t most);
TcpError socket_shutdown(Sim *sim, Socket *socket);
void socket_set_no_delay(Sim *sim, Socket *socket, bool no_delay);
TcpError socket_take_error(Socket *socket);
/* The peer gets a reset if that is asked for, or if unread data waits; otherwise a FIN. */
void socket_close(Sim *sim, Socket *socket, bool reset);

/* May free it, with its peer. */
void socket_forget_if_done(Sim *sim, Socket *socket);
unsigned socket_readiness(const Socket *socket);
void socket_digest(Sim *sim, const Socket *socket, Digest *digest);

#endif
