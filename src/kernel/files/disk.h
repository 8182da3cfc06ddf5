/* The real disk, as far as a program may see it. Nothing else in a run touches a real file.
 *
 * Each name is looked at once in a process and each file read once, outside the arena. The disk is
 * only ever asked about one name in a folder that is already known, and follows no link: paths are
 * resolved in the simulated tree, so neither `..` nor a link can lead out. */
#ifndef KERNEL_FILES_DISK_H
#define KERNEL_FILES_DISK_H

#include "base/memory.h"
#include "kernel/files/linux.h"
#include "loopsim/loopsim.h"

enum { REAL_FILE_LIMIT = 256 << 20 };

#define STANDARD_OUTPUT "/dev/stdout"

typedef enum Sight {
    SIGHT_SEALED,   /* it exists, and that is all that is known */
    SIGHT_PASSAGE,  /* a folder on the way to one that is readable */
    SIGHT_SCRATCH,  /* a folder that starts empty, as /tmp does */
    SIGHT_READABLE, /* with all that lies below it */
} Sight;

typedef enum Device { NO_DEVICE, DEVICE_NULL, DEVICE_IN, DEVICE_OUT, DEVICE_ERR, DEVICE_REAL } Device;

typedef struct DiskNode {
    char *path;
    const char *name;
    uint64_t identity; /* does not depend on where the project lies */
    uint32_t mode;     /* 0 if there is no such file */
    Sight sight;
    Device device;
    bool is_complete; /* `children` has every name */
    size_t size;
    char *bytes;                     /* once loaded; a link's target; they end in a NUL */
    VEC(struct DiskNode *) children; /* by name */
} DiskNode;

typedef struct Disk {
    DiskNode *root;
    char *working_folder, *main_path;
} Disk;

Disk *disk_new(const LsProgram *program);
/* Takes nullptr too. */
void disk_free(Disk *disk);

/* nullptr if there is none. */
DiskNode *disk_child(DiskNode *folder, LsText name);
/* Completes `children`. Some of them may have no mode. */
FsError disk_list(DiskNode *folder);
FsError disk_load(DiskNode *file);
/* Of the content of the files at or below this node that have been loaded, wherever they lie. */
uint64_t disk_hash_of_loaded(const DiskNode *node);

/* For seal.c: a node that is not asked of the disk, made with the passages that lead to it. */
DiskNode *disk_plant(Disk *disk, const char *path);

/* As strcmp, for a name that does not end in a NUL. */
int compare_name(LsText name, const char *other);

/* Among `count` sorted names: the place that this one has, or else would have. True if it is there. */
static inline bool find_name(LsText name, const char *(*name_at)(const void *list, size_t place),
                             const void *list, size_t count, size_t *place) {
    for (*place = 0; *place < count;) {
        size_t middle = (*place + count) / 2;
        int order = compare_name(name, name_at(list, middle));
        if (!order) return *place = middle, true;
        if (order < 0)
            count = middle;
        else
            *place = middle + 1;
    }
    return false;
}

#endif
