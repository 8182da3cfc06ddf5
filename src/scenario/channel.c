/* What servers and sockets have in common. */
#include "scenario/channel.h"

#include <stdio.h>

#define CHANNEL_OF(its_stream) OWNER(its_stream, Channel, stream)

static bool is_server(const Channel *channel) {
    return channel->opener->kind == STATEMENT_LISTEN && !channel->server;
}

static bool notify(Sim *sim, TcpStream *stream, StreamEvent event, TcpError error) {
    return event == STREAM_CONNECTION ? server_accept(sim, CHANNEL_OF(stream))
                                      : connection_notify(sim, CHANNEL_OF(stream), event, error);
}

void channel_describe(Sim *sim, const Channel *channel, Label *label) {
    const Statement *opener = channel->opener;
    const Name *name = opener->name ? opener->name : opener->remote;
    const char *role = channel->server                                      ? "accepted by "
                       : opener->kind == STATEMENT_CONNECT && !opener->name ? "client of "
                                                                            : "";
    if (name)
        snprintf(label->name, sizeof label->name, "%s%s", role, name->text);
    else
        snprintf(label->name, sizeof label->name, "%sport %d", role, (int)opener->number);
    label->site = site_of_line(sim, opener->line);
}

static void describe(Sim *sim, const TcpStream *stream, Label *label) {
    channel_describe(sim, CHANNEL_OF(stream), label);
}

/* A server can emit 'close' again and again, and so can never be left out of a digest. */
static void release(Sim *sim, TcpStream *stream) {
    if (!is_server(CHANNEL_OF(stream)) && !sim->loop.ticks.count) list_remove(&CHANNEL_OF(stream)->link);
}

Channel *channel_new(Sim *sim, const Statement *opener, Channel *server) {
    static const StreamOwner OWNER = {notify, describe, release};
    Channel *channel = sim_new(sim, sizeof *channel);
    stream_init(sim, &channel->stream, &OWNER);
    channel->opener = opener;
    channel->server = server;
    list_init(&channel->writes.done);
    list_append(&interpreter_of(sim)->channels, &channel->link);
    return channel;
}

Channel *channel_named(Sim *sim, const Statement *statement, Channel *channel) {
    if (statement->slot != NO_SLOT) interpreter_of(sim)->slots[statement->slot].channel = channel;
    return channel;
}

Channel *channel_open(Sim *sim, const Statement *statement, const Step *first) {
    refuse_on_node_10(sim, "a socket");
    Channel *channel = channel_named(sim, statement, channel_new(sim, statement, nullptr));
    channel_next_tick(sim, channel, first);
    frames_push_in(sim, statement, statement->body, channel);
    return channel;
}

Channel *channel_meant(Sim *sim, const Statement *statement) {
    return statement->name ? interpreter_of(sim)->slots[statement->slot].channel : top_frame(sim)->channel;
}

Address channel_address(const Channel *channel) {
    Address address;
    address_parse(&address, "127.0.0.1", (uint16_t)channel->opener->number);
    return address;
}

Error channel_error(Sim *sim, const Channel *channel, const char *call, TcpError error) {
    return (Error){error ? sim_text(sim, "%s %s", call, tcp_error_name(error)) : nullptr,
                   channel->opener->line};
}

/* ---- Ticks and events ---- */

static const Callback *new_step(Sim *sim, Channel *channel, const Step *step) {
    Callback *callback = sim_alloc(sim, sizeof *callback);
    *callback = (Callback){.statement = channel->opener, .channel = channel, .step = step};
    return callback;
}

void channel_next_tick(Sim *sim, Channel *channel, const Step *step) {
    loop_next_tick(sim, callback_task(sim, LS_QUEUE_TICK, new_step(sim, channel, step)));
}

void channel_once(Sim *sim, Channel *channel, EventName event, const Step *step) {
    listeners_add(sim, channel_listeners(channel, event), new_step(sim, channel, step));
}

bool channel_emit(Sim *sim, Channel *channel, EventName event) {
    return listeners_emit(sim, channel_listeners(channel, event));
}

bool channel_emit_error(Sim *sim, Channel *channel) {
    if (channel_listeners(channel, ON_ERROR)->count) return channel_emit(sim, channel, ON_ERROR);
    throw_error(sim, channel->error);
    return false;
}

Flow channel_reference(Sim *sim, const Statement *statement, bool referenced) {
    Channel *channel = channel_meant(sim, statement);
    if (channel) stream_set_referenced(sim, &channel->stream, referenced);
    return FLOW_ON;
}

/* ---- Digests ---- */

static void digest_channel(Sim *sim, const Channel *channel, Digest *digest) {
    const bool flags[] = {is_server(channel),      channel->is_closed, channel->is_connecting,
                          channel->has_failed,     channel->is_ending, channel->has_asked_shutdown,
                          channel->is_past_ending, channel->has_ended, channel->has_finished};
    uint64_t word = channel_identity(channel);
    for (size_t i = 0; i < COUNT_OF(flags); i++) word = word << 1 | flags[i];
    digest_add(digest, word);
    const Statement *opener = channel->opener;
    digest_add(digest, (uint64_t)(opener->remote ? opener->remote->definition->script.identity : 0) << 16 |
                           (uint64_t)opener->number);
    digest_add(digest, channel_identity(channel->server) << 32 | channel_identity(channel->accepted));
    digest_add(digest, channel->connections);
    error_digest(channel->error, digest);
    for (size_t i = 0; i < COUNT_OF(channel->listeners); i++)
        listeners_digest(sim, &channel->listeners[i], digest);
    writes_digest(sim, &channel->writes, digest);
}

void channels_digest(Sim *sim, Digest *digest) {
    LIST_EACH (link, &interpreter_of(sim)->channels) digest_channel(sim, OWNER(link, Channel, link), digest);
    digest_add(digest, 0);
}
