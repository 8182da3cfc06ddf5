/* "Did you mean": finds the known word that is nearest to a wrong one. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include "loopsim/loopsim.h"

/* Set `wrong`, offer each known word, and read `best`, which stays nullptr if none is near. */
typedef struct Spelling {
    LsText wrong;
    const char *best;
    size_t distance;
} Spelling;

void spelling_offer(Spelling *spelling, const char *known);

#endif
