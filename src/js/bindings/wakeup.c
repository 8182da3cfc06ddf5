/* Message ports, and signals that the process sends itself. */
#include "kernel/wakeup.h"
#include "js/binding.h"

/* A port's callback holds its wrapper, and the loop holds that callback until the port has closed. */
static const WrapType MAILBOX = {.finalize = sim_free};

NATIVE(open_mailbox) {
    Mailbox *mailbox = sim_alloc(js_sim(js), sizeof *mailbox);
    mailbox_open(js_sim(js), mailbox, js_task(js, LS_QUEUE_SOCKET, "message port", argv[0], 0, nullptr));
    return js_wrap(js, &MAILBOX, mailbox);
}

typedef enum Call { SET_WAITING, REFERENCE, CLOSE } Call;

static JSValue call_mailbox(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int call) {
    Mailbox *mailbox = js_unwrap(js, argv[0], &MAILBOX);
    uint32_t value;
    if (!mailbox || JS_ToUint32(js, &value, argv[1])) return JS_EXCEPTION;
    switch ((Call)call) {
    case SET_WAITING: mailbox_set_waiting(js_sim(js), mailbox, value); break;
    case REFERENCE: mailbox_reference(js_sim(js), mailbox, value); break;
    case CLOSE: mailbox_close(js_sim(js), mailbox); break;
    }
    return JS_UNDEFINED;
}

NATIVE(raise_signal) {
    signal_raise(js_sim(js), js_task(js, LS_QUEUE_SOCKET, "signal", argv[0], 0, nullptr));
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("open", 1, open_mailbox),
    JS_CFUNC_MAGIC_DEF("setWaiting", 2, call_mailbox, SET_WAITING),
    JS_CFUNC_MAGIC_DEF("reference", 2, call_mailbox, REFERENCE),
    JS_CFUNC_MAGIC_DEF("close", 2, call_mailbox, CLOSE),
    JS_CFUNC_DEF("raise", 1, raise_signal),
};

const Binding wakeup_binding = BINDING(FUNCTIONS);
