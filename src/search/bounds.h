/* The lag settings, which every strategy obeys in the same way. */
#ifndef SEARCH_BOUNDS_H
#define SEARCH_BOUNDS_H

#include "loop/sim.h"
#include "program/program.h"

static inline bool within_jitter(const LsProgram *program, const Choice *choice) {
    return choice->stalled < program->jitter;
}

static inline bool may_lag(const LsProgram *program, const Sim *sim, const Choice *choice) {
    return sim->lag < program->max_lag && within_jitter(program, choice);
}

#endif
