/* The busy methods of EventEmitter. lib/events.js has the rest, and says what `_events` holds. */
#include "js/host.h"

static bool has_entry(JSContext *js, JSValueConst events, JSAtom type) {
    OWNED entry = JS_IsObject(events) ? JS_GetProperty(js, events, type) : JS_UNDEFINED;
    return !JS_IsUndefined(entry);
}

static JSValue entry_for(JSContext *js, JSValueConst events, JSValueConst type) {
    if (!JS_IsObject(events)) return JS_IsException(events) ? events : JS_UNDEFINED;
    OWNED_ATOM name = JS_ValueToAtom(js, type);
    return name ? JS_GetProperty(js, events, name) : JS_EXCEPTION;
}

static JSValue call_trouble(JSContext *js, const char *name, int argc, JSValueConst *argv) {
    return js_call_export(js, "internal/events/trouble", name, argc, argv);
}

static bool start_afresh(JSContext *js, JSValueConst emitter) {
    return JS_SetProperty(js, emitter, ATOM(_events), JS_NewObjectProto(js, JS_NULL)) >= 0 &&
           JS_SetProperty(js, emitter, ATOM(_eventsCount), JS_NewInt32(js, 0)) >= 0;
}

static bool count_types(JSContext *js, JSValueConst emitter, int more) {
    OWNED old = JS_GetProperty(js, emitter, ATOM(_eventsCount));
    int32_t count;
    return !JS_ToInt32(js, &count, old) &&
           JS_SetProperty(js, emitter, ATOM(_eventsCount), JS_NewInt32(js, count + more)) >= 0;
}

/* Emits 'newListener' or 'removeListener', with the listener that `once` was given in its wrapper's place. */
static bool announce(JSContext *js, JSValueConst emitter, JSAtom event, JSValueConst *type_and_listener) {
    OWNED name = JS_AtomToString(js, event);
    OWNED inner = JS_GetProperty(js, type_and_listener[1], ATOM(listener));
    if (JS_IsException(inner)) return false;
    JSValue arguments[] = {name, type_and_listener[0], js_is_nullish(inner) ? type_and_listener[1] : inner};
    OWNED result = JS_Invoke(js, emitter, ATOM(emit), 3, arguments);
    return !JS_IsException(result);
}

/* ---- Emitting ---- */

static bool call_listener(JSContext *js, JSValueConst emitter, JSValueConst listener, int argc,
                          JSValueConst *argv) {
    OWNED result = JS_Call(js, listener, emitter, GREATER(argc - 1, 0), argv + 1);
    if (JS_IsException(result)) return false;
    if (!JS_IsObject(result)) return true;
    JSAtom key = host_of(js_sim(js))->emitters.capture;
    OWNED captures = JS_GetProperty(js, emitter, key);
    if (!JS_ToBool(js, captures)) return true;
    OWNED symbol = JS_AtomToValue(js, key);
    OWNED rest = js_new_array(js, argc - 1, argv + 1);
    OWNED done = call_trouble(js, "captureRejection", 5, (JSValue[]){emitter, symbol, result, argv[0], rest});
    return !JS_IsException(done);
}

/* Those that the list holds now, whatever they do to it. */
static bool call_listeners(JSContext *js, JSValueConst emitter, JSValueConst list, int argc,
                           JSValueConst *argv) {
    uint32_t count = js_length(js, list);
    JSValue *listeners = sim_alloc(js_sim(js), count * sizeof *listeners);
    for (uint32_t i = 0; i < count; i++) listeners[i] = JS_GetPropertyUint32(js, list, i);
    bool returned = true;
    for (uint32_t i = 0; i < count; i++) {
        returned = returned && call_listener(js, emitter, listeners[i], argc, argv);
        JS_FreeValue(js, listeners[i]);
    }
    sim_free(js_sim(js), listeners);
    return returned;
}

