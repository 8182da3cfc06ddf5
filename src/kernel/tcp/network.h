/* The kernel's part for TCP: all sockets and streams of a run, and its ports. */
#ifndef KERNEL_TCP_NETWORK_H
#define KERNEL_TCP_NETWORK_H

#include "kernel/kernel.h"

typedef struct Network {
    Part part;
    Link listeners, sockets, streams;
    Takes latency; /* of a packet, one way */
    uint32_t last_identity;

    uint16_t *claimed_ports;
    uint32_t claimed_count, servers, clients;

    /* An alarm may ring late. What follows from it counts from its own time. */
    uint64_t ringing;
    Millis ring_time;
} Network;

/* Makes it on first use. */
Network *network_of(Sim *sim);

static inline uint32_t network_new_identity(Network *network) {
    return ++network->last_identity;
}

uint16_t network_free_port(Sim *sim);
uint16_t network_client_port(Sim *sim);
void network_claim_port(Sim *sim, uint16_t port);
/* Has the program ever listened there? On any other port, a real server might. */
bool network_port_is_claimed(Sim *sim, uint16_t port);

void network_begin_ring(Sim *sim, const Alarm *alarm);
void network_end_ring(Sim *sim);
Millis network_now(Sim *sim);

#endif
