/* Node versions, as rows of flags. No other file compares version numbers to decide an order. */
#ifndef LOOP_PROFILE_H
#define LOOP_PROFILE_H

typedef struct Profile {
    int major;
    const char *version, *libuv; /* the release that the row was measured on */
    int module_error_jobs; /* promise jobs from a throw at a module's top level to 'uncaughtException' */

    bool before_node_11;       /* a libuv timer per duration; drains only after a list or batch; slow await */
    bool drains_every_check;   /* the check phase begins with a drain, in every turn */
    bool drains_first_check;   /* or in the first turn only */
    bool pending_after_poll;   /* libuv 1.44.2 */
    bool timers_last;          /* libuv 1.45: the alive test follows the timers phase */
    bool one_accept_per_turn;  /* libuv 1.45 */
    bool one_timers_pass;      /* libuv 1.48 */
    bool end_waits_a_turn;     /* libuv 1.52: the end of a stream never shares a poll with its data */
    bool drops_rejections;     /* a throw from an 'unhandledRejection' listener loses those still to report */
    bool cancels_listen;       /* close() calls off a listen() that has not yet bound its port */
    bool sync_modules;         /* ES modules are read without the pool */
    bool newer_streams;        /* Writable's tick counts, and the 64 KiB high-water mark */
    bool readline_by_events;   /* for await takes lines straight from events, not through a stream */
    bool pipeline_drains;      /* pipeline empties a source that has ended before it ends the destination */
    bool blob_reads_in_steps;  /* reading a Blob takes microtasks for each of its parts */
    bool reads_text_to_end;    /* readFileSync of UTF-8 does not ask for the size first */
    bool reads_unsized_to_end; /* promises.readFile of a file with no size goes on after a short read */
    bool guarded_streams;      /* destroyed streams ignore pause and resume, and pipeline refuses them */
    bool lean_streams;        /* read() gives one chunk, and for await over a stream takes fewer microtasks */
    bool warns_of_odd_delays; /* negative and NaN */
    bool old_delegation;      /* `yield*` in an async generator awaits each value */
    bool one_trip_files;      /* readFile and writeFile are one pool job */
} Profile;

/* nullptr for a version that is not simulated. */
const Profile *profile_find(int major);

#endif
