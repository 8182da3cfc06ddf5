#include "search/shrink.h"

#include "search/token.h"

/* Counted, so that every machine stops at the same schedule. */
enum { WORK_FOR_SHRINKING = 15000000, WORK_PER_TRY = 200, LEAST_TRIES = 100, MANY_POLLS = 64 };

/* Less is better, in this order. */
typedef struct Cost {
    uint64_t delays, lag, answers;
} Cost;

typedef struct Shrinker {
    Sampler *sampler;
    const Judge *judge;
    const Rule *rule;
    uint64_t cause, work, tries;
    Plan plan;
    Cost cost;
    Answers answers;
} Shrinker;

static bool is_tired(const Shrinker *shrinker) {
    return shrinker->tries > LEAST_TRIES && shrinker->work > WORK_FOR_SHRINKING;
}

static bool is_less(Cost a, Cost b) {
    return a.delays != b.delays ? a.delays < b.delays
           : a.lag != b.lag     ? a.lag < b.lag
                                : a.answers < b.answers;
}

static bool fails_alike(Shrinker *shrinker, const Sim *sim) {
    shrinker->tries++;
    shrinker->work += sim->work - shrinker->sampler->first_choice.work + WORK_PER_TRY;
    Finding finding = finding_of(sim);
    return judge_cause(shrinker->judge, shrinker->rule, &finding) == shrinker->cause;
}

static void keep_if_less(Shrinker *shrinker, const Sim *sim, uint64_t delays, const Plan *plan) {
    const Answers *answers = machine_answers(shrinker->sampler->machine);
    Cost cost = {delays, (uint64_t)sim->lag, answers->count};
    if (!is_less(cost, shrinker->cost)) return;
    shrinker->cost = cost;
    shrinker->plan = *plan;
    answers_copy(&shrinker->answers, answers);
}

/* ---- Plans ---- */

static uint64_t delays_in(const Plan *plan) {
    return plan->stall_count + plan->hold_count + (plan->shuffles_pool ? MOST_DELAYS : 0);
}

/* True if it fails alike, whether or not it is the best so far. */
static bool try_plan(Shrinker *shrinker, const Plan *plan) {
    if (is_tired(shrinker)) return false;
    const Sim *sim = sampler_run(shrinker->sampler, plan);
    if (!fails_alike(shrinker, sim)) return false;
    keep_if_less(shrinker, sim, delays_in(plan), plan);
    return true;
}

static void drop_delays(Shrinker *shrinker) {
    for (uint32_t i = shrinker->plan.stall_count; i--;) {
        Plan plan = shrinker->plan;
        memmove(&plan.stalls[i], &plan.stalls[i + 1], (--plan.stall_count - i) * sizeof *plan.stalls);
        try_plan(shrinker, &plan);
    }
    for (uint32_t i = shrinker->plan.hold_count; i--;) {
        Plan plan = shrinker->plan;
        plan.holds[i] = plan.holds[--plan.hold_count];
        try_plan(shrinker, &plan);
    }
}

static void drop_chance(Shrinker *shrinker) {
    Plan plan = shrinker->plan;
    plan.shuffles_pool = false;
    try_plan(shrinker, &plan);
    plan = shrinker->plan;
    plan.varies_times = false;
    try_plan(shrinker, &plan);
    plan = shrinker->plan;
    plan.data_seed = 0;
    try_plan(shrinker, &plan);
}

/* Sets `*amount`, which lies in the plan, to the least from 0 to `most` that is found to fail. A failure
 * often needs a delay that is neither too short nor too long, so short ones are all tried. */
static bool lessen(Shrinker *shrinker, Plan *plan, int32_t *amount, int32_t most) {
    int32_t before = *amount, passes = -1;
    for (*amount = 0; !try_plan(shrinker, plan); *amount = LESSER(most, *amount + 1 + *amount / 16)) {
        if (*amount >= most || is_tired(shrinker)) return *amount = before, false;
        passes = *amount;
    }
    for (int32_t fails = *amount; (*amount = passes + (fails - passes + 1) / 2) < fails;)
        *(try_plan(shrinker, plan) ? &fails : &passes) = *amount;
    return true;
}

