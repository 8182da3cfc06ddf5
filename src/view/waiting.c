/* Follows each callback from queue to queue. */
#include "kernel/tcp/network.h"
#include "kernel/tcp/stream.h"
#include "view/film.h"

/* They are looked at before every frame. */
enum { MOST_SOCKETS = 256 };

static uint32_t key_of_task(const Task *task) {
    return task->serial * 2;
}

static uint32_t key_of_stream(const TcpStream *stream) {
    return (uint32_t)stream->watcher.identity * 2 + 1;
}

static Move *add_move(Film *film, uint32_t key, Spot spot) {
    VEC_PUSH(&film->moves, (Move){.key = key, .from = (uint32_t)film->frames.count, .spot = spot});
    return &VEC_LAST(&film->moves);
}

/* ---- Tasks ---- */

static Move *move_task(Camera *camera, Sim *sim, const Task *task, Spot spot) {
    Move *move = add_move(&camera->film, key_of_task(task), spot);
    Label label = task_label(sim, task);
    move->label = camera_label(camera, &label);
    move->line = camera_origin(camera, sim, task);
    return move;
}

static void move_timer(Camera *camera, Sim *sim, const Task *task) {
    const Timer *timer = OWNER(task, Timer, task);
    Move *move = move_task(camera, sim, task, SPOT_TIMERS);
    move->rank = timer->duration;
    move->group = word_format(camera->words, "%u ms list", timer->duration);
    move->note = word_format(camera->words, "due at %lld ms", (long long)timer->start + timer->duration);
}

static void move_job(Camera *camera, Sim *sim, const Job *job, Spot spot) {
    Move *move = move_task(camera, sim, &job->task, spot);
    if (job->trip > 1)
        move->note = word_format(camera->words, "trip %u%s", job->trip, spot == SPOT_READY ? " is done" : "");
    else if (spot == SPOT_READY)
        move->note = word_of(camera->words, text_of("done"));
}

void waiting_follow(Camera *camera, Sim *sim, const Event *event) {
    static const Spot QUEUE_SPOTS[LS_QUEUE_COUNT] = {[LS_QUEUE_TICK] = SPOT_TICKS,
                                                     [LS_QUEUE_PROMISE] = SPOT_PROMISES,
                                                     [LS_QUEUE_IMMEDIATE] = SPOT_IMMEDIATES};
    const Task *task = event->task;
    switch (event->kind) {
    case EVENT_SCHEDULED:
        if (QUEUE_SPOTS[task->queue]) move_task(camera, sim, task, QUEUE_SPOTS[task->queue]);
        break;
    case EVENT_ARMED: move_timer(camera, sim, task); break;
    case EVENT_SUBMITTED: {
        /* One that starts at once is already on its thread in the frame that shows the call. */
        const Pool *pool = &sim->kernel.pool;
        move_job(camera, sim, event->job,
                 pool_starts_at_once(pool, event->job) ? SPOT_THREADS : SPOT_BACKLOG);
        break;
    }
    case EVENT_STARTED: move_job(camera, sim, event->job, SPOT_THREADS); break;
    case EVENT_FINISHED: move_job(camera, sim, event->job, SPOT_READY); break;
    case EVENT_CANCELLED: add_move(&camera->film, key_of_task(task), SPOT_NONE); break;
    case EVENT_STEP:
        if (event->step == LS_STEP_CALLBACK) add_move(&camera->film, key_of_task(task), SPOT_NONE);
        break;
    default: break;
    }
}

/* ---- Sockets ---- */

typedef struct SocketSight {
    Spot spot;
    const char *note;
} SocketSight;

