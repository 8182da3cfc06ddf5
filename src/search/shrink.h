/* Cuts a failing schedule down to the fewest delays, and then the least lag, that keep its cause. */
#ifndef SEARCH_SHRINK_H
#define SEARCH_SHRINK_H

#include "search/judge.h"
#include "search/sampler.h"

/* Starts from the witness's seed, and replaces the witness. */
void shrink(Sampler *sampler, const Judge *judge, const Rule *rule, uint64_t cause, Finding *witness);

#endif
