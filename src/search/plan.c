/* The temperaments that a seed can have. */
#include "program/program.h"
#include "search/sampler.h"

typedef enum Temperament {
    CALM,       /* only what costs nothing varies */
    JITTERY,    /* small stalls everywhere */
    ONE_STALL,  /* as long as may be, more often than not */
    FEW_STALLS, /* two or three */
    ONE_SLOW,   /* one request, likewise */
    FEW_SLOW,   /* two to four requests */
    SLOW_DISK,  /* many requests, a little */
    SLOW_SPELL, /* request after request, each until a timer is due */
    MIXED,      /* stalls and slow requests */
} Temperament;

/* Seeds take these in turn, so that even the first few try each kind. */
static const Temperament WITH_REQUESTS[] = {FEW_SLOW,  ONE_SLOW,   ONE_STALL, FEW_SLOW, MIXED,    ONE_SLOW,
                                            SLOW_DISK, FEW_STALLS, JITTERY,   FEW_SLOW, ONE_SLOW, MIXED,
                                            ONE_STALL, SLOW_SPELL, CALM,      SLOW_DISK};
static const Temperament WITHOUT_REQUESTS[] = {CALM,      ONE_STALL,  FEW_STALLS, JITTERY,
                                               ONE_STALL, FEW_STALLS, JITTERY,    FEW_STALLS};

enum { MOST_POLLS = 16 };

typedef struct Drawing {
    Plan *plan;
    const Pilot *pilot;
    uint64_t seed, dice;
    uint32_t max_lag;
} Drawing;

static bool one_in(Drawing *drawing, uint32_t n) {
    return !roll(&drawing->dice, n);
}

/* The first delay of one seed after another steps through the places by the golden ratio, which spreads them
 * more evenly than dice do. A run that has left the ideal one may go where the pilot never went. */
static uint32_t pick(Drawing *drawing, const Places *best, const Places *contested, uint32_t total,
                     bool is_first) {
    if (!contested->count || one_in(drawing, is_first ? 16 : 4))
        return roll(&drawing->dice, is_first ? total : total + total / 4 + 2);
    const Places *places = best->count && !one_in(drawing, 3) ? best : contested;
    return places->items[is_first ? (drawing->seed * GOLDEN_RATIO >> 32) * places->count >> 32
                                  : roll(&drawing->dice, places->count)];
}

/* For one of `sharing` delays that must fit into the lag together. */
static int32_t length(Drawing *drawing, uint32_t sharing) {
    switch (roll(&drawing->dice, sharing == 1 ? 6 : 4)) {
    case 0: return (int32_t)(1 + roll(&drawing->dice, LESSER(drawing->max_lag, 4)));
    case 1:
        return (int32_t)(1 + roll(&drawing->dice, LESSER(drawing->max_lag, 2 * drawing->max_lag / sharing)));
    case 2: return UNTIL_NEXT_TIMER;
    case 3: return sharing == 1 ? (int32_t)drawing->max_lag : UNTIL_NEXT_TIMER;
    default: return (int32_t)drawing->max_lag;
    }
}

static void add_stall(Plan *plan, Stall stall) {
    uint32_t place = plan->stall_count++;
    for (; place && plan->stalls[place - 1].read > stall.read; place--)
        plan->stalls[place] = plan->stalls[place - 1];
    plan->stalls[place] = stall;
}

static void add_stalls(Drawing *drawing, uint32_t count, uint32_t sharing) {
    const Pilot *pilot = drawing->pilot;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t read = pick(drawing, &pilot->crowded_reads, &pilot->contested_reads, pilot->reads, !i);
        add_stall(drawing->plan, (Stall){read, length(drawing, sharing)});
    }
}

static void add_jitter(Drawing *drawing) {
    uint32_t reads = drawing->pilot->reads,
             count = 2 + roll(&drawing->dice, LESSER(reads / 2 + 1, MOST_DELAYS - 1));
    while (count--) {
        uint32_t read = roll(&drawing->dice, reads + 1);
        add_stall(drawing->plan, (Stall){read, 1 + one_in(drawing, 4)});
    }
}

