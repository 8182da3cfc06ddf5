/* A loaded program. It lies outside the arena, and no run changes what it means. */
#ifndef PROGRAM_PROGRAM_H
#define PROGRAM_PROGRAM_H

#include "loop/front_end.h"
#include "loop/profile.h"
#include "program/directives.h"

enum { DEFAULT_MAX_CALLBACKS = 5000000 };

struct LsProgram {
    Source source;
    LsOptions options;
    Directives directives;
    const Directives *stored; /* the orders in its expectation file, lent by a check; or nullptr */
    const char *stored_name;
    const FrontEnd *front;
    void *code;        /* the front end's; it may cache here whatever is the same in every run */
    struct Disk *disk; /* the real files that runs have read so far, or nullptr */
    struct Memo *memo; /* results of pure functions, or nullptr */

    /* From the options, the directives and the defaults, once the front end has loaded. */
    const Profile *node;
    Millis jitter, max_lag; /* jitter is NEVER where it is no bound */
    int64_t max_callbacks, pool_threads;
};

extern const FrontEnd SCENARIO_FRONT_END;
extern const FrontEnd SCRIPT_FRONT_END;

void program_resolve_settings(LsProgram *program);
/* The threads that a value of UV_THREADPOOL_SIZE gives. */
int64_t pool_size_of(const char *setting);

#endif
