#include "kernel/trips.h"

#include <string.h>

#include "base/memory.h"

/* Left out of this table is fs.realpath with a callback, which takes a trip for each name in its path. */
static const struct {
    const char *call;
    unsigned trips;
    bool is_whole_file; /* newer versions make these one job */
} CALLS[] = {
    {"fs.access", 1, false},   {"fs.appendFile", 3, true}, {"fs.chmod", 1, false},
    {"fs.chown", 1, false},    {"fs.close", 1, false},     {"fs.copyFile", 1, false},
    {"fs.fchmod", 1, false},   {"fs.fchown", 1, false},    {"fs.fdatasync", 1, false},
    {"fs.fstat", 1, false},    {"fs.fsync", 1, false},     {"fs.ftruncate", 1, false},
    {"fs.futimes", 1, false},  {"fs.lchown", 1, false},    {"fs.link", 1, false},
    {"fs.lstat", 1, false},    {"fs.lutimes", 1, false},   {"fs.mkdir", 1, false},
    {"fs.mkdtemp", 1, false},  {"fs.open", 1, false},      {"fs.opendir", 1, false},
    {"fs.read", 1, false},     {"fs.readFile", 4, true},   {"fs.readdir", 1, false},
    {"fs.readlink", 1, false}, {"fs.rename", 1, false},    {"fs.rm", 3, false},
    {"fs.rmdir", 1, false},    {"fs.stat", 1, false},      {"fs.symlink", 1, false},
    {"fs.truncate", 3, false}, {"fs.unlink", 1, false},    {"fs.utimes", 1, false},
    {"fs.write", 1, false},    {"fs.writeFile", 3, true},
};

unsigned fs_trips(const Profile *node, const char *call, bool promises, bool fails) {
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        if (strcmp(CALLS[i].call, call) != 0) continue;
        if (fails || (CALLS[i].is_whole_file && node->one_trip_files)) return 1;
        bool reads_until_empty = promises && node->before_node_11 && strcmp(call, "fs.readFile") == 0;
        return CALLS[i].trips + reads_until_empty;
    }
    return 0;
}

const char *fs_call_name(size_t index) {
    return index < COUNT_OF(CALLS) ? CALLS[index].call : NULL;
}
