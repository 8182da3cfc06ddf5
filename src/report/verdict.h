/* What a search proves, and what it found wrong. `check` says the same as `explore` and `sweep`. */
#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include "report/words.h"

enum { MOST_FAILURES_SHOWN = 20 };

/* "under any lag", "up to 25 ms of lag", "in 1000 sampled seeds, with up to 25 ms of lag". */
void print_margin(FILE *to, const LsReport *report);
/* Its place and message, then the run that shows it, the reason, and the command. */
void print_failure(const LsPrinter *printer, const LsReport *report, const LsFailure *failure);
/* Why there is no verdict, and what lay out of reach. */
void print_caveats(const LsPrinter *printer, const LsReport *report);

#endif
