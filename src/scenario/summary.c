/* Works out each statement's Summary, so that a digest spends one word on a callback. */
#include <string.h>

#include "base/hash.h"
#include "scenario/syntax.h"

static Summary summary_of(const Statement *block) {
    return block ? block->onward : (Summary){};
}

/* `as NAME` only writes its slot. */
static bool reads_its_slot(const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_TIMEOUT:
    case STATEMENT_INTERVAL:
    case STATEMENT_IMMEDIATE:
    case STATEMENT_LISTEN:
    case STATEMENT_CONNECT:
    case STATEMENT_ON:
    case STATEMENT_ONCE: return false;
    default: return true;
    }
}

/* Its line and its name are left out: they change nothing that a run prints. */
static uint64_t hash_alone(const Statement *statement) {
    bool has_function = statement->name && statement->name->thing == THING_FUNCTION;
    const uint64_t words[] = {statement->kind,
                              (uint64_t)statement->slot,
                              (uint64_t)statement->number,
                              (uint64_t)statement->time,
                              (uint64_t)statement->takes.least,
                              (uint64_t)statement->takes.most,
                              statement->event,
                              statement->remote ? statement->remote->definition->script.identity : 0,
                              (uint64_t)statement->fails << 1 | statement->is_awaited,
                              summary_of(statement->body).hash,
                              summary_of(statement->otherwise).hash};
    const char *word = has_function ? statement->name->text : statement_keyword(statement);
    uint64_t hash = hash_bytes(hash_bytes(0, words, sizeof words), word, strlen(word));
    return statement->text.size ? hash_bytes(hash, statement->text.bytes, statement->text.size) : hash;
}

/* `call` and `refresh` lead to code that is written elsewhere, and may read `elsewhere`. */
static void summarize(Statement *statement, SlotSet elsewhere) {
    SlotSet reads = summary_of(statement->body).reads | summary_of(statement->otherwise).reads;
    if (reads_its_slot(statement)) reads |= slot_bit(statement->slot);
    if (statement->kind == STATEMENT_CALL || statement->kind == STATEMENT_REFRESH) reads |= elsewhere;
    Summary rest = summary_of(statement->next);
    statement->alone = (Summary){hash_alone(statement), reads};
    statement->onward = (Summary){hash_word(statement->alone.hash, rest.hash), reads | rest.reads};
}

/* A statement's blocks and its successor come later in the text, so this goes backwards. */
static SlotSet summarize_all(Scenario *scenario, SlotSet elsewhere) {
    SlotSet found = 0;
    for (size_t i = scenario->statements.count; i > 0; i--) {
        Statement *statement = scenario->statements.items[i - 1];
        summarize(statement, elsewhere);
        if (statement->kind == STATEMENT_FUNCTION || (statement->name && statement->name->is_refreshed))
            found |= statement->alone.reads;
    }
    summarize(&scenario->main, elsewhere);
    return found;
}

void scenario_summarize(Scenario *scenario) {
    SlotSet elsewhere = summarize_all(scenario, 0);
    if (elsewhere) summarize_all(scenario, elsewhere);
}
