/* Says why a schedule differs from the ideal machine's.
 *
 * A schedule's answers fall into delays: a stall, or a request that was slow. Each delay is explained by
 * two runs that differ in nothing else: all the answers before it, with it and without it. */
#ifndef REPORT_REASON_H
#define REPORT_REASON_H

#include "report/words.h"
#include "search/recorder.h"

typedef VEC(LsStep) Steps;

/* What an answer other than 0 was about. */
typedef struct Deviation {
    Choice choice;
    uint32_t value;
    size_t step; /* how many steps came before it */
    LsPhase phase;
    uint32_t turn;
    uint32_t task, trip; /* of the request that it held back, or 0 */
    uint32_t hurried;    /* the request whose effect it put before a synchronous call */
    Millis duration;     /* that it picked from a range */
    LsSite site;
} Deviation;

/* It must not move. */
typedef struct Reasoner {
    const LsProgram *program;
    Recorder recorder;
    VEC(Deviation) deviations;
    Steps without;
    uint64_t work;
    VEC(char *) files;
} Reasoner;

void reasoner_init(Reasoner *reasoner, const LsProgram *program);
void reasoner_free(Reasoner *reasoner);

/* A sentence on each line, which the caller frees. */
char *reason_for(Reasoner *reasoner, const Answers *answers);

/* As ls_explain_report, for these of its outcomes. */
void explain_outcomes(LsReport *report, LsOutcome *const *outcomes, size_t count);

/* Copies the steps of the schedule. */
Sim *reasoner_trace(Reasoner *reasoner, const Answers *answers, Steps *steps);

/* A callback, a trip or an effect: the steps whose sequence is the order. */
bool is_event(const LsStep *step);
/* The first events that differ. Where one run has no more, its place is its count. False if none differ. */
bool find_parting(const Steps *a, const Steps *b, size_t *in_a, size_t *in_b);

#endif
