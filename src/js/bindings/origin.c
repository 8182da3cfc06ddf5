/* Where the script was, for an error whose own stack does not say. */
#include "js/stack.h"

typedef struct Origin {
    JSValue function; /* keeps the code */
    Position position;
} Origin;

static void finalize(Sim *sim, void *origin) {
    JS_FreeValue(js_context(sim), ((Origin *)origin)->function);
    sim_free(sim, origin);
}

static const WrapType ORIGIN = {.finalize = finalize};

/* Undefined if no code of the script is running. */
NATIVE(here) {
    const EngineFrame *frame = stack_script_frame(js);
    if (!frame) return JS_UNDEFINED;
    Origin *origin = sim_alloc(js_sim(js), sizeof *origin);
    *origin = (Origin){JS_DupValue(js, engine_frame_function(frame)), engine_frame_position(frame)};
    return js_wrap(js, &ORIGIN, origin);
}

NATIVE(line_of) {
    const Origin *origin = js_unwrap(js, argv[0], &ORIGIN);
    return origin ? stack_line(js, origin->position) : JS_EXCEPTION;
}

/* The head of the callback whose throw is being dealt with. */
NATIVE(line_of_thrower) {
    Position head = engine_function_position(host_of(js_sim(js))->thrower);
    return head.code ? stack_line(js, head) : JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("here", 0, here),
    JS_CFUNC_DEF("lineOf", 1, line_of),
    JS_CFUNC_DEF("lineOfThrower", 0, line_of_thrower),
};

const Binding origin_binding = BINDING(FUNCTIONS);
