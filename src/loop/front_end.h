/* What a language gives the loop. Scenarios and scripts each fill in one of these. */
#ifndef LOOP_FRONT_END_H
#define LOOP_FRONT_END_H

#include "loop/task.h"

/* The running line. Inside a package, `caller` is the nearest line of the user's own. */
typedef struct Place {
    LsSite site, caller;
} Place;

typedef enum Reported { REPORTED_NOTHING, REPORTED_SOME, REPORT_THREW } Reported;

typedef struct FrontEnd {
    /* Outside any run. `load` checks the source, reads its directives and sets program->code. */
    bool (*load)(LsProgram *program, char **error);
    void (*unload)(LsProgram *program);
    /* Called before a run that may be repeated from snapshots, to learn what is best done before the first
     * choice. It may be nullptr. */
    void (*rehearse)(const LsProgram *program);

    /* Sets sim->front_state up and starts the main program, with loop_enter or loop_enter_module. */
    void (*start)(Sim *sim);

    /* Sets sim->context. It may be nullptr if that stays 0. */
    void (*enter_context)(Sim *sim, uint32_t context);

    /* Runs promise jobs until none is left, each after task_begin. It deals with their throws itself. */
    void (*run_microtasks)(Sim *sim);
    /* How many wait. Only traces and diagnoses ask. */
    uint32_t (*count_microtasks)(Sim *sim);
    /* Called when both queues are empty. A listener that throws ends the drain, as a tick would. */
    Reported (*report_rejections)(Sim *sim);
    /* A task threw. Returns only if a listener handled that; otherwise it ends the run. */
    void (*uncaught)(Sim *sim);
    /* Emits 'beforeExit', with loop_enter. */
    void (*before_exit)(Sim *sim);
    /* The loop has nothing left to do. Emits 'exit', and ends with sim_exit. */
    void (*exit)(Sim *sim);

    /* Only traces and refusals ask, and asking must not change the run. */
    Place (*where)(Sim *sim);
    /* At the end of a trace: where each `await` stands that is still waiting. */
    void (*each_unresumed)(Sim *sim, void (*visit)(Sim *sim, LsSite site));
    /* The language's whole state. If this is nullptr, the history of what it saw stands for it. */
    void (*digest)(Sim *sim, Digest *digest);
} FrontEnd;

#endif
