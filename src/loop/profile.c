#include "loop/profile.h"

#include "base/memory.h"

#define FROM_18 .drains_first_check = true, .pending_after_poll = true
#define FROM_20                                                                                              \
    FROM_18, .timers_last = true, .one_accept_per_turn = true, .readline_by_events = true,                   \
        .pipeline_drains = true, .reads_text_to_end = true, .blob_reads_in_steps = true
#define FROM_22                                                                                              \
    FROM_20, .one_timers_pass = true, .end_waits_a_turn = true, .sync_modules = true,                        \
        .reads_unsized_to_end = true, .drops_rejections = true, .module_error_jobs = 4,                      \
        .cancels_listen = true, .newer_streams = true
#define FROM_24 FROM_22, .warns_of_odd_delays = true, .guarded_streams = true

static const Profile PROFILES[] = {
    {10, "10.15.3", "1.23.2", .before_node_11 = true},
    {18, "18.16.1", "1.44.2", FROM_18, .module_error_jobs = 6, .drains_every_check = true,
     .old_delegation = true},
    {20, "20.9.0", "1.46.0", FROM_20, .module_error_jobs = 3, .drains_every_check = true},
    {22, "22.22.3", "1.52.1", FROM_22, .drains_every_check = true},
    {24, "24.16.0", "1.52.1", FROM_24, .drains_every_check = true},
    {26, "26.10.0", "1.52.1", FROM_24, .one_trip_files = true, .lean_streams = true},
};

const Profile *profile_find(int major) {
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++)
        if (PROFILES[i].major == major) return &PROFILES[i];
    return nullptr;
}
