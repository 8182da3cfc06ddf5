/* The one door for chance. Whatever can vary between runs is asked through choose().
 *
 * Answer 0 is always the ideal machine's, and costs nothing. What is asked never depends on the
 * strategy or on the lag settings, so a schedule is just its list of answers. */
#ifndef LOOP_CHOICE_H
#define LOOP_CHOICE_H

#include <stdint.h>

typedef struct Sim Sim;
typedef struct Job Job;

typedef enum ChoiceKind {
    /* Two options, and answer 1 costs a millisecond of lag. */
    CHOICE_STALL,     /* at a read of the clock; asked again until the answer is 0 */
    CHOICE_SLOW_SPIN, /* the loop has spun for a millisecond, and a job is still not done */
    CHOICE_EARLY,     /* the script's clocks miss a millisecond of this sleep */
    /* Free. */
    CHOICE_FINISH,   /* which of `jobs` finishes next; an option after them means none, for now */
    CHOICE_EFFECT,   /* which of `jobs` takes effect next; a nullptr among them is a synchronous call */
    CHOICE_DURATION, /* a time within a declared range */
    CHOICE_ARRIVAL,  /* where, or in which poll, something that is ready shows up */
    CHOICE_DATA,     /* the seed of the program's random values: any answer will do */
} ChoiceKind;

/* Which read a stall falls at. */
typedef enum ClockRead {
    READ_NONE,
    READ_TURN,     /* before the timers phase */
    READ_PASS,     /* on entry to Node's timer callback */
    READ_INTERVAL, /* just before an interval's callback */
    READ_START,    /* a timer is set */
    READ_POLL,     /* poll has looked, and will not sleep */
    READ_IDLE,     /* poll has found nothing, and will sleep unless a timer is due by then */
    READ_WOKEN,
    READ_SCRIPT, /* Date.now() and its like */
} ClockRead;

typedef struct Choice {
    ChoiceKind kind;
    uint32_t options;
    ClockRead read;
    uint32_t stalled; /* how long this read has stalled so far */
    const Job *const *jobs;
    uint32_t job_count;
} Choice;

static inline bool choice_costs_lag(const Choice *choice) {
    return choice->kind <= CHOICE_EARLY;
}

/* With one option, nothing is asked. */
uint32_t choose(Sim *sim, const Choice *choice);
/* Takes the answers that the driver gave ahead in `longer_stall`. */
void choose_again(Sim *sim);

#endif
