/* What travels between the two ends of a connection, and what each end does when it arrives.
 *
 * On loopback a packet arrives inside the system call that sends it. With a declared latency each
 * takes a time of its own, but never overtakes another. */
#ifndef KERNEL_TCP_WIRE_H
#define KERNEL_TCP_WIRE_H

#include "kernel/tcp/socket.h"

typedef enum PacketKind {
    PACKET_SYN,
    PACKET_SYN_ACK,
    PACKET_ACK, /* the handshake's last; other ACKs are not packets here */
    PACKET_DATA,
    PACKET_FIN,
    PACKET_RESET,
} PacketKind;

void wire_send(Sim *sim, Socket *from, PacketKind kind);
/* Sends what the window and Nagle's algorithm allow, and the FIN once nothing is left. */
void wire_push(Sim *sim, Socket *from);
/* The peer has read so much of what `writer` wrote. */
void wire_consume(Sim *sim, Socket *writer, size_t size);
/* Breaks this end, and tells the other. */
void wire_reset(Sim *sim, Socket *from);
/* Drops all that this end has on its way. */
void wire_cut(Sim *sim, Socket *from);

void wire_digest(const Socket *from, Digest *digest);

#endif