static void shorten_hold(Shrinker *shrinker, Plan *plan, Hold *hold) {
    int32_t longest = (int32_t)shrinker->sampler->program->max_lag;
    /* To be late by some polls costs no lag at all. */
    Hold timed = *hold;
    hold->ms = 0;
    if (lessen(shrinker, plan, &hold->polls, timed.ms ? MANY_POLLS : timed.polls)) return;
    *hold = timed;
    lessen(shrinker, plan, &hold->ms, hold->ms == UNTIL_NEXT_TIMER ? longest : hold->ms);
    lessen(shrinker, plan, &hold->polls, hold->polls);
}

static void shorten_delays(Shrinker *shrinker, Plan plan) {
    int32_t longest = (int32_t)shrinker->sampler->program->max_lag;
    for (Stall *stall = plan.stalls; stall < plan.stalls + plan.stall_count; stall++)
        lessen(shrinker, &plan, &stall->ms, stall->ms == UNTIL_NEXT_TIMER ? longest : stall->ms);
    for (Hold *hold = plan.holds; hold < plan.holds + plan.hold_count; hold++)
        shorten_hold(shrinker, &plan, hold);
}

/* The seed may have stumbled on the failure by a long way round. One delay elsewhere may do, or a shorter
 * one. */
static void try_single_delays(Shrinker *shrinker) {
    const Pilot *pilot = &shrinker->sampler->pilot;
    const Plan bare = {.dice = shrinker->plan.dice,
                       .varies_times = shrinker->plan.varies_times,
                       .data_seed = shrinker->plan.data_seed};
    size_t trips = pilot->contested_trips.count, ways = 2 * trips + pilot->contested_reads.count;
    for (size_t way = 0; way < ways && !is_tired(shrinker); way++) {
        bool is_single = shrinker->cost.delays <= 1;
        if (is_single && !shrinker->cost.lag) return;
        int32_t ms =
            (int32_t)(is_single ? (Millis)shrinker->cost.lag - 1 : shrinker->sampler->program->max_lag);
        Plan plan = bare;
        if (way < 2 * trips)
            plan.holds[plan.hold_count++] = (Hold){.trip = pilot->contested_trips.items[way / 2],
                                                   .ms = GREATER(ms, 1),
                                                   .effect_is_late = way % 2};
        else
            plan.stalls[plan.stall_count++] = (Stall){pilot->contested_reads.items[way - 2 * trips], ms};
        if (try_plan(shrinker, &plan)) shorten_delays(shrinker, plan);
    }
}

/* ---- Answers: what a plan leaves to chance ---- */

static void try_without(Shrinker *shrinker, size_t first, size_t count) {
    Answers fewer = {};
    for (size_t i = 0; i < shrinker->answers.count; i++)
        if (i < first || i >= first + count) VEC_PUSH(&fewer, shrinker->answers.items[i]);
    const Sim *sim = sampler_replay(shrinker->sampler, &fewer);
    if (fails_alike(shrinker, sim)) keep_if_less(shrinker, sim, shrinker->cost.delays, &shrinker->plan);
    free(fewer.items);
}

static void drop_answers(Shrinker *shrinker) {
    shrinker->work = 0;
    for (size_t count = shrinker->answers.count; count; count /= 2)
        for (size_t end = shrinker->answers.count; end >= count && !is_tired(shrinker);) {
            try_without(shrinker, end - count, count);
            end = LESSER(end - count, shrinker->answers.count);
        }
}

void shrink(Sampler *sampler, const Judge *judge, const Rule *rule, uint64_t cause, Finding *witness) {
    Shrinker shrinker = {
        .sampler = sampler, .judge = judge, .rule = rule, .cause = cause, .cost = {UINT64_MAX, 0, 0}};
    uint64_t seed = witness->outcome.seed;
    Plan drawn;
    plan_draw(&drawn, sampler, seed);
    try_plan(&shrinker, &drawn);
    try_plan(&shrinker, &(Plan){});
    drop_chance(&shrinker);
    drop_delays(&shrinker);
    shorten_delays(&shrinker, shrinker.plan);
    drop_delays(&shrinker);
    try_single_delays(&shrinker);
    drop_answers(&shrinker);

    outcome_free(&witness->outcome);
    *witness = finding_of(sampler_replay(sampler, &shrinker.answers));
    witness->outcome = outcome_copy(&witness->outcome);
    witness->outcome.seed = seed;
    witness->outcome.replay = token_write(sampler->program, &shrinker.answers);
    free(shrinker.answers.items);
}
