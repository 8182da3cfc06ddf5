/* Searches over a program's schedules, and what they find. */
#ifndef LOOPSIM_SEARCH_H
#define LOOPSIM_SEARCH_H

#include "loopsim/loopsim.h"

enum { LS_DEFAULT_SEEDS = 1000, LS_DEFAULT_MEMORY_MIB = 1024 };
#define LS_DEFAULT_BUDGET UINT64_C(500000000)

/* Zeroed, it has the defaults. The report does not depend on `jobs`. */
typedef struct LsSearch {
    int jobs; /* 0: one per core */

    /* For explore. A step is about 10 ns. */
    uint64_t budget, memory_mib;

    /* For sweep. Shard I of N, from 1, takes every Nth block of seeds. */
    uint64_t first_seed, seed_count;
    uint32_t shard, shard_count;
    bool stops_on_failure;

    /* Called now and then, unless NULL. False ends the search with what it has. */
    bool (*progress)(void *context, uint64_t runs, size_t outcomes);
    void *context;
} LsSearch;

/* Why a search ended. */
typedef enum LsEnd { LS_END_DONE, LS_END_BUDGET, LS_END_MEMORY, LS_END_ASKED, LS_END_FAILURE } LsEnd;

/* An expectation that does not hold, or a way in which the program fails. */
typedef struct LsFailure {
    const char *message;
    LsSite site;
    /* The schedule that shows it, with as little lag as was found. It is NULL where the failure is
     * that no schedule does something. */
    const LsOutcome *witness;
    uint64_t outcome_count; /* how many outcomes have this cause */
    uint64_t seed, count;   /* from a sweep: the first seed with this cause, and how many had it */
} LsFailure;

typedef struct LsReport {
    const char *file;
    LsVerdict verdict;
    LsEnd end;
    int node;
    int64_t max_lag_ms, jitter_ms; /* jitter is LS_UNSET where it is no bound */
    bool is_sampled;
    bool complete, any_lag;
    int64_t searched_lag_ms;
    bool uses_random_values;
    uint64_t runs;

    LsOutcome *outcomes; /* by rising lag; from a sweep, by first seed */
    size_t outcome_count;
    LsFailure *failures;
    size_t failure_count;
    size_t expectation_count;

    /* The nearest timer that a slow request would race with, had there been more lag. */
    LsSite far_timer;
    int64_t far_timer_lag_ms; /* 0 for none */
} LsReport;

LsReport *ls_explore(const LsProgram *program, const LsSearch *search);
LsReport *ls_sweep(const LsProgram *program, const LsSearch *search);
void ls_report_free(LsReport *report);

/* Why this schedule's order differs from the ideal machine's, in a sentence or a few, each on its own
 * line. It is empty for the ideal one. The caller frees it. */
char *ls_reason(const LsProgram *program, const char *token, char **error);

#endif
