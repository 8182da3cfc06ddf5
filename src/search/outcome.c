#include "search/outcome.h"

#include "base/text.h"

LsOutcome outcome_of(const Sim *sim) {
    const Ending *ending = &sim->ending;
    return (LsOutcome){.out = output_text(sim, STREAM_OUT),
                       .status = ending->status,
                       .exit_code = ending->exit_code,
                       .error = ending->error,
                       .error_site = ending->error_site,
                       .lag_ms = sim->lag,
                       .order = sim->order};
}

uint64_t outcome_key(const LsOutcome *outcome) {
    LsText text = outcome->status == LS_LIMIT ? text_of(outcome->error) : outcome->out;
    uint64_t key =
        hash_bytes((uint64_t)outcome->status << 8 | (uint64_t)outcome->exit_code, text.bytes, text.size);
    return outcome->status == LS_NOT_SIMULATED ? hash_bytes(key, outcome->error, strlen(outcome->error))
                                               : key;
}

static const char *copy_or_null(const char *string) {
    return string ? new_copy(string, strlen(string)) : nullptr;
}

LsOutcome outcome_copy(const LsOutcome *outcome) {
    LsOutcome copy = *outcome;
    copy.out = text_copy(outcome->out);
    copy.error = copy_or_null(outcome->error);
    copy.error_site.file = copy_or_null(outcome->error_site.file);
    copy.replay = copy_or_null(outcome->replay);
    copy.reason = copy_or_null(outcome->reason);
    return copy;
}

void outcome_free(LsOutcome *outcome) {
    free((char *)outcome->out.bytes);
    free((char *)outcome->error);
    free((char *)outcome->error_site.file);
    free((char *)outcome->replay);
    free((char *)outcome->reason);
}
