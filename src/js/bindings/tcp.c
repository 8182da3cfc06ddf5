/* TCP handles, and the pool's part in a name lookup. lib/internal/net/handle.js checks what it passes. */
#include <stdio.h>

#include "js/host.h"
#include "kernel/tcp/network.h"
#include "kernel/tcp/stream.h"
#include "program/program.h"

/* It holds its own wrapper until it is closed, since an open socket needs no variable to live on. */
typedef struct Handle {
    TcpStream stream;
    JSValue wrapper, notify;
    Place opened_at;
    const char *role;
    uint16_t port;
} Handle;

static void finalize(Sim *sim, void *data) {
    sim_free(sim, data);
}

static const WrapType HANDLE = {finalize};

static bool notify(Sim *sim, TcpStream *stream, StreamEvent event, TcpError error) {
    JSContext *js = js_context(sim);
    LsText chunk = byte_queue_text(&stream->chunk);
    JSValue arguments[] = {JS_NewInt32(js, event), JS_NewInt32(js, error),
                           chunk.size ? JS_NewArrayBufferCopy(js, (const uint8_t *)chunk.bytes, chunk.size)
                                      : JS_UNDEFINED};
    bool returned = js_call(js, ((Handle *)stream)->notify, JS_UNDEFINED, COUNT_OF(arguments), arguments);
    JS_FreeValue(js, arguments[2]);
    return returned;
}

static void describe(Sim *sim, const TcpStream *stream, Label *label) {
    const Handle *handle = (const Handle *)stream;
    if (handle->role) snprintf(label->name, sizeof label->name, "%s %u", handle->role, handle->port);
    label->site = handle->opened_at.caller.file ? handle->opened_at.caller : handle->opened_at.site;
}

static void release(Sim *sim, TcpStream *stream) {
    Handle *handle = (Handle *)stream;
    JS_FreeValue(js_context(sim), handle->notify);
    JS_FreeValue(js_context(sim), handle->wrapper);
}

/* A system call may ask a choice. This tells it from the next call in the same callback. */
static Handle *begin_call(JSContext *js, JSValueConst wrapper) {
    Handle *handle = js_unwrap(js, wrapper, &HANDLE);
    if (handle) sim_saw(js_sim(js), handle->stream.watcher.identity);
    return handle;
}

/* The head of a function whose first argument is a handle. */
#define METHOD(name)                                                                                         \
    static JSValue name##_on(JSContext *js, Sim *sim, Handle *handle, JSValueConst *argv);                   \
    NATIVE(name) {                                                                                           \
        Handle *handle = begin_call(js, argv[0]);                                                            \
        return handle ? name##_on(js, js_sim(js), handle, argv + 1) : JS_EXCEPTION;                          \
    }                                                                                                        \
    static JSValue name##_on(JSContext *js, Sim *sim, Handle *handle, JSValueConst *argv)

static JSValue show(JSContext *js, uint64_t number) {
    sim_saw(js_sim(js), number);
    return JS_NewInt64(js, (int64_t)number);
}

static uint32_t to_number(JSContext *js, JSValueConst value) {
    uint32_t number = 0;
    JS_ToUint32(js, &number, value);
    return number;
}

/* Reads (ip, port), and refuses what lies outside the program. */
static Address own_address(JSContext *js, Handle *handle, JSValueConst *argv, bool connects) {
    Sim *sim = js_sim(js);
    Address address;
    const char *ip = JS_ToCString(js, argv[0]);
    bool is_local =
        address_parse(&address, ip, (uint16_t)to_number(js, argv[1])) && address_is_local(&address);
    if (is_local && (!connects || network_port_is_claimed(sim, address.port))) {
        JS_FreeCString(js, ip);
        return address;
    }
    host_of(sim)->placed = &handle->opened_at;
    sim_refuse(sim, "%s %s%s%s:%u%s", connects ? "a connection to" : "listening on", address.is_v6 ? "[" : "",
               ip, address.is_v6 ? "]" : "", address.port,
               is_local ? ", where the program has not listened," : "");
}

NATIVE(open_handle) {
    static const StreamOwner OWNER = {notify, describe, release};
    Sim *sim = js_sim(js);
    Handle *handle = sim_new(sim, sizeof *handle);
    stream_init(sim, &handle->stream, &OWNER);
    handle->notify = JS_DupValue(js, argv[0]);
    handle->opened_at = sim->front->where(sim);
    handle->wrapper = js_wrap(js, &HANDLE, handle);
    return JS_DupValue(js, handle->wrapper);
}

