/* Watches the ideal run, to learn where a delay could change something. */
#ifndef SEARCH_PILOT_H
#define SEARCH_PILOT_H

#include "search/far_timer.h"

typedef VEC(uint32_t) Places;

/* What one trip did to one thing. */
typedef struct Touch {
    uint64_t thing;
    uint32_t trip, task;
    Use use;
} Touch;

/* Zeroed, it is ready. Reads and trips are counted from the start of the run. */
typedef struct Pilot {
    uint32_t reads, trips;
    Places contested_reads, contested_trips; /* something could overtake here */
    Places crowded_reads;                    /* several things could, and each other too */
    Places clashing_trips;                   /* contested, and a later request uses what this one does */
    VEC(bool) only_looks;                    /* by trip */
    uint64_t start_choices; /* how many choices of the main script are reads, from its first on */
    uint64_t work;
    bool hit_a_limit;
    FarTimer far_timer;
    VEC(Touch) touches;
} Pilot;

void pilot_note(Pilot *pilot, Sim *sim, const Choice *choice);
/* `work_before` is what had been done before the first choice. */
void pilot_land(Pilot *pilot, const Sim *sim, uint64_t work_before);
void pilot_free(Pilot *pilot);

bool timer_is_in_reach(const Sim *sim);

#endif
