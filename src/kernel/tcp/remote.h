/* A peer on another machine, which follows a script. Its times are those at which the program's
 * machine sees things happen. It reads all that it is sent. */
#ifndef KERNEL_TCP_REMOTE_H
#define KERNEL_TCP_REMOTE_H

#include "kernel/tcp/socket.h"

typedef enum RemoteAction {
    /* A script begins with one of these three. */
    REMOTE_ACCEPTS,
    REMOTE_REFUSES,
    REMOTE_REFUSES_AT_ONCE, /* connect() itself fails, as on some systems */

    REMOTE_SENDS,
    REMOTE_ENDS,
    REMOTE_RESETS,
    REMOTE_AWAITS_DATA, /* any that it has not yet awaited */
    REMOTE_AWAITS_END,
} RemoteAction;

typedef struct RemoteStep {
    RemoteAction action;
    Takes after; /* the step before; UNDECLARED is at once */
    LsText text;
} RemoteStep;

/* It must outlive the run. Each connection goes through it from the start. */
typedef struct RemoteScript {
    const RemoteStep *steps;
    uint32_t step_count;
    uint32_t identity; /* for digests */
} RemoteScript;

typedef struct Remote Remote;

/* Returns the program's end, or nullptr if connect() itself is refused. */
Socket *remote_connect(Sim *sim, const RemoteScript *script);
/* Data or a FIN has arrived. */
void remote_hear(Sim *sim, Remote *remote);
void remote_free(Sim *sim, Remote *remote);
void remote_digest(const Remote *remote, Digest *digest);

#endif