METHOD(start_listening) {
    TcpError error = stream_listen(sim, &handle->stream, own_address(js, handle, argv, false),
                                   JS_ToBool(js, argv[2]), to_number(js, argv[3]));
    if (!error) {
        handle->role = "port";
        handle->port = handle->stream.socket->local.port;
    }
    return show(js, error);
}

METHOD(accept_into) {
    Handle *client = js_unwrap(js, argv[0], &HANDLE);
    if (!client) return JS_EXCEPTION;
    stream_accept(sim, &handle->stream, &client->stream);
    client->opened_at = handle->opened_at;
    client->role = "accepted on port";
    client->port = handle->port;
    return JS_UNDEFINED;
}

METHOD(start_connecting) {
    Address target = own_address(js, handle, argv, true);
    if (handle->role) sim_refuse(sim, "connect() on a socket that is already connecting or connected");
    handle->role = "client of port";
    handle->port = target.port;
    stream_connect(sim, &handle->stream, target);
    return JS_UNDEFINED;
}

METHOD(set_reading) {
    if (JS_ToBool(js, argv[0])) return show(js, stream_start_reading(sim, &handle->stream));
    stream_stop_reading(sim, &handle->stream);
    return JS_NewInt32(js, TCP_OK);
}

METHOD(write_bytes) {
    size_t size;
    const uint8_t *bytes = js_bytes(js, argv[0], &size);
    if (!bytes) return JS_EXCEPTION;
    return show(js, stream_write(sim, &handle->stream, (LsText){(const char *)bytes, size}));
}

METHOD(count_unwritten) {
    return show(js, handle->stream.unwritten.size);
}

METHOD(shut_down) {
    return show(js, stream_shutdown(sim, &handle->stream));
}

METHOD(close_handle) {
    stream_close(sim, &handle->stream,
                 (JS_ToBool(js, argv[0]) ? CLOSE_WITH_EVENT : 0) |
                     (JS_ToBool(js, argv[1]) ? CLOSE_WITH_RESET : 0));
    return JS_UNDEFINED;
}

METHOD(set_no_delay) {
    stream_set_no_delay(sim, &handle->stream, JS_ToBool(js, argv[0]));
    return JS_UNDEFINED;
}

METHOD(set_referenced) {
    stream_set_referenced(sim, &handle->stream, JS_ToBool(js, argv[0]));
    return JS_UNDEFINED;
}

/* [ip, port] of this end or of the peer, or undefined. */
METHOD(find_address) {
    const Socket *socket = handle->stream.socket;
    bool of_peer = JS_ToBool(js, argv[0]);
    kernel_catch_up(sim);
    bool is_known = socket && (!of_peer || socket->state == SOCKET_OPEN);
    sim_saw(sim, is_known);
    if (!is_known) return JS_UNDEFINED;
    Address address = of_peer ? socket->peer->local : socket->local;
    address.is_v6 = socket->local.is_v6;
    char ip[IP_TEXT_SIZE];
    address_ip_text(&address, ip);
    JSValue pair = JS_NewArray(js);
    JS_SetPropertyUint32(js, pair, 0, JS_NewString(js, ip));
    JS_SetPropertyUint32(js, pair, 1, JS_NewInt32(js, address.port));
    return pair;
}

NATIVE(look_up) {
    static const JobType LOOKUP = {.is_lookup = true};
    Sim *sim = js_sim(js);
    pool_submit(sim, sim_alloc(sim, sizeof(Job)), &LOOKUP,
                js_task(js, LS_QUEUE_POOL, "dns.lookup", argv[0], 0, nullptr),
                directives_takes(&sim->program->directives, "dns.lookup"));
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("open", 1, open_handle),
    JS_CFUNC_DEF("listen", 5, start_listening),
    JS_CFUNC_DEF("accept", 2, accept_into),
    JS_CFUNC_DEF("connect", 3, start_connecting),
    JS_CFUNC_DEF("setReading", 2, set_reading),
    JS_CFUNC_DEF("write", 2, write_bytes),
    JS_CFUNC_DEF("unwritten", 1, count_unwritten),
    JS_CFUNC_DEF("shutdown", 1, shut_down),
    JS_CFUNC_DEF("close", 3, close_handle),
    JS_CFUNC_DEF("setNoDelay", 2, set_no_delay),
    JS_CFUNC_DEF("setReferenced", 2, set_referenced),
    JS_CFUNC_DEF("address", 2, find_address),
    JS_CFUNC_DEF("lookUp", 1, look_up),
};

const Binding tcp_binding = BINDING(FUNCTIONS);
