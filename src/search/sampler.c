/* Answers a run's choices as a plan says. */
#include "search/sampler.h"

#include <string.h>

#include "search/bounds.h"

/* ---- Slow requests ---- */

static Millis end_of_delay(const Sim *sim, int32_t ms) {
    if (ms != UNTIL_NEXT_TIMER) return sim->clock.now + ms;
    return timer_is_in_reach(sim) ? timers_wake_at(sim) : sim->clock.now + 1;
}

static const Hold *hold_of(const Sampler *sampler, const Job *job) {
    for (uint32_t i = 0; job && i < sampler->plan->hold_count; i++)
        if (sampler->plan->holds[i].trip == job->number) return &sampler->plan->holds[i];
    return nullptr;
}

/* nullptr once the job is free to finish. */
static HoldState *held(Sampler *sampler, const Sim *sim, const Job *job) {
    const Hold *hold = hold_of(sampler, job);
    if (!hold) return nullptr;
    HoldState *state = &sampler->holds[hold - sampler->plan->holds];
    if (!state->has_begun) *state = (HoldState){end_of_delay(sim, hold->ms), hold->polls, true};
    return state->polls_left || sim->clock.now < state->until ? state : nullptr;
}

static uint32_t next_finisher(Sampler *sampler, const Sim *sim, const Choice *choice) {
    uint32_t first = sampler->plan->shuffles_pool ? roll(&sampler->dice, choice->options) : 0, soonest = 0;
    if (first == choice->job_count) return first;
    for (uint32_t i = 0; i < choice->job_count; i++) {
        uint32_t option = (first + i) % choice->job_count;
        if (!held(sampler, sim, choice->jobs[option])) return option;
    }
    /* All are held. If one must finish all the same, it is the one with the least time left. */
    for (uint32_t i = 0; i < choice->job_count; i++) {
        if (held(sampler, sim, choice->jobs[i])->until < held(sampler, sim, choice->jobs[soonest])->until)
            soonest = i;
    }
    if (choice->options == choice->job_count) return soonest;
    for (uint32_t i = 0; i < choice->job_count; i++) {
        HoldState *state = held(sampler, sim, choice->jobs[i]);
        state->polls_left -= state->polls_left > 0 && sim->clock.now >= state->until;
    }
    return choice->job_count;
}

static uint32_t next_effect(Sampler *sampler, const Choice *choice) {
    if (sampler->plan->shuffles_pool) return roll(&sampler->dice, choice->options);
    for (uint32_t i = 0; i < choice->job_count; i++) {
        const Hold *hold = hold_of(sampler, choice->jobs[i]);
        if (hold && !hold->effect_is_late) return i;
    }
    for (uint32_t i = 0; i < choice->job_count; i++)
        if (!hold_of(sampler, choice->jobs[i])) return i;
    return 0;
}

/* Poll cannot sleep past a job, so a slow one is paid for with a stall: but only while there is
 * something that could overtake it. */
static bool waits_for_held_jobs(Sampler *sampler, const Sim *sim) {
    Millis now = sim->clock.now, reach = now + sampler->program->max_lag - sim->lag;
    Millis rival = LESSER(timers_wake_at(sim), kernel_next_alarm(sim));
    bool any = false;
    LIST_EACH (link, &sim->kernel.pool.running) {
        const Job *job = OWNER(link, Job, link);
        if (job->takes.least >= 0) {
            rival = LESSER(rival, job->due);
            continue;
        }
        const HoldState *state = held(sampler, sim, job);
        if (!state || now >= state->until) return false;
        any = true;
    }
    return any && now < rival && (rival <= reach || sim->clock.script_has_read);
}

/* ---- Stalls ---- */

static bool wants_stall(Sampler *sampler, const Sim *sim, const Choice *choice) {
    const Plan *plan = sampler->plan;
    if (!choice->stalled) {
        sampler->stall_until = 0;
        for (; sampler->next_stall < plan->stall_count &&
               plan->stalls[sampler->next_stall].read <= sampler->reads;
             sampler->next_stall++)
            sampler->stall_until = end_of_delay(sim, plan->stalls[sampler->next_stall].ms);
        sampler->reads++;
    }
    return sim->clock.now < sampler->stall_until ||
           (choice->read == READ_IDLE && plan->hold_count && waits_for_held_jobs(sampler, sim));
}

