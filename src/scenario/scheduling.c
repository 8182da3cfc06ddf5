/* Timers, immediates and ticks, and what can be done to the first two by name. */
#include "scenario/channel.h"

/* The loop holds it, and so may one name. */
typedef struct Handle {
    union {
        Timer timer;
        Immediate immediate;
    };
    const Callback *callback;
    uint32_t holds;
    uint32_t runs_left; /* of an interval with `times`, else 0 */
} Handle;

static bool run_handle(Sim *sim, void *data) {
    Handle *handle = data;
    bool returned = callback_run(sim, handle->callback);
    if (handle->runs_left && !--handle->runs_left) timer_clear(sim, &handle->timer);
    return returned;
}

static void describe_handle(Sim *sim, const void *data, Label *label) {
    callback_describe(sim, ((const Handle *)data)->callback, label);
}

static void digest_handle_task(Sim *sim, const void *data, Digest *digest) {
    const Handle *handle = data;
    callback_digest(sim, handle->callback, digest);
    if (handle->runs_left) digest_add(digest, handle->runs_left);
}

static void retain(Sim *sim, void *data) {
    ((Handle *)data)->holds++;
}

static void release(Sim *sim, void *data) {
    Handle *handle = data;
    if (--handle->holds) return;
    callback_free(sim, handle->callback);
    sim_free(sim, handle);
}

static const TaskType HANDLE = {run_handle, describe_handle, digest_handle_task, retain, release};

static Handle *new_handle(Sim *sim, const Statement *statement) {
    Handle *handle = sim_alloc(sim, sizeof *handle);
    handle->callback = callback_new(sim, statement);
    handle->holds = 0;
    handle->runs_left = (uint32_t)statement->number;
    return handle;
}

static Flow give_name(Sim *sim, const Statement *statement, Handle *handle) {
    if (statement->slot == NO_SLOT) return FLOW_ON;
    Slot *slot = &interpreter_of(sim)->slots[statement->slot];
    if (slot->handle) release(sim, slot->handle);
    retain(sim, slot->handle = handle);
    return FLOW_ON;
}

Flow run_timer(Sim *sim, const Statement *statement) {
    Handle *handle = new_handle(sim, statement);
    timer_set(sim, &handle->timer, task_new(sim, LS_QUEUE_TIMER, &HANDLE, handle),
              timer_duration((double)statement->time), statement->kind == STATEMENT_INTERVAL, true);
    return give_name(sim, statement, handle);
}

Flow run_immediate(Sim *sim, const Statement *statement) {
    Handle *handle = new_handle(sim, statement);
    immediate_set(sim, &handle->immediate, task_new(sim, LS_QUEUE_IMMEDIATE, &HANDLE, handle), true);
    return give_name(sim, statement, handle);
}

Flow run_tick(Sim *sim, const Statement *statement) {
    loop_next_tick(sim, callback_task(sim, LS_QUEUE_TICK, callback_new(sim, statement)));
    return FLOW_ON;
}

/* ---- By name. A name that is not yet set stands for nothing. ---- */

static Handle *named(Sim *sim, const Statement *statement) {
    return interpreter_of(sim)->slots[statement->slot].handle;
}

Flow run_clear(Sim *sim, const Statement *statement) {
    Handle *handle = named(sim, statement);
    if (!handle) return FLOW_ON;
    if (statement->name->thing == THING_TIMER)
        timer_clear(sim, &handle->timer);
    else
        immediate_clear(sim, &handle->immediate);
    return FLOW_ON;
}

Flow run_refresh(Sim *sim, const Statement *statement) {
    Handle *handle = named(sim, statement);
    if (handle) timer_refresh(sim, &handle->timer);
    return FLOW_ON;
}

Flow run_reference(Sim *sim, const Statement *statement) {
    bool referenced = statement->kind == STATEMENT_REF;
    if (statement->name->thing & THING_CHANNEL) return channel_reference(sim, statement, referenced);
    Handle *handle = named(sim, statement);
    if (!handle) return FLOW_ON;
    if (statement->name->thing == THING_TIMER)
        timer_reference(sim, &handle->timer, referenced);
    else
        immediate_reference(sim, &handle->immediate, referenced);
    return FLOW_ON;
}

/* ---- Digests. The loop has written out all that waits, so a name need only say which one it is. ---- */

/* From 1; 0 if it is not in the list. */
static uint64_t place_in(const Link *list, const Link *wanted) {
    uint64_t place = 1;
    LIST_EACH (link, list) {
        if (link == wanted) return place;
        place++;
    }
    return 0;
}

static void digest_named_timer(Sim *sim, const Name *name, const Timer *timer, Digest *digest) {
    if (!timer->active && (timer->stopped || !name->is_refreshed)) {
        digest_add(digest, 0);
        return;
    }
    const TimerList *list = timer_lists_find(&sim->loop.timers.lists, timer->duration);
    digest_add(digest, 1 + (list && list_linked(&timer->link) ? place_in(&list->timers, &timer->link) : 0));
    timer_digest(sim, timer, digest);
}

void handle_digest(Sim *sim, const Name *name, const Handle *handle, Digest *digest) {
    const Immediates *immediates = &sim->loop.immediates;
    if (handle && name->thing == THING_TIMER)
        digest_named_timer(sim, name, &handle->timer, digest);
    else if (handle && list_linked(&handle->immediate.link))
        digest_add(digest, place_in(&immediates->batch, &handle->immediate.link) << 32 |
                               place_in(&immediates->queue, &handle->immediate.link));
    else
        digest_add(digest, 0);
}
