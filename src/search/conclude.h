/* Turns the findings of a search into its report. */
#ifndef SEARCH_CONCLUDE_H
#define SEARCH_CONCLUDE_H

#include "search/far_timer.h"
#include "search/judge.h"

/* Only so many causes are shrunk and explained: past them, the program is simply broken. */
enum { MOST_STUDIED_FAILURES = 20 };

/* May replace `witness` with a simpler run that breaks the rule for the same cause. */
typedef void Improve(void *context, const Rule *rule, uint64_t cause, Finding *witness);

LsReport *report_begin(const LsProgram *program, const LsSearch *search, bool is_sampled);
/* Set the report's end and how far it searched first. `improve` may be nullptr. */
void report_conclude(LsReport *report, const Judge *judge, const Findings *findings, FarTimer far,
                     Improve *improve, void *context);

#endif
