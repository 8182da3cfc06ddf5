/* The scenario parser, and what takes its tree: the exporter and one run. */
#include "fuzz.h"

enum { MOST_CALLBACKS = 300 };

/* These can rightly take seconds to reach the limit on steps. */
static bool may_run_long(LsText text) {
    char *string = new_copy(text.bytes, text.size);
    bool may = strcasestr(string, "repeat") || strcasestr(string, "call") || strlen(string) != text.size;
    free(string);
    return may;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    LsText text = {(const char *)bytes, size};
    LsOptions options = ls_default_options();
    options.max_callbacks = MOST_CALLBACKS;
    char *error = nullptr;
    LsProgram *program = ls_load_text("fuzz.loop", text, &options, &error);
    if (!program) return take_refusal(error), 0;

    char *script = ls_export_script(program, &error);
    if (!script) take_refusal(error);
    free(script);
    if (!may_run_long(text)) {
        LsRun *run = ls_trace(program, (LsSchedule){.seeded = true, .seed = size}, &error);
        MUST(run && run->steps[run->step_count - 1].kind == LS_STEP_END);
        ls_run_free(run);
    }
    ls_program_free(program);
    return 0;
}
