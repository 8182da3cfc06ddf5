/* One schedule: ls_run and ls_trace. */
#include "base/text.h"
#include "search/outcome.h"
#include "search/recorder.h"
#include "search/sampler.h"
#include "search/token.h"

typedef struct OwnedRun {
    LsRun run;
    Recorder recorder; /* it owns the steps */
} OwnedRun;

static void sample(const LsProgram *program, uint64_t seed, Answers *answers) {
    Sampler sampler;
    Plan plan;
    sampler_init(&sampler, program);
    plan_draw(&plan, &sampler, seed);
    sampler_run(&sampler, &plan);
    answers_copy(answers, machine_answers(sampler.machine));
    sampler_free(&sampler);
}

static bool keep_ending(LsRun *run, const Machine *machine, const Replay *replay, char **error) {
    const Sim *sim = machine_sim(machine);
    if (replay->next != replay->end) {
        *error = new_text(
            "this replay token does not fit the run\n"
            "  hint: give the same --env and arguments as in the search, with the same files around it\n");
        return false;
    }
    LsOutcome outcome = outcome_of(sim);
    run->outcome = outcome_copy(&outcome);
    run->outcome.replay = token_write(sim->program, machine_answers(machine));
    run->err = text_copy(output_text(sim, STREAM_ERR));
    run->time_ms = sim->clock.now;
    return true;
}

static bool run_plainly(OwnedRun *owned, const LsProgram *program, const Answers *answers, char **error) {
    Replay replay = replay_of(answers, 0);
    Driver driver = {.answer = replay_answer, .strategy = &replay, .is_unrehearsed = !answers->count};
    Machine *machine = machine_start(program, driver, false);
    machine_resume(machine, TO_THE_END);
    bool fits = keep_ending(&owned->run, machine, &replay, error);
    machine_free(machine);
    return fits;
}

static bool run_traced(OwnedRun *owned, const LsProgram *program, const Answers *answers, char **error) {
    Recorder *recorder = &owned->recorder;
    recorder_init(recorder, program);
    recorder_run(recorder, answers);
    owned->run.steps = recorder->steps.items;
    owned->run.step_count = recorder->steps.count;
    owned->run.steps_are_cut = recorder->overflowed;
    return keep_ending(&owned->run, recorder->machine, &recorder->replay, error);
}

static LsRun *run_once(const LsProgram *program, LsSchedule schedule, bool traced, char **error) {
    OwnedRun *owned = new_zeroed(sizeof *owned);
    Answers answers = {};
    if (schedule.seeded) sample(program, schedule.seed, &answers);
    bool ran =
        (schedule.seeded || !schedule.replay || token_read(program, schedule.replay, &answers, error)) &&
        (traced ? run_traced : run_plainly)(owned, program, &answers, error);
    free(answers.items);
    if (ran) return &owned->run;
    ls_run_free(&owned->run);
    return nullptr;
}

LsRun *ls_run(const LsProgram *program, LsSchedule schedule, char **error) {
    return run_once(program, schedule, false, error);
}

LsRun *ls_trace(const LsProgram *program, LsSchedule schedule, char **error) {
    return run_once(program, schedule, true, error);
}

void ls_run_free(LsRun *run) {
    if (!run) return;
    outcome_free(&run->outcome);
    free((char *)run->err.bytes);
    recorder_free(&((OwnedRun *)run)->recorder);
    free(run);
}
