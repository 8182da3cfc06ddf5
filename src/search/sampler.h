/* Turns a seed into a schedule.
 *
 * Uniform noise seldom breaks a program. So a seed first draws a temperament, and from it a short plan
 * of stalls and slow requests, aimed at the places where a pilot run saw something to race with. */
#ifndef SEARCH_SAMPLER_H
#define SEARCH_SAMPLER_H

#include "search/pilot.h"
#include "search/replay.h"

enum { MOST_DELAYS = 24 };

/* A delay of this length lasts until the next timer is due. */
#define UNTIL_NEXT_TIMER (-1)

typedef struct Stall {
    uint32_t read; /* counted from the start of the run */
    int32_t ms;
} Stall;

/* A trip through the pool that is held back, for so many milliseconds and then so many polls. */
typedef struct Hold {
    uint32_t trip;
    int32_t polls, ms;
    bool effect_is_late; /* or only its result */
} Hold;

typedef struct Plan {
    uint32_t stall_count, hold_count;
    Stall stalls[MOST_DELAYS]; /* by rising read */
    Hold holds[MOST_DELAYS];
    uint64_t dice;      /* for the choices that cost nothing */
    bool shuffles_pool; /* requests finish in any order */
    bool varies_times;  /* declared ranges give any time, not their least */
    uint32_t data_seed;
} Plan;

typedef struct HoldState {
    Millis until;
    int32_t polls_left;
    bool has_begun;
} HoldState;

typedef struct Sampler {
    const LsProgram *program;
    Machine *machine;
    Pilot pilot;
    bool piloting;
    /* Before the first choice, and after the main script for the plans that leave it alone. */
    Snapshot first_choice, after_main;

    const Plan *plan; /* nullptr while it follows `replay` */
    Replay replay;
    uint64_t dice;
    uint32_t reads, next_stall;
    Millis stall_until;
    HoldState holds[MOST_DELAYS];
} Sampler;

/* Runs the pilot. The sampler must not move afterwards. */
void sampler_init(Sampler *sampler, const LsProgram *program);
void sampler_free(Sampler *sampler);

/* It depends on the program, its settings and the seed alone. */
void plan_draw(Plan *plan, const Sampler *sampler, uint64_t seed);

/* The ended run, which is valid until the next one. */
Sim *sampler_run(Sampler *sampler, const Plan *plan);
/* The same for a list of answers. Those that do not fit their choice are left out. */
Sim *sampler_replay(Sampler *sampler, const Answers *answers);

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

/* SplitMix64. */
static inline uint32_t roll(uint64_t *dice, uint64_t sides) {
    uint64_t mixed = *dice += GOLDEN_RATIO;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)(((mixed ^ mixed >> 31) >> 32) * sides >> 32);
}

#endif