/* Most reads are calm, and asking about each would be a fifth of a small program's run. */
static void answer_reads_ahead(Sampler *sampler, Sim *sim) {
    const Plan *plan = sampler->plan;
    if (plan->hold_count) return;
    uint32_t next =
        sampler->next_stall < plan->stall_count ? plan->stalls[sampler->next_stall].read : UINT32_MAX;
    sim->driver->calm_reads = next - LESSER(sampler->reads, next);
    sampler->reads += sim->driver->calm_reads;
}

static bool stalls(Sampler *sampler, Sim *sim, const Choice *choice) {
    const LsProgram *program = sampler->program;
    if (!wants_stall(sampler, sim, choice) || !may_lag(program, sim, choice)) {
        answer_reads_ahead(sampler, sim);
        return false;
    }
    Millis allowed = LESSER(program->max_lag - sim->lag, program->jitter - choice->stalled);
    sim->driver->longer_stall =
        (uint32_t)GREATER(LESSER(sampler->stall_until - sim->clock.now, allowed) - 1, 0);
    return true;
}

static uint32_t any_duration(Sampler *sampler, uint32_t options) {
    /* The ends of a range are where orders change. */
    uint32_t end = roll(&sampler->dice, 4);
    return end == 0 ? 0 : end == 1 ? options - 1 : roll(&sampler->dice, options);
}

static uint32_t answer(void *strategy, Sim *sim, const Choice *choice) {
    Sampler *sampler = strategy;
    if (sampler->piloting) return pilot_note(&sampler->pilot, sim, choice), 0;
    const LsProgram *program = sampler->program;
    const Plan *plan = sampler->plan;
    if (!plan) {
        bool is_barred = choice_costs_lag(choice) && !may_lag(program, sim, choice);
        return is_barred ? 0 : replay_answer(&sampler->replay, sim, choice);
    }
    if (choice->kind == CHOICE_STALL) return stalls(sampler, sim, choice);
    switch (choice->kind) {
    case CHOICE_SLOW_SPIN:
        return may_lag(program, sim, choice) && held(sampler, sim, pool_undeclared_job(sim));
    case CHOICE_EARLY: return plan->shuffles_pool && may_lag(program, sim, choice) && roll(&sampler->dice, 2);
    case CHOICE_FINISH: return next_finisher(sampler, sim, choice);
    case CHOICE_EFFECT: return next_effect(sampler, choice);
    case CHOICE_DURATION: return plan->varies_times ? any_duration(sampler, choice->options) : 0;
    case CHOICE_ARRIVAL: return plan->varies_times ? roll(&sampler->dice, choice->options) : 0;
    default: return plan->data_seed;
    }
}

/* ---- Runs ---- */

void sampler_init(Sampler *sampler, const LsProgram *program) {
    *sampler = (Sampler){.program = program, .piloting = true};
    Machine *machine = sampler->machine = machine_start(
        program, (Driver){.answer = answer, .strategy = sampler, .ignores_stderr = true}, false);
    machine_save(machine, &sampler->first_choice);
    machine_resume(machine, TO_THE_END);
    pilot_land(&sampler->pilot, machine_sim(machine), sampler->first_choice.work);
    sampler->piloting = false;

    const Answers ideal = {};
    sampler->replay = replay_of(&ideal, 0);
    machine_restore(machine, &sampler->first_choice);
    machine_resume(machine, sampler->pilot.start_choices);
    machine_save(machine, &sampler->after_main);
}

void sampler_free(Sampler *sampler) {
    machine_free(sampler->machine);
    snapshot_free(&sampler->first_choice);
    snapshot_free(&sampler->after_main);
    pilot_free(&sampler->pilot);
}

Sim *sampler_run(Sampler *sampler, const Plan *plan) {
    bool stalls_in_main = plan->stall_count && plan->stalls[0].read < sampler->after_main.choices;
    const Snapshot *start = stalls_in_main ? &sampler->first_choice : &sampler->after_main;
    sampler->plan = plan;
    sampler->dice = plan->dice;
    sampler->reads = (uint32_t)start->choices;
    sampler->next_stall = 0;
    memset(sampler->holds, 0, plan->hold_count * sizeof *sampler->holds);
    machine_restore(sampler->machine, start);
    machine_resume(sampler->machine, TO_THE_END);
    return machine_sim(sampler->machine);
}

Sim *sampler_replay(Sampler *sampler, const Answers *answers) {
    sampler->plan = nullptr;
    sampler->replay = replay_of(answers, 0);
    machine_restore(sampler->machine, &sampler->first_choice);
    machine_resume(sampler->machine, TO_THE_END);
    return machine_sim(sampler->machine);
}
