#include "kernel/tcp/network.h"

#include "kernel/tcp/stream.h"
#include "loop/sim.h"
#include "program/program.h"

/* As on Linux, servers get odd ports of the ephemeral range and clients even ones. */
enum { FIRST_PORT = 40000, PORTS_OF_A_KIND = 10000 };

static void digest_network(Sim *sim, const Part *part, Digest *digest) {
    const Network *network = (const Network *)part;
    LIST_EACH (link, &network->listeners) socket_digest(sim, OWNER(link, Socket, link), digest);
    LIST_EACH (link, &network->sockets) socket_digest(sim, OWNER(link, Socket, link), digest);
    digest_add(digest, 0);
    LIST_EACH (link, &network->streams) stream_digest(sim, OWNER(link, TcpStream, link), digest);
    digest_add(digest, 0);
    digest_add(digest, network->ringing);
    if (network->ringing) digest_add(digest, (uint64_t)(digest->now - network->ring_time));
}

static bool describe_alive(Sim *sim, const Part *part, Label *label) {
    LIST_EACH (link, &((const Network *)part)->streams)
        if (stream_describe_alive(sim, OWNER(link, TcpStream, link), label)) return true;
    return false;
}

Network *network_of(Sim *sim) {
    Part **part = &sim->kernel.parts[PART_NETWORK];
    if (*part) return (Network *)*part;
    Network *network = sim_new(sim, sizeof *network);
    network->part = (Part){.digest = digest_network, .describe_alive = describe_alive};
    list_init(&network->listeners);
    list_init(&network->sockets);
    list_init(&network->streams);
    network->latency = directives_takes(&sim->program->directives, "tcp");
    *part = &network->part;
    sim->needs |= NEEDS_READY_PLACE;
    return network;
}

bool network_port_is_claimed(Sim *sim, uint16_t port) {
    const Network *network = network_of(sim);
    for (uint32_t i = network->claimed_count; i > 0; i--)
        if (network->claimed_ports[i - 1] == port) return true;
    return false;
}

void network_claim_port(Sim *sim, uint16_t port) {
    if (network_port_is_claimed(sim, port)) return;
    Network *network = network_of(sim);
    network->claimed_ports =
        sim_resize(sim, network->claimed_ports, (network->claimed_count + 1) * sizeof port);
    network->claimed_ports[network->claimed_count++] = port;
}

uint16_t network_free_port(Sim *sim) {
    Network *network = network_of(sim);
    while (network->servers < PORTS_OF_A_KIND) {
        uint16_t port = (uint16_t)(FIRST_PORT + 1 + 2 * network->servers++);
        if (!network_port_is_claimed(sim, port)) return port;
    }
    sim_limit(sim, sim->front->where(sim).site, "the program listens on more than %d ports", PORTS_OF_A_KIND);
}

uint16_t network_client_port(Sim *sim) {
    return (uint16_t)(FIRST_PORT + 2 * (network_of(sim)->clients++ % PORTS_OF_A_KIND));
}

void network_begin_ring(Sim *sim, const Alarm *alarm) {
    Network *network = network_of(sim);
    network->ringing = alarm->identity;
    network->ring_time = alarm->due;
}

void network_end_ring(Sim *sim) {
    network_of(sim)->ringing = 0;
}

Millis network_now(Sim *sim) {
    const Network *network = network_of(sim);
    return network->ringing ? network->ring_time : sim->clock.now;
}
