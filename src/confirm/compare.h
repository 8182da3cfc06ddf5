/* Did real Node do what the simulated run did? */
#ifndef CONFIRM_COMPARE_H
#define CONFIRM_COMPARE_H

#include "confirm/child.h"

/* Its output is a report of node:test. */
bool is_test_report(LsText out);

/* nullptr if it did. Otherwise what differs, which the caller frees. */
char *difference(const LsRun *simulated, const Child *real);

#endif
