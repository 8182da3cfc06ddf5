/* Turns one simulated schedule into the steps that steer real Node into it. */
#ifndef CONFIRM_PLAN_H
#define CONFIRM_PLAN_H

#include "loop/machine.h"

typedef struct Steering {
    char *steps;      /* as confirm/steps.h describes; the caller frees it */
    bool times_reads; /* some step is at one of the script's reads of a clock */
    bool walks_paths; /* it calls fs.realpath, whose trips depend on where the files lie */
    bool uses_sockets;
    bool uses_random_values;
} Steering;

Steering steering_for(const LsProgram *program, const Answers *answers);

#endif
