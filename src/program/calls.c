#include "program/calls.h"

#include <string.h>

/* As measured on real Node. "job" is any work for the processor. Left out is fs.realpath with a callback,
 * which takes a trip for each name in its path. */
static const struct {
    const char *name;
    unsigned trips;
    bool is_whole_file; /* newer versions make these one job */
} CALLS[] = {
    {"job", 1, false},
    {"dns.lookup", 1, false},
    {"crypto.pbkdf2", 1, false},
    {"crypto.scrypt", 1, false},
    {"crypto.randomBytes", 1, false},
    {"zlib.gzip", 2, false},
    {"zlib.gunzip", 2, false},
    {"zlib.deflate", 2, false},
    {"zlib.inflate", 2, false},
    {"fs.access", 1, false},
    {"fs.appendFile", 3, true},
    {"fs.chmod", 1, false},
    {"fs.chown", 1, false},
    {"fs.close", 1, false},
    {"fs.copyFile", 1, false},
    {"fs.fchmod", 1, false},
    {"fs.fchown", 1, false},
    {"fs.fdatasync", 1, false},
    {"fs.fstat", 1, false},
    {"fs.fsync", 1, false},
    {"fs.ftruncate", 1, false},
    {"fs.futimes", 1, false},
    {"fs.lchown", 1, false},
    {"fs.link", 1, false},
    {"fs.lstat", 1, false},
    {"fs.lutimes", 1, false},
    {"fs.mkdir", 1, false},
    {"fs.mkdtemp", 1, false},
    {"fs.open", 1, false},
    {"fs.opendir", 1, false},
    {"fs.read", 1, false},
    {"fs.readFile", 4, true},
    {"fs.readdir", 1, false},
    {"fs.readlink", 1, false},
    {"fs.rename", 1, false},
    {"fs.rm", 3, false},
    {"fs.rmdir", 1, false},
    {"fs.stat", 1, false},
    {"fs.symlink", 1, false},
    {"fs.truncate", 3, false},
    {"fs.unlink", 1, false},
    {"fs.utimes", 1, false},
    {"fs.write", 1, false},
    {"fs.writeFile", 3, true},
};

const char *pool_call_name(Token word) {
    for (size_t i = 0; i < COUNT_OF(CALLS); i++)
        if (token_is(word, CALLS[i].name)) return CALLS[i].name;
    return nullptr;
}

void pool_calls_offer(Spelling *spelling) {
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) spelling_offer(spelling, CALLS[i].name);
}

unsigned pool_call_trips(const Profile *node, const char *call, bool fails) {
    for (size_t i = 0; i < COUNT_OF(CALLS); i++)
        if (strcmp(CALLS[i].name, call) == 0)
            return fails || (CALLS[i].is_whole_file && node->one_trip_files) ? 1 : CALLS[i].trips;
    return 0;
}
