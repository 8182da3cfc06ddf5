#include "scenario/interpreter.h"

#include <string.h>

#include "scenario/channel.h"

/* Node's own stack holds about 11,000 calls, and each call here takes a frame or more. */
enum { FIRST_FRAMES = 2, MOST_FRAMES = 10000, MOST_STEPS = 300000000, WORK_PER_STEP = 1 };

#define RUNNER_OF(kind, keyword, parse, run, ...) run,
static Flow (*const RUNNERS[])(Sim *sim, const Statement *statement) = {STATEMENTS(RUNNER_OF)};

Flow statement_run(Sim *sim, const Statement *statement) {
    return RUNNERS[statement->kind](sim, statement);
}

void frames_grow(Sim *sim, const Statement *owner) {
    Interpreter *interpreter = interpreter_of(sim);
    if (interpreter->capacity == MOST_FRAMES)
        sim_limit(sim, site_of_line(sim, owner->line),
                  "calls and blocks nest more than %d deep: does a function call itself without end?",
                  MOST_FRAMES);
    interpreter->capacity = LESSER(GREATER(interpreter->capacity * 2, FIRST_FRAMES), MOST_FRAMES);
    interpreter->frames = sim_resize(sim, interpreter->frames, interpreter->capacity * sizeof(Frame));
}

Frame *frames_push(Sim *sim, const Statement *owner, const Statement *block) {
    return frames_push_in(sim, owner, block, interpreter_of(sim)->depth ? top_frame(sim)->channel : nullptr);
}

bool frames_unwind(Sim *sim, uint32_t base) {
    Interpreter *interpreter = interpreter_of(sim);
    for (; interpreter->depth > base; interpreter->depth--) {
        Frame *frame = &interpreter->frames[interpreter->depth - 1];
        if (!frame->catches) continue;
        frame->catches = false;
        frame->at = frame->owner->otherwise;
        return true;
    }
    return false;
}

/* To the end of its block, or until a statement pushes a frame or does not go on. */
static inline Flow run_top_frame(Sim *sim, Interpreter *interpreter) {
    uint32_t depth = interpreter->depth;
    Frame *frame = &interpreter->frames[depth - 1];
    for (const Statement *statement = frame->at; statement;) {
        sim->work += WORK_PER_STEP;
        if (++interpreter->steps > MOST_STEPS)
            sim_limit(sim, site_of_line(sim, statement->line),
                      "the program has not ended after %d million statements", MOST_STEPS / 1000000);
        Flow flow = statement_run(sim, statement);
        frame = &interpreter->frames[depth - 1];
        frame->at = statement = statement->next;
        if (flow != FLOW_ON || interpreter->depth != depth) return flow;
    }
    if (frame->more_rounds--)
        frame->at = frame->owner->body;
    else
        interpreter->depth--;
    return FLOW_ON;
}

Flow frames_run(Sim *sim, uint32_t base) {
    Interpreter *interpreter = interpreter_of(sim);
    while (interpreter->depth > base) {
        Flow flow = run_top_frame(sim, interpreter);
        if (flow != FLOW_ON && (flow == FLOW_SUSPENDED || !frames_unwind(sim, base))) return flow;
    }
    return FLOW_ON;
}

void frames_digest(const Frame *frames, uint32_t count, Digest *digest) {
    digest_add(digest, count);
    for (const Frame *frame = frames; count--; frame++) {
        Summary rest = frame->at ? frame->at->onward : (Summary){};
        digest_add(digest, rest.hash);
        digest_add(digest, (uint64_t)frame->more_rounds << 16 | frame->owner->kind << 1 | frame->catches);
        digest_add(digest, channel_identity(frame->channel));
        digest->mentioned |= rest.reads;
        if (!frame->more_rounds && !frame->catches) continue;
        digest_add(digest, frame->owner->alone.hash);
        digest->mentioned |= frame->owner->alone.reads;
    }
}

Flow throw_error(Sim *sim, Error error) {
    interpreter_of(sim)->thrown = error;
    return FLOW_THROWN;
}

void error_digest(Error error, Digest *digest) {
    digest_add(digest, error.message ? hash_bytes(0, error.message, strlen(error.message)) : 0);
}

void refuse_on_node_10(Sim *sim, const char *what) {
    if (sim->node->before_node_11) sim_refuse(sim, "on Node 10, %s", what);
}
