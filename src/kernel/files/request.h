/* One fs call of a script: one system call or several, here or on the pool. */
#ifndef KERNEL_FILES_REQUEST_H
#define KERNEL_FILES_REQUEST_H

#include "kernel/files/walk.h"

/* What a system call does to the file that it is given, for ordering it with others. */
enum {
    ON_DESCRIPTOR = 1 << 0,
    OF_LINK = 1 << 1,  /* it does not follow a last link, unless a slash comes after it */
    OF_ENTRY = 1 << 2, /* nor even then */
    CREATES = 1 << 3,
    REMOVES = 1 << 4,
    LISTS = 1 << 5,
    READS = 1 << 6,
    WRITES = 1 << 7,
    MOVES_POSITION = 1 << 8,
    READS_STATUS = 1 << 9,
    SETS_TIMES = 1 << 10,
    SETS_MODE = 1 << 11,
    TOUCHES = 1 << 12,
    ALIASES = 1 << 13, /* afterwards another path leads to a file that was already there */
};

/* Each call: Node's name for it, its name in an error, and what it does to `path` (or `fd`) and to `target`.
 * The last three are sequences of the others. */
#define FS_CALLS(X)                                                                                          \
    X(FS_OPEN, "open", "open", 0, 0)                                                                         \
    X(FS_CLOSE, "close", "close", ON_DESCRIPTOR | MOVES_POSITION, 0)                                         \
    X(FS_READ, "read", "read", ON_DESCRIPTOR | READS | MOVES_POSITION, 0)                                    \
    X(FS_WRITE, "write", "write", ON_DESCRIPTOR | WRITES | MOVES_POSITION, 0)                                \
    X(FS_FSTAT, "fstat", "fstat", ON_DESCRIPTOR | READS_STATUS, 0)                                           \
    X(FS_FSYNC, "fsync", "fsync", ON_DESCRIPTOR, 0)                                                          \
    X(FS_FDATASYNC, "fdatasync", "fdatasync", ON_DESCRIPTOR, 0)                                              \
    X(FS_FTRUNCATE, "ftruncate", "ftruncate", ON_DESCRIPTOR | WRITES, 0)                                     \
    X(FS_FCHMOD, "fchmod", "fchmod", ON_DESCRIPTOR | SETS_MODE, 0)                                           \
    X(FS_FCHOWN, "fchown", "fchown", ON_DESCRIPTOR | TOUCHES, 0)                                             \
    X(FS_FUTIMES, "futimes", "futime", ON_DESCRIPTOR | SETS_TIMES, 0)                                        \
    X(FS_STAT, "stat", "stat", READS_STATUS, 0)                                                              \
    X(FS_LSTAT, "lstat", "lstat", OF_LINK | READS_STATUS, 0)                                                 \
    X(FS_ACCESS, "access", "access", 0, 0)                                                                   \
    X(FS_CHMOD, "chmod", "chmod", SETS_MODE, 0)                                                              \
    X(FS_CHOWN, "chown", "chown", TOUCHES, 0)                                                                \
    X(FS_LCHOWN, "lchown", "lchown", OF_LINK | TOUCHES, 0)                                                   \
    X(FS_UTIMES, "utimes", "utime", SETS_TIMES, 0)                                                           \
    X(FS_LUTIMES, "lutimes", "lutime", OF_LINK | SETS_TIMES, 0)                                              \
    X(FS_READDIR, "readdir", "scandir", LISTS, 0)                                                            \
    X(FS_OPENDIR, "opendir", "opendir", 0, 0)                                                                \
    X(FS_READ_ENTRIES, "readEntries", "readdir", ON_DESCRIPTOR | LISTS, 0)                                   \
    X(FS_READLINK, "readlink", "readlink", OF_LINK, 0)                                                       \
    X(FS_REALPATH, "realpath", "realpath", 0, 0)                                                             \
    X(FS_MKDIR, "mkdir", "mkdir", OF_ENTRY | CREATES, 0)                                                     \
    X(FS_MKDTEMP, "mkdtemp", "mkdtemp", OF_ENTRY | CREATES, 0)                                               \
    X(FS_RMDIR, "rmdir", "rmdir", OF_ENTRY | REMOVES | LISTS, 0)                                             \
    X(FS_UNLINK, "unlink", "unlink", OF_ENTRY | REMOVES, 0)                                                  \
    X(FS_RENAME, "rename", "rename", OF_ENTRY | REMOVES | ALIASES, OF_ENTRY | CREATES | REMOVES | LISTS)     \
    X(FS_LINK, "link", "link", OF_LINK | TOUCHES | ALIASES, OF_ENTRY | CREATES)                              \
    X(FS_SYMLINK, "symlink", "symlink", ALIASES, OF_ENTRY | CREATES)                                         \
    X(FS_COPY_FILE, "copyFile", "copyfile", READS, CREATES | WRITES | SETS_MODE)                             \
    X(FS_COPY_CONTENT, "copyContent", "copyfile", ON_DESCRIPTOR | READS, ON_DESCRIPTOR | WRITES)             \
    X(FS_CHDIR, "chdir", "chdir", 0, 0)                                                                      \
    X(FS_PEEK, "peek", "open", READS | READS_STATUS, 0)                                                      \
    X(FS_READ_FILE, "readFile", "open", READS | READS_STATUS, 0)                                             \
    X(FS_WRITE_FILE, "writeFile", "open", WRITES, 0)                                                         \
    X(FS_MKDIR_ALL, "mkdirAll", "mkdir", 0, 0)