/* Requests wait side by side, so each may be given all of the lag. */
static void add_holds(Drawing *drawing, uint32_t count, bool briefly) {
    const Pilot *pilot = drawing->pilot;
    for (uint32_t i = 0; i < count; i++) {
        Hold *hold = &drawing->plan->holds[drawing->plan->hold_count++];
        *hold =
            (Hold){.trip = pick(drawing, &pilot->clashing_trips, &pilot->contested_trips, pilot->trips, !i)};
        /* What is read goes stale when its result is late. What is written is missed when its effect is. */
        bool only_looks = hold->trip < pilot->only_looks.count && pilot->only_looks.items[hold->trip];
        hold->effect_is_late = only_looks == one_in(drawing, 5);
        if (!briefly && !one_in(drawing, 8)) hold->ms = length(drawing, one_in(drawing, 2) ? 1 : count);
        /* After a timer, so that it lands in the middle of what the timer starts. */
        if (!hold->ms || (hold->ms == UNTIL_NEXT_TIMER && !one_in(drawing, 4)))
            hold->polls = 1 + (int32_t)roll(&drawing->dice, MOST_POLLS >> roll(&drawing->dice, 3));
    }
}

static void add_slow_disk(Drawing *drawing) {
    /* One roll to a statement: compilers evaluate arguments in different orders. */
    bool briefly = one_in(drawing, 2);
    add_holds(drawing, 1 + roll(&drawing->dice, LESSER(drawing->pilot->trips, MOST_DELAYS)), briefly);
}

/* What a timeout starts, such as a retry, is not in the pilot's run, so no delay can be aimed at it. But a
 * disk that was slow a moment ago is likely to be slow still. */
static void add_slow_spell(Drawing *drawing) {
    const Pilot *pilot = drawing->pilot;
    Plan *plan = drawing->plan;
    uint32_t first = pick(drawing, &pilot->clashing_trips, &pilot->contested_trips, pilot->trips, true);
    uint32_t count = 2 + roll(&drawing->dice, MOST_DELAYS - 1);
    bool effect_is_late = one_in(drawing, 2);
    for (uint32_t trip = first; trip < first + count; trip++)
        plan->holds[plan->hold_count++] =
            (Hold){.trip = trip, .ms = UNTIL_NEXT_TIMER, .effect_is_late = effect_is_late};
}

void plan_draw(Plan *plan, const Sampler *sampler, uint64_t seed) {
    const Pilot *pilot = &sampler->pilot;
    Drawing drawing = {plan, pilot, seed, hash_word(0, seed), (uint32_t)sampler->program->max_lag};
    Temperament temperament = pilot->trips ? WITH_REQUESTS[seed % COUNT_OF(WITH_REQUESTS)]
                                           : WITHOUT_REQUESTS[seed % COUNT_OF(WITHOUT_REQUESTS)];
    plan->stall_count = plan->hold_count = 0;
    plan->data_seed = (uint32_t)seed % UINT32_MAX;
    plan->varies_times = true;
    plan->shuffles_pool =
        temperament == CALM || temperament == JITTERY || (temperament == SLOW_DISK && one_in(&drawing, 2));
    switch (temperament) {
    case CALM: break;
    case JITTERY: add_jitter(&drawing); break;
    case ONE_STALL: add_stalls(&drawing, 1, 1); break;
    case FEW_STALLS: add_stalls(&drawing, 2 + one_in(&drawing, 2), 3); break;
    case ONE_SLOW: add_holds(&drawing, 1, false); break;
    case FEW_SLOW: add_holds(&drawing, 2 + roll(&drawing.dice, 3), false); break;
    case SLOW_DISK: add_slow_disk(&drawing); break;
    case SLOW_SPELL: add_slow_spell(&drawing); break;
    case MIXED:
        add_stalls(&drawing, 1 + one_in(&drawing, 2), 3);
        add_holds(&drawing, 1 + one_in(&drawing, 2), false);
        break;
    }
    plan->dice = ~drawing.dice;
}
