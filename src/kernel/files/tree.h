/* The files of one run: inodes in the arena, made from the real disk's as they are first met.
 *
 * The digest is a sum. Each change takes out the hash of what was there and adds that of what is there
 * now, so it costs no more than the change, and changes to separate things give one sum in any order. */
#ifndef KERNEL_FILES_TREE_H
#define KERNEL_FILES_TREE_H

#include "kernel/files/bytes.h"
#include "kernel/files/disk.h"
#include "loop/sim.h"

typedef enum FileTime { TIME_ACCESSED, TIME_MODIFIED, TIME_CHANGED, TIME_BORN, TIME_COUNT } FileTime;

typedef struct Times {
    double ms[TIME_COUNT];
    unsigned from_clock; /* a bit for each that depends on when something happened */
} Times;

typedef struct Inode Inode;

/* It stays when its file goes, to hide a real file of that name. */
typedef struct Entry {
    const char *name;
    Inode *inode;
    uint64_t births; /* files made under this name: it gives each its own identity */
} Entry;

struct Inode {
    uint64_t identity;
    uint32_t mode, links;
    uint32_t openings;
    Device device;
    Times times;
    DiskNode *real;
    Bytes content;

    /* Of a folder. */
    Entry *entries; /* by name */
    uint32_t entry_count;
    bool has_every_entry;
    Inode *parent;
    const char *name;
};

typedef struct OpenFile {
    Inode *inode; /* nullptr if it is closed */
    uint64_t position;
    uint32_t flags;
} OpenFile;

typedef struct Descriptor {
    OpenFile file;
    bool is_taken; /* until the script has heard that it is closed */
} Descriptor;

typedef struct Files {
    Part part;
    Sim *sim;
    const Disk *disk;
    Inode *root, *working_folder;
    char *working_path;
    uint32_t umask, temporary_names;
    Descriptor *descriptors;
    uint32_t descriptor_count;
    size_t input_read;
    bool prints_on_pool; /* some request has been for standard output */
    uint64_t sum;
    uint64_t clock_sum; /* of times from the clock, which count only once some run has looked at one */
} Files;

Files *files_of(Sim *sim);

static inline bool inode_is(const Inode *inode, uint32_t kind) {
    return (inode->mode & MODE_KIND) == kind;
}

static inline bool inode_allows(const Inode *inode, unsigned wanted) {
    return (inode->mode >> 6 & wanted) == wanted;
}

/* The hashes of the times that are fixed, and of those that are from the clock. */
uint64_t times_hash(const Times *times, uint64_t seed, bool from_clock);

/* Every change to an inode's mode, links or times goes between these two. The second sets the times
 * whose bits are in `stamps` from the clock. */
void inode_begin_change(Files *files, const Inode *inode);
void inode_end_change(Files *files, Inode *inode, unsigned stamps);

/* Brings in a real file's bytes. Reading and writing need them. */
FsError inode_load(Files *files, Inode *inode);
void inode_write(Files *files, Inode *inode, uint64_t position, LsText bytes);
void inode_resize(Files *files, Inode *inode, uint64_t size);
/* Frees its content, if it has no name and is not open. */
void inode_release(Files *files, Inode *inode);

/* nullptr if there is none, and also if it is sealed. */
Inode *folder_find(Files *files, Inode *folder, LsText name, bool *is_sealed);
/* Completes `entries`. */
FsError folder_list(Files *files, Inode *folder);
/* Gives the name to an inode, or to none. What had it before loses a link. */
void folder_set(Files *files, Inode *folder, LsText name, Inode *inode);
Inode *folder_create(Files *files, Inode *folder, LsText name, uint32_t mode);
/* Appends its absolute path, which is empty for the root. */
void folder_path(Files *files, const Inode *folder, Bytes *path);

#endif