#define FS_CALL_ENUMERATOR(call, ...) call,
typedef enum FsCall { FS_CALLS(FS_CALL_ENUMERATOR) } FsCall;

typedef struct FileStatus {
    uint64_t number, size;
    uint32_t mode, links;
    Times times;
} FileStatus;

enum { NO_DESCRIPTOR = -1, AT_POSITION = -1 };

/* Zero it, and set `call` and the arguments that the call takes. It owns its paths and its data. */
typedef struct FsRequest {
    Job job;
    FsCall call;
    char *path, *target; /* the new name; for symlink, `path` is the link's text */
    int32_t fd;          /* readFile and writeFile use it if they have no path */
    uint32_t flags, mode;
    int64_t position, length; /* chown takes the user and the group in these */
    double accessed, modified;
    bool skips_write; /* writeFile has nothing to write, and makes no call for that */
    bool is_text;     /* readFile is to give UTF-8 */
    bool is_promised; /* readFile is that of fs.promises */
    bool flushes;     /* writeFile ends with an fsync */
    bool is_quiet;    /* the loader asks: a sealed path is an error, not a refusal */
    bool is_aborted;  /* it ends after the trip that is out, with ECANCELED */
    /* May be nullptr. What the script's buffer holds by now, of which `data` is a copy. */
    LsText (*live_data)(Sim *sim, const struct FsRequest *request);

    /* What it has found. A folder's entries are each a byte of mode >> 12, a name and a NUL. */
    Bytes data;    /* also what is to be written */
    int64_t count; /* of bytes, or a new descriptor */
    FileStatus status;
    FsError error;
    FsCall failed_step;
    bool met_seal;

    /* Where it is. */
    FsCall step;
    OpenFile own, copy; /* files that the script has no descriptor for */
    size_t path_size;   /* of a recursive mkdir's whole path */
    bool is_synchronous, shares_trip, has_ended;
    uint64_t findings; /* a hash */
} FsRequest;

/* Both refuse a path that is sealed. The task must call fs_request_seen before the script sees anything. */
void fs_request_submit(Sim *sim, FsRequest *request, Task task, Takes takes);
void fs_request_run(Sim *sim, FsRequest *request);
void fs_request_seen(Sim *sim, const FsRequest *request);
/* Frees what it owns. */
void fs_request_clear(Sim *sim, FsRequest *request);

/* The script reads a file time that is from the clock. */
void fs_saw_clock_time(Sim *sim);

/* ---- Between the files of this folder ---- */

/* What the next step does to the first or the second of its files. */
unsigned step_uses(const FsRequest *request, bool of_target);
Follow follow_for(unsigned uses);
/* nullptr if it is not open. */
OpenFile *step_file(Files *files, FsRequest *request);
/* The walk for one of the step's paths. It refuses what is sealed. */
Found step_walk(Files *files, FsRequest *request, bool of_target);
void step_each_use(Sim *sim, const Job *job, UseVisitor *visit, void *context);
bool steps_conflict(Files *files, FsRequest *request, FsRequest *other);

/* Makes the system call that `step` names. */
FsError system_call(Files *files, FsRequest *request);
FsError name_call(Files *files, FsRequest *request);
/* Checks that the missing name can be made. */
FsError may_create(const Found *found);

/* Numbers are given and freed when a result is delivered, so that separate files never compete for one. */
FsError descriptor_give(Files *files, FsRequest *request);
void descriptor_free(Files *files, int32_t fd);

#endif
