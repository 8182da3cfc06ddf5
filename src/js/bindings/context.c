/* The running context, of which async_hooks keeps the stores. */
#include "js/context.h"

NATIVE(current) {
    return JS_NewUint32(js, js_sim(js)->context);
}

/* Returns the context that it leaves. */
NATIVE(enter) {
    uint32_t context, left = js_sim(js)->context;
    if (JS_ToUint32(js, &context, argv[0])) return JS_EXCEPTION;
    context_enter(js_sim(js), context);
    return JS_NewUint32(js, left);
}

NATIVE(of_rejection) {
    return JS_NewUint32(js, context_of(js_sim(js), argv[0]));
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("current", 0, current),
    JS_CFUNC_DEF("enter", 1, enter),
    JS_CFUNC_DEF("ofRejection", 1, of_rejection),
};

const Binding context_binding = BINDING(FUNCTIONS);
