#include "program/calls.h"

#include <string.h>

#include "kernel/trips.h"

/* Those outside fs. "job" is any work for the processor. */
static const struct {
    const char *name;
    unsigned trips;
} OTHER_CALLS[] = {
    {"job", 1},           {"dns.lookup", 1},         {"crypto.pbkdf2", 1},
    {"crypto.scrypt", 1}, {"crypto.randomBytes", 1}, {"zlib.gzip", 2},
    {"zlib.gunzip", 2},   {"zlib.deflate", 2},       {"zlib.inflate", 2},
};

static const char *call_name(size_t index) {
    return index < COUNT_OF(OTHER_CALLS) ? OTHER_CALLS[index].name
                                         : fs_call_name(index - COUNT_OF(OTHER_CALLS));
}

const char *pool_call_name(Token word) {
    const char *name;
    for (size_t i = 0; (name = call_name(i)) && !token_is(word, name);) i++;
    return name;
}

void pool_calls_offer(Spelling *spelling) {
    for (size_t i = 0; call_name(i); i++) spelling_offer(spelling, call_name(i));
}

unsigned pool_call_trips(const Profile *node, const char *call, bool promises, bool fails) {
    for (size_t i = 0; i < COUNT_OF(OTHER_CALLS); i++)
        if (strcmp(OTHER_CALLS[i].name, call) == 0) return fails ? 1 : OTHER_CALLS[i].trips;
    return fs_trips(node, call, promises, fails);
}
