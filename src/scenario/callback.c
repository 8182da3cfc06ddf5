/* Blocks that run later: as the loop's tasks, or as listeners. */
#include <stdio.h>
#include <string.h>

#include "scenario/channel.h"

const Callback *callback_new_closure(Sim *sim, const Statement *statement) {
    Callback *callback = sim_alloc(sim, sizeof *callback);
    *callback = (Callback){.statement = statement,
                           .channel = top_frame(sim)->channel,
                           .awaiting = statement->is_awaited ? interpreter_of(sim)->coroutine : nullptr};
    return callback;
}

static bool run_block(Sim *sim, const Statement *statement, Channel *channel) {
    uint32_t base = interpreter_of(sim)->depth;
    frames_push_in(sim, statement, statement->body, channel);
    return frames_run(sim, base) == FLOW_ON;
}

static bool run_closure(Sim *sim, const Callback *callback) {
    const Statement *statement = callback->statement;
    Channel *channel = callback->channel;
    if (callback->step) return callback->step->run(sim, channel);
    if (callback->awaiting) {
        coroutine_settle(sim, callback->awaiting,
                         (Error){statement->fails ? statement->text.bytes : nullptr, statement->line});
        return true;
    }
    if (statement->event == ON_CONNECTION) channel = channel_named(sim, statement, channel->accepted);
    return run_block(sim, statement, channel);
}

bool callback_run(Sim *sim, const Callback *callback) {
    const Statement *statement = callback->statement;
    return callback == &statement->plain ? run_block(sim, statement, nullptr) : run_closure(sim, callback);
}

static void describe_what(const Statement *statement, char *what, size_t size) {
    const char *keyword = statement_keyword(statement);
    switch (statement->kind) {
    case STATEMENT_TIMEOUT:
    case STATEMENT_INTERVAL: snprintf(what, size, "%s %lldms", keyword, (long long)statement->time); break;
    case STATEMENT_FUNCTION: snprintf(what, size, "main"); break;
    case STATEMENT_ASYNC: snprintf(what, size, "module"); break;
    default:
        snprintf(what, size, "%s%s%s", keyword, statement->fails ? " " : "",
                 statement->fails ? statement->text.bytes : "");
    }
}

void callback_describe(Sim *sim, const void *data, Label *label) {
    const Callback *callback = data;
    if (callback->step) {
        snprintf(label->what, sizeof label->what, "%s", callback->step->what);
        channel_describe(sim, callback->channel, label);
        return;
    }
    const Statement *statement = callback->statement, *body = statement->body;
    describe_what(statement, label->what, sizeof label->what);
    const Name *name = statement->name;
    if (!name && body && body->kind == STATEMENT_CALL && !body->next) name = body->name;
    if (name) snprintf(label->name, sizeof label->name, "%s", name->text);
    label->site = site_of_line(sim, statement->line);
}

void callback_digest(Sim *sim, const void *data, Digest *digest) {
    const Callback *callback = data;
    if (callback->channel) digest_add(digest, channel_identity(callback->channel));
    if (callback->step) {
        digest_add(digest, hash_bytes(0, callback->step->what, strlen(callback->step->what)));
        return;
    }
    digest_add(digest, callback->statement->alone.hash);
    digest->mentioned |= callback->statement->alone.reads;
    if (callback->awaiting) coroutine_digest(sim, callback->awaiting, digest);
}

static bool run_and_free(Sim *sim, void *callback) {
    bool returned = callback_run(sim, callback);
    callback_free(sim, callback);
    return returned;
}

const TaskType CALLBACK_ONCE = {
    .run = run_and_free, .describe = callback_describe, .digest = callback_digest};

/* ---- Listeners. No event is emitted from inside its own listeners. ---- */

void listeners_add(Sim *sim, Listeners *listeners, const Callback *callback) {
    listeners->items = sim_resize(sim, listeners->items, (listeners->count + 1) * sizeof(const Callback *));
    listeners->items[listeners->count++] = callback;
}

static bool call_next_listener(Sim *sim, Listeners *listeners) {
    const Callback **place = &listeners->items[listeners->next], *callback = *place;
    sim->work += WORK_PER_CALLBACK;
    if (callback->statement->kind != STATEMENT_ONCE && !callback->step) {
        listeners->next++;
        return callback_run(sim, callback);
    }
    listeners->end--;
    memmove(place, place + 1, (--listeners->count - listeners->next) * sizeof(const Callback *));
    return run_and_free(sim, (Callback *)callback);
}

bool listeners_emit(Sim *sim, Listeners *listeners) {
    bool returned = true;
    for (listeners->end = listeners->count; returned && listeners->next < listeners->end;)
        returned = call_next_listener(sim, listeners);
    listeners->next = listeners->end = 0;
    return returned;
}

void listeners_clear(Sim *sim, Listeners *listeners) {
    for (uint32_t i = 0; i < listeners->count; i++) callback_free(sim, listeners->items[i]);
    sim_free(sim, listeners->items);
    *listeners = (Listeners){};
}

void listeners_digest(Sim *sim, const Listeners *listeners, Digest *digest) {
    digest_add(digest, listeners->count);
    if (!listeners->count) return;
    digest_add(digest, (uint64_t)listeners->next << 32 | listeners->end);
    for (uint32_t i = 0; i < listeners->count; i++) callback_digest(sim, listeners->items[i], digest);
}