static bool may_emit_error(JSContext *js, JSValueConst emitter, JSValueConst events, int argc,
                           JSValueConst *argv) {
    JSAtom monitor = host_of(js_sim(js))->emitters.monitor;
    if (has_entry(js, events, monitor)) {
        OWNED symbol = JS_AtomToValue(js, monitor);
        JSValue arguments[argc];
        for (int i = 0; i < argc; i++) arguments[i] = i ? argv[i] : symbol;
        OWNED result = JS_Invoke(js, emitter, ATOM(emit), argc, arguments);
        if (JS_IsException(result)) return false;
    }
    if (has_entry(js, events, ATOM(error))) return true;
    JSValue error = call_trouble(js, "unhandled", argc - 1, argv + 1);
    if (!JS_IsException(error)) JS_Throw(js, error);
    return false;
}

NATIVE(emit) {
    OWNED events = JS_GetProperty(js, self, ATOM(_events));
    if (JS_IsException(events)) return events;
    OWNED_ATOM type = JS_ValueToAtom(js, argv[0]);
    if (!type || (type == ATOM(error) && !may_emit_error(js, self, events, argc, argv))) return JS_EXCEPTION;
    OWNED entry = JS_IsObject(events) ? JS_GetProperty(js, events, type) : JS_UNDEFINED;
    if (!JS_IsObject(entry)) return JS_IsException(entry) ? entry : JS_FALSE;
    bool returned = (JS_IsFunction(js, entry) ? call_listener : call_listeners)(js, self, entry, argc, argv);
    return returned ? JS_TRUE : JS_EXCEPTION;
}

/* ---- Adding and removing ---- */

static bool watch_for_leak(JSContext *js, JSValueConst emitter, JSValueConst type, JSValueConst list,
                           uint32_t count) {
    OWNED own = JS_GetProperty(js, emitter, ATOM(_maxListeners));
    JSValueConst given = js_is_nullish(own) ? host_of(js_sim(js))->emitters.default_limit : own;
    double limit;
    if (JS_ToFloat64(js, &limit, given)) return false;
    if (!(limit > 0 && count > limit)) return true;
    OWNED warned = JS_GetPropertyStr(js, list, "warned");
    if (JS_ToBool(js, warned)) return true;
    JS_SetPropertyStr(js, list, "warned", JS_TRUE);
    OWNED done =
        call_trouble(js, "warnOfLeak", 4, (JSValue[]){emitter, type, JS_NewUint32(js, count), given});
    return !JS_IsException(done);
}

static bool move_item(JSContext *js, JSValueConst list, uint32_t from, uint32_t to) {
    return JS_SetPropertyUint32(js, list, to, JS_GetPropertyUint32(js, list, from)) >= 0;
}

static bool insert(JSContext *js, JSValueConst emitter, JSValueConst *argv, bool goes_first) {
    OWNED events = JS_GetProperty(js, emitter, ATOM(_events));
    OWNED_ATOM type = JS_ValueToAtom(js, argv[0]);
    OWNED entry = type ? JS_GetProperty(js, events, type) : JS_EXCEPTION;
    if (JS_IsException(entry)) return false;
    if (JS_IsUndefined(entry))
        return JS_SetProperty(js, events, type, JS_DupValue(js, argv[1])) >= 0 && count_types(js, emitter, 1);
    bool is_alone = JS_IsFunction(js, entry);
    OWNED list = is_alone ? js_new_array(js, 1, &entry) : JS_DupValue(js, entry);
    if (is_alone && JS_SetProperty(js, events, type, JS_DupValue(js, list)) < 0) return false;
    uint32_t count = js_length(js, list), place = count;
    for (; goes_first && place; place--)
        if (!move_item(js, list, place - 1, place)) return false;
    return JS_SetPropertyUint32(js, list, place, JS_DupValue(js, argv[1])) >= 0 &&
           watch_for_leak(js, emitter, argv[0], list, count + 1);
}

static JSValue add(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int goes_first) {
    if (!JS_IsFunction(js, argv[1])) return js_throw_wrong_type(js, "listener", "function", argv[1]);
    OWNED events = JS_GetProperty(js, self, ATOM(_events));
    if (JS_IsException(events) || (JS_IsUndefined(events) && !start_afresh(js, self))) return JS_EXCEPTION;
    if (has_entry(js, events, ATOM(newListener)) && !announce(js, self, ATOM(newListener), argv))
        return JS_EXCEPTION;
    return insert(js, self, argv, goes_first) ? JS_DupValue(js, self) : JS_EXCEPTION;
}

