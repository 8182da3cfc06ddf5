/* The different ways in which the runs of a search have ended. */
#ifndef SEARCH_FINDINGS_H
#define SEARCH_FINDINGS_H

#include "base/key_map.h"
#include "base/message.h"
#include "search/outcome.h"

/* Finer than an outcome: it also tells errors apart, and which timed expectations were broken. */
typedef struct Finding {
    LsOutcome outcome; /* of the first run that gave it */
    uint64_t key, mistimed;
    bool uses_random_values;
} Finding;

/* Zeroed, it is empty. */
typedef struct Findings {
    VEC(Finding) all; /* in the order in which they were met */
    KeyMap places;
} Findings;

uint64_t finding_key(const Sim *sim);
/* It points into the arena, and has no token. */
Finding finding_of(const Sim *sim);

/* Writes out how the machine's run ended. */
void finding_put(Message *message, const Machine *machine);
uint64_t packed_key(LsText message);
size_t packed_output_size(LsText message);
/* Reads one. Unless `findings` is nullptr, a new one is added to them and returned. */
Finding *findings_take(Findings *findings, const LsProgram *program, LsText *message);

Finding *findings_get(const Findings *findings, uint64_t key);
void findings_keep_first(Findings *findings);
void findings_free(Findings *findings);

#endif
