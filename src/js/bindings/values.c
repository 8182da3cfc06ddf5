/* What only the engine knows about a value, for util.types and util.inspect. The caller checks its class. */
#include "js/binding.h"
#include "js/engine.h"

/* How the engine's private records begin. tests/modules/inspect.js fails if another release moves them. */
typedef struct ProxyRecord {
    JSValue target, handler;
} ProxyRecord;

typedef struct IteratorRecord {
    JSValue collection;
    int kind; /* keys, values, entries */
    const void *cursor;
} IteratorRecord;

static JSValue new_list(JSContext *js, uint32_t count, const JSValue *owned) {
    JSValue list = JS_NewArray(js);
    for (uint32_t i = 0; i < count; i++) JS_DefinePropertyValueUint32(js, list, i, owned[i], JS_PROP_C_W_E);
    return list;
}

/* 0 for a primitive. */
NATIVE(class_of) {
    return JS_NewUint32(js, JS_GetClassID(argv[0]));
}

/* [0 pending, 1 fulfilled or 2 rejected; the result] */
NATIVE(promise_state) {
    return new_list(
        js, 2, (JSValue[]){JS_NewInt32(js, JS_PromiseState(js, argv[0])), JS_PromiseResult(js, argv[0])});
}

/* [target, handler] */
NATIVE(proxy_state) {
    const ProxyRecord *proxy = JS_GetOpaque(argv[0], JS_GetClassID(argv[0]));
    return new_list(js, 2, (JSValue[]){JS_DupValue(js, proxy->target), JS_DupValue(js, proxy->handler)});
}

/* (iterator of a Map or Set): [collection, or undefined at the end; kind] */
NATIVE(iterator_state) {
    const IteratorRecord *iterator = JS_GetOpaque(argv[0], JS_GetClassID(argv[0]));
    return new_list(js, 2,
                    (JSValue[]){JS_DupValue(js, iterator->collection), JS_NewInt32(js, iterator->kind)});
}

/* Whether two such iterators have come equally far. */
NATIVE(iterators_meet) {
    const IteratorRecord *one = JS_GetOpaque(argv[0], JS_GetClassID(argv[0]));
    const IteratorRecord *other = JS_GetOpaque(argv[1], JS_GetClassID(argv[1]));
    return JS_NewBool(js, one->cursor == other->cursor);
}

/* (model): see engine_copy_object. */
NATIVE(copy) {
    return engine_copy_object(js, argv[0]);
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("copy", 1, copy),
    JS_CFUNC_DEF("classOf", 1, class_of),
    JS_CFUNC_DEF("promiseState", 1, promise_state),
    JS_CFUNC_DEF("proxyState", 1, proxy_state),
    JS_CFUNC_DEF("iteratorState", 1, iterator_state),
    JS_CFUNC_DEF("iteratorsMeet", 2, iterators_meet),
};

const Binding values_binding = BINDING(FUNCTIONS);
