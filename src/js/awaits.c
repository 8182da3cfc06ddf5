#include "js/awaits.h"

#include <string.h>

#include "js/stack.h"

enum { MOST_DROPPED = 100 };

typedef struct DroppedAwait {
    LsSite site;
    struct DroppedAwait *next;
} DroppedAwait;

/* An `await` whose job has been queued, and whose continuation the engine has yet to let go of. */
typedef struct Settlement {
    Link link;
    const void *coroutine;
} Settlement;

typedef struct Visit {
    Sim *sim;
    void (*visit)(Sim *sim, LsSite site);
} Visit;

static void note_if_top_level(JSContext *js, Position position) {
    const char *name = JS_AtomToCString(js, engine_function_name(position));
    if (name && !strcmp(name, "<eval>")) host_of(js_sim(js))->last_await = stack_site(js, position);
    JS_FreeCString(js, name);
}

static void note_dropped(Sim *sim, LsSite site) {
    DroppedAwait **end = &host_of(sim)->dropped_awaits;
    for (int count = 0; *end; end = &(*end)->next)
        if (++count == MOST_DROPPED) return;
    *end = sim_new(sim, sizeof **end);
    (*end)->site = site;
}

void awaits_note_settlement(Sim *sim, JSValueConst handler) {
    if (!engine_is_plain_await(handler)) return;
    Settlement *settlement = sim_new(sim, sizeof *settlement);
    settlement->coroutine = engine_coroutine(handler);
    list_append(&host_of(sim)->settlements, &settlement->link);
}

static bool take_settlement(Sim *sim, const void *coroutine) {
    LIST_EACH (link, &host_of(sim)->settlements) {
        if (OWNER(link, Settlement, link)->coroutine != coroutine) continue;
        list_remove(link);
        sim_free(sim, OWNER(link, Settlement, link));
        return true;
    }
    return false;
}

/* The engine drops an `await` as soon as nothing can resume it. */
static void finalize_await(JSRuntime *runtime, JSValue continuation) {
    Sim *sim = sim_current();
    Host *host = host_of(sim);
    bool was_settled = sim_is_traced(sim) && take_settlement(sim, engine_coroutine(continuation));
    /* A collection of cycles may have freed the function first. */
    Position position = engine_collects(runtime) ? (Position){} : engine_waiting_position(continuation);
    if (position.code) note_if_top_level(host->js, position);
    if (position.code && sim_is_traced(sim) && !was_settled)
        note_dropped(sim, stack_site(host->js, position));
    host->finalize_await(runtime, continuation);
}

void awaits_watch(JSContext *js) {
    Host *host = host_of(js_sim(js));
    if (host->finalize_await) return;
    list_init(&host->settlements);
    engine_watch_awaits(js, finalize_await, &host->finalize_await);
}

static void visit_if_awaiting(void *data, JSValueConst object) {
    const Visit *visit = data;
    Position position = engine_is_fulfilment(object) ? engine_waiting_position(object) : (Position){};
    LsSite site = position.code ? stack_site(js_context(visit->sim), position) : (LsSite){};
    if (site.file) visit->visit(visit->sim, site);
}

void awaits_each_unresumed(Sim *sim, void (*visit)(Sim *sim, LsSite site)) {
    for (const DroppedAwait *dropped = host_of(sim)->dropped_awaits; dropped; dropped = dropped->next)
        if (dropped->site.file) visit(sim, dropped->site);
    engine_each_object(js_context(sim), JS_UNDEFINED, visit_if_awaiting, &(Visit){sim, visit});
}

static void note_if_awaiting(void *js, JSValueConst object) {
    Position position = engine_waiting_position(object);
    if (position.code) note_if_top_level(js, position);
}

LsSite awaits_unsettled_top_level(JSContext *js) {
    engine_each_object(js, JS_UNDEFINED, note_if_awaiting, js);
    return host_of(js_sim(js))->last_await;
}
