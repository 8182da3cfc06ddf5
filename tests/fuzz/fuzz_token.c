/* Replay tokens: as they come, and with the head and the check digit mended so that the answers are run. */
#include "fuzz.h"

static const char DIGITS[] = "0123456789abcdefghjkmnpqrstvwxyz";
static const char SCENARIO[] = "interval 2ms times 3 { log 'interval'; immediate { log 'immediate' } }\n"
                               "fs.readFile takes 1..5ms { log 'read'; timeout 1ms { log 'timer' } }\n"
                               "fs.stat { log 'stat' }\n"
                               "fs.stat { log 'stat again' }\n";

/* A token that is taken must give a run whose own token gives that run again. */
static bool replays(const LsProgram *program, const char *token) {
    char *error = nullptr;
    LsRun *run = ls_run(program, (LsSchedule){.replay = token}, &error);
    if (!run) return take_refusal(error), false;
    LsRun *again = ls_run(program, (LsSchedule){.replay = run->outcome.replay}, &error);
    MUST(again && text_equal(again->outcome.out, run->outcome.out));
    ls_run_free(again);
    ls_run_free(run);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static LsProgram *program;
    static LsRun *ideal;
    char *error = nullptr;
    if (!program) {
        LsOptions options = ls_default_options();
        MUST(program = ls_load_text("fuzz.loop", text_of(SCENARIO), &options, &error));
        MUST(ideal = ls_run(program, (LsSchedule){}, &error));
    }
    char *token = new_copy(bytes, size);
    replays(program, token);

    const char *head = ideal->outcome.replay;
    char *mended = new_text("%.*s%s?", (int)strlen(head) - 1, head, token);
    for (const char *digit = DIGITS; *digit; digit++) {
        mended[strlen(mended) - 1] = *digit;
        if (replays(program, mended)) break;
    }
    free(mended);
    free(token);
    return 0;
}
