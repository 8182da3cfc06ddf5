/* A folder with all that one steered run needs, so that it can be repeated without loopsim:
 *
 *   run.sh       makes a fresh copy of files/ as root/, and runs Node in it
 *   files/       the real files that the simulated run looked at, each under its whole path
 *   steps, lagclock.so, stdin, and where they are needed clocks.cjs and paths.cjs */
#ifndef CONFIRM_KIT_H
#define CONFIRM_KIT_H

#include "confirm/plan.h"
#include "loopsim/confirm.h"

typedef struct Kit {
    char *folder;
    char *runner, *command; /* the path of run.sh, and a line of sh that runs it */
    char *root, *report;
} Kit;

typedef struct KitOrder {
    const LsProgram *program;
    const LsNode *node;
    const Steering *steering;
    const char *exported; /* the script of a scenario, else nullptr */
    bool is_test_suite;
} KitOrder;

/* Free the kit even if this fails. Its folder stays. */
bool kit_make(Kit *kit, const KitOrder *order, char **error);
void kit_free(Kit *kit);

#endif