static const SocketSight *sight_of(const TcpStream *stream) {
    static const SocketSight CLOSING = {SPOT_CLOSING, "closed"}, PUT_OFF = {SPOT_PENDING, "put off"},
                             READY = {SPOT_READY, "ready"}, LISTENING = {SPOT_KERNEL, "listening"},
                             CALLED = {SPOT_KERNEL, "a connection waits"},
                             CONNECTING = {SPOT_KERNEL, "connecting"}, WRITING = {SPOT_KERNEL, "sending"},
                             ARRIVED = {SPOT_KERNEL, "data has arrived"},
                             ENDED = {SPOT_KERNEL, "the peer has ended"},
                             READING = {SPOT_KERNEL, "waits for data"}, OPEN = {SPOT_KERNEL, "open"};
    const Socket *socket = stream->socket;
    if (stream->closing) return list_linked(&stream->watcher.in_closing) ? &CLOSING : nullptr;
    if (list_linked(&stream->watcher.in_pending)) return &PUT_OFF;
    if (list_linked(&stream->watcher.in_batch)) return &READY;
    if (!socket) return nullptr;
    if (stream->listening) return socket->waiting ? &CALLED : &LISTENING;
    if (stream->connecting) return &CONNECTING;
    if (socket->peer && socket->peer->arrived) return &ARRIVED;
    if (stream->writing) return &WRITING;
    return socket->got_fin ? &ENDED : stream->reading ? &READING : &OPEN;
}

static void move_socket(Camera *camera, Sim *sim, const TcpStream *stream, const SocketSight *sight) {
    Label label = {};
    snprintf(label.what, sizeof label.what, "socket");
    if (stream->owner->describe) stream->owner->describe(sim, stream, &label);
    Move *move = add_move(&camera->film, key_of_stream(stream), sight->spot);
    move->label = camera_label(camera, &label);
    move->line = camera_line(camera, (Place){.site = label.site});
    move->note = word_of(camera->words, text_of(sight->note));
    if (sight->spot == SPOT_KERNEL) move->rank = move->key;
}

static void move_sockets_of(Camera *camera, Sim *sim, const Network *network, SeenSocket *now,
                            size_t *count) {
    const Film *film = &camera->film;
    LIST_EACH (link, &network->streams) {
        const TcpStream *stream = OWNER(link, TcpStream, link);
        SeenSocket socket = {key_of_stream(stream), sight_of(stream)};
        if (*count == MOST_SOCKETS) return;
        if (!socket.sight) continue;
        now[(*count)++] = socket;
        bool has_moved = true;
        VEC_EACH (seen, &film->sockets) {
            if (seen->key != socket.key) continue;
            has_moved = seen->sight != socket.sight;
            seen->sight = nullptr;
            break;
        }
        if (has_moved) move_socket(camera, sim, stream, socket.sight);
    }
}

/* The kernel's own lists say who is first, which the order of the streams does not. */
static void rank_by_list(Film *film, size_t first_move, const Link *list, size_t link_offset, int64_t base) {
    int64_t place = 0;
    LIST_EACH (link, list) {
        const Watcher *watcher = (const Watcher *)(const void *)((const char *)link - link_offset);
        for (size_t i = first_move; i < film->moves.count; i++)
            if (film->moves.items[i].key == watcher->identity * 2 + 1)
                film->moves.items[i].rank = base + place;
        if (++place == MOST_SOCKETS) return;
    }
}

void waiting_look_at_sockets(Camera *camera, Sim *sim) {
    const Kernel *kernel = &sim->kernel;
    if (!kernel->parts[PART_NETWORK]) return;
    Film *film = &camera->film;
    SeenSocket now[MOST_SOCKETS];
    size_t count = 0, first_move = film->moves.count;
    move_sockets_of(camera, sim, (const Network *)kernel->parts[PART_NETWORK], now, &count);
    int64_t base = (int64_t)film->frames.count * MOST_SOCKETS;
    rank_by_list(film, first_move, &kernel->batch, offsetof(Watcher, in_batch), base);
    rank_by_list(film, first_move, &kernel->pending, offsetof(Watcher, in_pending), base);
    /* A socket that closes later goes in front. */
    rank_by_list(film, first_move, &kernel->closing, offsetof(Watcher, in_closing), -base);
    rank_by_list(film, first_move, &kernel->closing_batch, offsetof(Watcher, in_closing), -base);
    VEC_EACH (seen, &film->sockets)
        if (seen->sight) add_move(film, seen->key, SPOT_NONE);
    film->sockets.count = 0;
    for (size_t i = 0; i < count; i++) VEC_PUSH(&film->sockets, now[i]);
}
