/* Outcomes as a person reads them. */
#ifndef REPORT_ORDERS_H
#define REPORT_ORDERS_H

#include "report/words.h"

typedef struct Range {
    LsText least, most;
} Range;

/* Outcomes with one sequence of callbacks, which differ only in the numbers that they print. */
typedef struct Order {
    LsOutcome *first;
    size_t outcome_count;
    uint64_t seed_count;
    VEC(Range) numbers;
    LsText text; /* the output, with the range of each number */
} Order;

typedef VEC(Order) Orders;

void orders_fold(Orders *orders, const LsReport *report);
void orders_free(Orders *orders);

/* Continues a line: with all of the output, if it is short. Otherwise its lines follow, after `indent`,
 * without those that it shares with `known` at either end. */
void print_output_lines(FILE *to, LsText out, const char *indent, const LsText *known);

#endif
