#include "kernel/tcp/remote.h"

#include "kernel/tcp/network.h"
#include "kernel/tcp/wire.h"
#include "loop/sim.h"

struct Remote {
    const RemoteScript *script;
    Socket *socket;
    uint32_t next;
    Alarm alarm;
    bool has_heard, is_awaiting;
};

/* False if it has to wait. */
static bool act(Sim *sim, Remote *remote) {
    const RemoteStep *step = &remote->script->steps[remote->next];
    Socket *socket = remote->socket;
    switch (step->action) {
    case REMOTE_ACCEPTS: wire_send(sim, socket, PACKET_SYN_ACK); break;
    case REMOTE_REFUSES:
    case REMOTE_REFUSES_AT_ONCE:
    case REMOTE_RESETS: wire_reset(sim, socket); break;
    case REMOTE_SENDS:
        byte_queue_add(sim, &socket->written, step->text);
        socket->unsent += step->text.size;
        wire_push(sim, socket);
        break;
    case REMOTE_ENDS:
        socket->ending = true;
        wire_push(sim, socket);
        break;
    case REMOTE_AWAITS_DATA:
        if (!remote->has_heard) return false;
        remote->has_heard = false;
        break;
    case REMOTE_AWAITS_END:
        if (!socket->got_fin) return false;
        break;
    }
    remote->next++;
    return true;
}

static void follow_script(Sim *sim, Remote *remote) {
    remote->is_awaiting = false;
    while (remote->next < remote->script->step_count && remote->socket->state != SOCKET_BROKEN) {
        Takes after = remote->script->steps[remote->next].after;
        if (after.least >= 0) {
            alarm_set(sim, &remote->alarm, network_now(sim) + kernel_choose_duration(sim, after));
            return;
        }
        if (!act(sim, remote)) {
            remote->is_awaiting = true;
            return;
        }
    }
}

static void ring(Sim *sim, Alarm *alarm) {
    Remote *remote = OWNER(alarm, Remote, alarm);
    network_begin_ring(sim, alarm);
    if (remote->socket->state != SOCKET_BROKEN) act(sim, remote);
    follow_script(sim, remote);
    network_end_ring(sim);
}

Socket *remote_connect(Sim *sim, const RemoteScript *script) {
    kernel_catch_up(sim);
    if (script->steps[0].action == REMOTE_REFUSES_AT_ONCE) return nullptr;
    Socket *near = socket_new_pair(sim, (Address){}, UNDECLARED), *far = near->peer;
    far->no_delay = near->no_delay = true;
    far->remote = sim_alloc(sim, sizeof *far->remote);
    *far->remote = (Remote){.script = script,
                            .socket = far,
                            .alarm = {.ring = ring, .identity = (uint64_t)far->identity << 32 | 1}};
    follow_script(sim, far->remote);
    return near;
}

void remote_hear(Sim *sim, Remote *remote) {
    Socket *writer = remote->socket->peer;
    if (writer->arrived) {
        remote->has_heard = true;
        wire_consume(sim, writer, writer->arrived);
    }
    if (remote->is_awaiting) follow_script(sim, remote);
}

void remote_free(Sim *sim, Remote *remote) {
    alarm_cancel(&remote->alarm);
    sim_free(sim, remote);
}

void remote_digest(const Remote *remote, Digest *digest) {
    digest_add(digest, (uint64_t)remote->script->identity << 32 | (uint64_t)remote->next << 2 |
                           remote->has_heard << 1 | remote->is_awaiting);
}
