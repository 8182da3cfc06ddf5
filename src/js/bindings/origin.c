/* Where the script was, for an error whose own stack does not say. */
#include "js/stack.h"

/* The head of the callback whose throw is being dealt with. */
NATIVE(line_of_thrower) {
    Position head = engine_function_position(host_of(js_sim(js))->thrower);
    return head.code ? stack_line(js, head) : JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("lineOfThrower", 0, line_of_thrower),
};

const Binding origin_binding = BINDING(FUNCTIONS);
