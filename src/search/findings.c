#include "search/findings.h"

#include "search/token.h"

typedef struct Packed {
    Finding finding;
    size_t error_size, file_size, answer_count;
} Packed;

uint64_t finding_key(const Sim *sim) {
    const Ending *ending = &sim->ending;
    LsText out = output_text(sim, STREAM_OUT);
    /* Where an endless run is cut off says nothing about it. */
    if (ending->status == LS_LIMIT) out.size = 0;
    uint64_t key = hash_bytes(0, out.bytes, out.size);
    if (sim->output.mistimed) key = hash_word(key, sim->output.mistimed);
    if (!ending->error) return key;
    key = hash_word(key, (uint64_t)ending->error_site.line << 16 | ending->status << 8 | ending->exit_code);
    if (ending->error_site.file)
        key = hash_bytes(key, ending->error_site.file, strlen(ending->error_site.file));
    return hash_bytes(key, ending->error, strlen(ending->error));
}

Finding finding_of(const Sim *sim) {
    return (Finding){outcome_of(sim), finding_key(sim), sim->output.mistimed, sim->has_data_seed};
}

static size_t size_of(const char *string) {
    return string ? strlen(string) + 1 : 0;
}

void finding_put(Message *message, const Machine *machine) {
    Finding finding = finding_of(machine_sim(machine));
    const LsOutcome *outcome = &finding.outcome;
    const Answers *answers = machine_answers(machine);
    Packed packed = {finding, size_of(outcome->error), size_of(outcome->error_site.file), answers->count};
    message_put(message, &packed, sizeof packed);
    message_put(message, outcome->out.bytes, outcome->out.size);
    message_put(message, outcome->error, packed.error_size);
    message_put(message, outcome->error_site.file, packed.file_size);
    message_put(message, answers->items, answers->count * sizeof *answers->items);
}

uint64_t packed_key(LsText message) {
    return MESSAGE_TAKE(&message, Packed)->finding.key;
}

size_t packed_output_size(LsText message) {
    return MESSAGE_TAKE(&message, Packed)->finding.outcome.out.size;
}

Finding *findings_take(Findings *findings, const LsProgram *program, LsText *message) {
    const Packed *packed = MESSAGE_TAKE(message, Packed);
    Finding finding = packed->finding;
    LsOutcome *outcome = &finding.outcome;
    outcome->out.bytes = message_take(message, outcome->out.size);
    outcome->error = packed->error_size ? message_take(message, packed->error_size) : nullptr;
    outcome->error_site.file = packed->file_size ? message_take(message, packed->file_size) : nullptr;
    Answers answers = {.items = (Answer *)message_take(message, packed->answer_count * sizeof(Answer)),
                       .count = packed->answer_count};
    if (!findings || key_map_get(&findings->places, finding.key)) return nullptr;
    *outcome = outcome_copy(outcome);
    outcome->replay = token_write(program, &answers);
    *key_map_at(&findings->places, finding.key) = findings->all.count + 1;
    VEC_PUSH(&findings->all, finding);
    return &VEC_LAST(&findings->all);
}

Finding *findings_get(const Findings *findings, uint64_t key) {
    uint64_t place = key_map_get(&findings->places, key);
    return place ? &findings->all.items[place - 1] : nullptr;
}

void findings_keep_first(Findings *findings) {
    while (findings->all.count > 1) outcome_free(&findings->all.items[--findings->all.count].outcome);
    key_map_clear(&findings->places);
    *key_map_at(&findings->places, findings->all.items->key) = 1;
}

void findings_free(Findings *findings) {
    VEC_EACH (finding, &findings->all) outcome_free(&finding->outcome);
    free(findings->all.items);
    free(findings->places.slots);
    *findings = (Findings){};
}
