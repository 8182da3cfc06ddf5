/* Turns the events of a run into the steps of a trace. */
#ifndef SEARCH_RECORDER_H
#define SEARCH_RECORDER_H

#include "search/replay.h"

enum { MOST_STEPS = 2000000 };

/* Who scheduled a task, and from where. */
typedef struct Origin {
    Place place;
    int64_t step;
} Origin;

/* Strings are kept once each, however many steps show them. */
typedef struct Strings {
    char **recent;
    VEC(char *) all;
} Strings;

/* Sees each event after the recorder has. `step` is the one that the event made or lengthened, or nullptr. */
typedef struct Onlooker {
    void (*see)(void *context, Sim *sim, const Event *event, const LsStep *step);
    void *context;
} Onlooker;

/* Traces any number of schedules of one program. It must not move. */
typedef struct Recorder {
    Machine *machine;
    Replay replay;
    VEC(LsStep) steps;
    VEC(Origin) origins; /* by serial */
    Strings strings;
    int64_t running_step;
    uint32_t last_serial; /* when the last step was added */
    bool overflowed;
    Onlooker onlooker;

    Snapshot first_choice;
    size_t first_step_count;
    LsStep last_first_step;
    int64_t first_running_step;
} Recorder;

void recorder_init(Recorder *recorder, const LsProgram *program);
void recorder_init_watched(Recorder *recorder, const LsProgram *program, Onlooker onlooker);
/* The ended run and its steps are valid until the next one. */
Sim *recorder_run(Recorder *recorder, const Answers *answers);
void recorder_free(Recorder *recorder);

#endif
