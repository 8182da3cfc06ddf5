/* The calls that go to the thread pool, by the names that scenarios and `takes` use. */
#ifndef PROGRAM_CALLS_H
#define PROGRAM_CALLS_H

#include "loop/profile.h"
#include "program/reader.h"

/* Its proper spelling, or nullptr if the word is no such call. */
const char *pool_call_name(Token word);
void pool_calls_offer(Spelling *spelling);
/* How often it goes through the pool, for one small file; 0 for an unknown call. One that fails does so at
 * its first step, as on a missing folder. */
unsigned pool_call_trips(const Profile *node, const char *call, bool fails);

#endif
