/* How many trips through the pool each fs call takes, as measured on real Node. */
#ifndef KERNEL_TRIPS_H
#define KERNEL_TRIPS_H

#include <stddef.h>

#include "loop/profile.h"

/* For a call such as "fs.readFile" on one small file; 0 for an unknown call. One that fails does so
 * at its first step, as on a missing folder. */
unsigned fs_trips(const Profile *node, const char *call, bool promises, bool fails);

/* The known calls, in alphabetical order. NULL past the last. */
const char *fs_call_name(size_t index);

#endif