static bool stands_for(JSContext *js, JSValueConst held, JSValueConst listener) {
    if (JS_StrictEq(js, held, listener)) return true;
    OWNED inner = JS_IsObject(held) ? JS_GetProperty(js, held, ATOM(listener)) : JS_UNDEFINED;
    return JS_StrictEq(js, inner, listener);
}

/* Whether it was there. Of several, the last goes. */
static bool take_from_list(JSContext *js, JSValueConst events, JSAtom type, JSValueConst list,
                           JSValueConst listener) {
    uint32_t count = js_length(js, list);
    for (uint32_t at = count; at--;) {
        OWNED held = JS_GetPropertyUint32(js, list, at);
        if (!stands_for(js, held, listener)) continue;
        while (++at < count) move_item(js, list, at, at - 1);
        JS_SetProperty(js, list, ATOM(length), JS_NewUint32(js, count - 1));
        if (count == 2) JS_SetProperty(js, events, type, JS_GetPropertyUint32(js, list, 0));
        return true;
    }
    return false;
}

NATIVE(remove_listener) {
    if (!JS_IsFunction(js, argv[1])) return js_throw_wrong_type(js, "listener", "function", argv[1]);
    OWNED events = JS_GetProperty(js, self, ATOM(_events));
    OWNED_ATOM type = JS_ValueToAtom(js, argv[0]);
    if (JS_IsException(events) || !type) return JS_EXCEPTION;
    OWNED entry = JS_IsObject(events) ? JS_GetProperty(js, events, type) : JS_UNDEFINED;
    if (!JS_IsObject(entry)) return JS_IsException(entry) ? entry : JS_DupValue(js, self);
    if (JS_IsFunction(js, entry)) {
        if (!stands_for(js, entry, argv[1])) return JS_DupValue(js, self);
        if (JS_DeleteProperty(js, events, type, JS_PROP_THROW) < 0 || !count_types(js, self, -1))
            return JS_EXCEPTION;
    } else if (!take_from_list(js, events, type, entry, argv[1])) {
        return JS_DupValue(js, self);
    }
    if (has_entry(js, events, ATOM(removeListener)) && !announce(js, self, ATOM(removeListener), argv))
        return JS_EXCEPTION;
    return JS_DupValue(js, self);
}

NATIVE(listener_count) {
    OWNED events = JS_GetProperty(js, self, ATOM(_events));
    OWNED entry = entry_for(js, events, argv[0]);
    if (!JS_IsObject(entry)) return JS_IsException(entry) ? entry : JS_NewInt32(js, 0);
    bool counts_all = !JS_ToBool(js, argv[1]);
    if (JS_IsFunction(js, entry)) return JS_NewInt32(js, counts_all || stands_for(js, entry, argv[1]));
    uint32_t length = js_length(js, entry), count = counts_all ? length : 0;
    for (uint32_t i = 0; !counts_all && i < length; i++) {
        OWNED held = JS_GetPropertyUint32(js, entry, i);
        count += stands_for(js, held, argv[1]);
    }
    return JS_NewUint32(js, count);
}

/* (kCapture, errorMonitor, defaultMaxListeners) */
NATIVE(configure) {
    host_of(js_sim(js))->emitters =
        (Emitters){JS_ValueToAtom(js, argv[0]), JS_ValueToAtom(js, argv[1]), JS_DupValue(js, argv[2])};
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("emit", 1, emit),
    JS_CFUNC_MAGIC_DEF("addListener", 2, add, false),
    JS_CFUNC_MAGIC_DEF("prependListener", 2, add, true),
    JS_CFUNC_DEF("removeListener", 2, remove_listener),
    JS_CFUNC_DEF("listenerCount", 2, listener_count),
    JS_CFUNC_DEF("configure", 3, configure),
};

const Binding events_binding = BINDING(FUNCTIONS);
