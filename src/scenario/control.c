/* The statements that schedule nothing. */
#include "scenario/interpreter.h"

Flow run_log(Sim *sim, const Statement *statement) {
    output_write(sim, STREAM_OUT, statement->text.bytes, statement->text.size);
    return FLOW_ON;
}

Flow run_busy(Sim *sim, const Statement *statement) {
    if (statement->time) clock_busy(sim, statement->time);
    return FLOW_ON;
}

Flow run_repeat(Sim *sim, const Statement *statement) {
    if (statement->number && statement->body)
        frames_push(sim, statement, statement->body)->more_rounds = (uint32_t)statement->number - 1;
    return FLOW_ON;
}

/* The count stops at its limit, so that all later times are one state. */
Flow run_first(Sim *sim, const Statement *statement) {
    int64_t *count = &interpreter_of(sim)->slots[statement->slot].count;
    bool is_early = *count < statement->number;
    *count += is_early;
    frames_push(sim, statement, is_early ? statement->body : statement->otherwise);
    return FLOW_ON;
}

Flow run_definition(Sim *sim, const Statement *statement) {
    return FLOW_ON;
}

Flow run_call(Sim *sim, const Statement *statement) {
    frames_push_in(sim, statement, statement->name->definition->body, nullptr);
    return FLOW_ON;
}

Flow run_throw(Sim *sim, const Statement *statement) {
    return throw_error(sim, (Error){statement->text.bytes, statement->line});
}

Flow run_try(Sim *sim, const Statement *statement) {
    frames_push(sim, statement, statement->body)->catches = true;
    return FLOW_ON;
}
