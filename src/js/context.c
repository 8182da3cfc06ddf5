/* The engine has no hook on `await` or `then`. But it lists its objects by age, so before the context
 * changes, those made since the last change can be marked. A run that never leaves context 0 pays nothing. */
#include "js/context.h"

void context_mark(Sim *sim, JSValueConst object) {
    const Host *host = host_of(sim);
    if (!host->contexts.key || JS_GetOwnProperty(host->js, nullptr, object, host->contexts.key)) return;
    JS_DefinePropertyValue(host->js, object, host->contexts.key, JS_NewUint32(host->js, sim->context), 0);
}

static void mark_if_continuation(void *sim, JSValueConst object) {
    if (engine_promise_of(object) || engine_resumes_await(object)) context_mark(sim, object);
}

static void mark_new_continuations(Sim *sim) {
    Host *host = host_of(sim);
    Contexts *contexts = &host->contexts;
    engine_each_object(host->js, contexts->last_marked, mark_if_continuation, sim);
    JS_FreeValue(host->js, contexts->last_marked);
    contexts->last_marked = JS_NewObjectProto(host->js, JS_NULL);
}

static JSAtom new_key(JSContext *js) {
    JSValue global = JS_GetGlobalObject(js), make = JS_GetPropertyStr(js, global, "Symbol");
    return JS_ValueToAtom(js, JS_Call(js, make, JS_UNDEFINED, 0, nullptr));
}

void context_enter(Sim *sim, uint32_t context) {
    if (context == sim->context) return;
    Host *host = host_of(sim);
    if (!host->contexts.key) host->contexts.key = new_key(host->js);
    mark_new_continuations(sim);
    sim->context = context;
}

uint32_t context_of(Sim *sim, JSValueConst object) {
    const Host *host = host_of(sim);
    if (!host->contexts.key || !JS_IsObject(object)) return 0;
    mark_new_continuations(sim);
    uint32_t context = 0;
    JS_ToUint32(host->js, &context, JS_GetProperty(host->js, object, host->contexts.key));
    return context;
}
