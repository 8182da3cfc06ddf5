/* Runs a program on a real Node, steered into one of its simulated schedules.
 *
 * This is the only part of the library that runs a program for real, and nothing else in it calls this. */
#ifndef LOOPSIM_CONFIRM_H
#define LOOPSIM_CONFIRM_H

#include "loopsim/report.h"

enum { LS_DEFAULT_CONFIRM_TIME_MS = 60000 };

typedef struct LsNode {
    const char *path;    /* of the binary itself, past any version manager */
    const char *version; /* "24.16.0" */
    int major;           /* load the program with this as its `node` */
} LsNode;

/* `binary` is a path, or a name to look for on PATH. */
LsNode *ls_find_node(const char *binary, char **error);
void ls_node_free(LsNode *node);

typedef struct LsConfirmation {
    /* Real Node gave the same output and exit code, and if it failed, failed in the same way. */
    bool is_confirmed;
    const char *reason; /* why not, else nullptr */
    const char *stray;  /* where Node first left the plan, or nullptr. That alone refutes nothing. */
    LsRun *simulated;

    /* The rest is zero if the simulated run had no verdict: then nothing is run. */
    const char *command; /* a line of sh that repeats the run without loopsim */
    LsText out, err;
    int exit_code; /* 128 and the signal, if it was killed */
    int tries;     /* more than one only where the kernel's own timers can interfere */
} LsConfirmation;

/* What the command needs is left in a new folder under TMPDIR. Each try gets `time_ms` of real time. */
LsConfirmation *ls_confirm(const LsProgram *program, LsSchedule schedule, const LsNode *node, int64_t time_ms,
                           char **error);
void ls_confirmation_free(LsConfirmation *confirmation);

typedef struct LsConfirming {
    const LsNode *node;
    int64_t time_ms;
    LsSchedule schedule;
    const LsReport *report; /* unless it is nullptr, each of its orders takes the place of `schedule` */
} LsConfirming;

/* Confirms and prints, as text or JSON. LS_NO_VERDICT means that some order was not confirmed. */
LsVerdict ls_confirm_orders(const LsPrinter *printer, const LsProgram *program,
                            const LsConfirming *confirming, char **error);

#endif
