/* Searches over a program's schedules, and what they find. */
#ifndef LOOPSIM_SEARCH_H
#define LOOPSIM_SEARCH_H

#include "loopsim/loopsim.h"

enum { LS_DEFAULT_SEEDS = 1000, LS_DEFAULT_MEMORY_MIB = 1024, LS_MOST_JOBS = 256, LS_MOST_VERSIONS = 8 };
#define LS_DEFAULT_BUDGET UINT64_C(500000000)

/* Zeroed, it has the defaults. The report does not depend on `jobs`. */
typedef struct LsSearch {
    int jobs; /* 0: one per core */

    /* For explore. A step is about 10 ns. */
    uint64_t budget, memory_mib;

    /* For sweep. With no count, it tries seeds 1 to LS_DEFAULT_SEEDS. Shard I of N, from 1, takes the
     * Ith part of them. */
    uint64_t first_seed, seed_count;
    uint32_t shard, shard_count;
    bool stops_on_failure;

    /* Holds the program to its expectations even where options have changed its settings. */
    bool is_strict;
    /* Unless nullptr, the only "failure" is to print this, and the search ends at the first. Colours and
     * blanks at the ends of lines and of the output are not compared, so this must have none. */
    const LsText *wanted_output;
    bool may_print_more; /* after the wanted output */

    /* Called now and then, unless nullptr. False ends the search with what it has. */
    bool (*progress)(void *context, uint64_t runs, size_t outcomes);
    void *context;
} LsSearch;

/* Why a search ended. */
#define LS_ENDS(X)                                                                                           \
    X(LS_END_DONE, "done")                                                                                   \
    X(LS_END_BUDGET, "budget")                                                                               \
    X(LS_END_MEMORY, "memory")                                                                               \
    X(LS_END_ASKED, "asked") /* by `progress` */                                                             \
    X(LS_END_FAILURE, "failure")                                                                             \
    X(LS_END_LIMIT, "limit") /* the ideal machine's run hit one, so no other was tried */                    \
    X(LS_END_CRASH, "crash") /* a worker died */
typedef enum LsEnd { LS_ENDS(LS_ENUMERATOR) } LsEnd;

/* An expectation that does not hold, or a way in which the program fails. */
typedef struct LsFailure {
    const char *message;
    LsSite site;
    /* The schedule that shows it, with as little lag as was found. It is nullptr where the failure is
     * that no schedule does something. */
    LsOutcome *witness;
    uint64_t cause;       /* the same in every search of this program */
    uint64_t seed, count; /* from a sweep: the first seed with this cause, and how many had it */
} LsFailure;

typedef struct LsReport {
    const LsProgram *program; /* which must outlive the report */
    LsSearch search;          /* with the defaults filled in */
    LsVerdict verdict;
    LsEnd end;
    int node;
    int64_t max_lag_ms, jitter_ms; /* jitter is LS_UNSET where it is no bound */
    bool is_sampled;
    bool complete, any_lag;
    int64_t searched_lag_ms;
    bool uses_random_values;
    uint64_t runs;
    uint64_t crashed_seed;
    size_t matched_output; /* the most bytes of the wanted output that any schedule printed */

    LsOutcome *outcomes; /* by rising lag; from a sweep, by first seed */
    size_t outcome_count;
    LsFailure *failures;
    size_t failure_count, omitted_failures;
    size_t expectation_count;
    bool judged_in_full; /* or only as far as single runs can break them */
    /* Expectations that some schedule does something, which a partial search left open. */
    size_t unseen_count;

    /* The nearest timer that a slow request would race with, had there been more lag. */
    uint32_t far_timer_task;
    LsSite far_timer;         /* from ls_explain_report */
    int64_t far_timer_lag_ms; /* 0 for none */
} LsReport;

LsReport *ls_explore(const LsProgram *program, const LsSearch *search);
LsReport *ls_sweep(const LsProgram *program, const LsSearch *search);
void ls_report_free(LsReport *report);
/* Whether an exploration found no failure where a sweep might: it was cut short, or knew one set of random
 * values. */
bool ls_wants_sampling(const LsReport *report);
/* Whether some run that was tried has no verdict. */
bool ls_has_gap(const LsReport *report);
/* For a sweep that `progress` ended on purpose: the seeds that were tried become all that were asked for. */
void ls_report_accept_end(LsReport *report);

/* Whether the run exits as the program expects. */
LsVerdict ls_run_verdict(const LsProgram *program, const LsRun *run);
/* Bad input, then failure, then no verdict. */
LsVerdict ls_worse_verdict(LsVerdict a, LsVerdict b);

/* Gives a reason to each failure and to the first so many outcomes, or fewer if their runs are long. It is
 * far quicker than ls_reason for each. */
void ls_explain_report(LsReport *report, size_t outcome_count);

/* Why this schedule's order differs from the ideal machine's, in a sentence or a few, each on its own
 * line. It is empty for the ideal one. The caller frees it. */
char *ls_reason(const LsProgram *program, const char *token, char **error);

#endif
