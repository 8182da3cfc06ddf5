#include "base/spelling.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { LONGEST_WORD = 32, SHORTEST_START = 3 };

/* Edits between the two, where a swap of neighbours is one and letter case is none. */
static size_t edit_distance(LsText a, LsText b) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            cost[i][j] = i + j;
            if (!i || !j) continue;
            bool differs = tolower((unsigned char)a.bytes[i - 1]) != tolower((unsigned char)b.bytes[j - 1]);
            size_t best = LESSER(cost[i - 1][j - 1] + differs, LESSER(cost[i - 1][j], cost[i][j - 1]) + 1);
            bool swapped =
                i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] && a.bytes[i - 2] == b.bytes[j - 1];
            cost[i][j] = swapped ? LESSER(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[a.size][b.size];
}

void spelling_offer(Spelling *spelling, const char *known) {
    LsText word = {known, strlen(known)};
    if (word.size > LONGEST_WORD || spelling->wrong.size > LONGEST_WORD) return;
    size_t distance = edit_distance(spelling->wrong, word);
    if (distance > (GREATER(word.size, spelling->wrong.size) + 1) / 3) return;
    if (spelling->best && distance >= spelling->distance) return;
    spelling->best = known;
    spelling->distance = distance;
}

const char *ls_nearest_word(LsText wrong, LsStrings known) {
    Spelling spelling = {.wrong = wrong};
    for (size_t i = 0; i < known.count; i++) spelling_offer(&spelling, known.items[i]);
    for (size_t i = 0; !spelling.best && wrong.size >= SHORTEST_START && i < known.count; i++)
        if (!strncmp(known.items[i], wrong.bytes, wrong.size)) spelling.best = known.items[i];
    return spelling.best;
}
