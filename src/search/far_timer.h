/* A timer that slow I/O would race with, if only there were more lag. "Nothing found" must name it. */
#ifndef SEARCH_FAR_TIMER_H
#define SEARCH_FAR_TIMER_H

#include "loop/sim.h"

/* Zeroed, there is none. */
typedef struct FarTimer {
    uint32_t task;
    Millis lag;
} FarTimer;

/* Call it at each choice of the ideal run. It keeps the nearest. */
void far_timer_note(FarTimer *far, const Sim *sim, const Choice *choice);

#endif
