/* Resolves a path in the simulated tree, as Linux does. A walk changes nothing that a script can see. */
#ifndef KERNEL_FILES_WALK_H
#define KERNEL_FILES_WALK_H

#include "kernel/files/tree.h"

/* What to do when the last name is a symbolic link. */
typedef enum Follow { FOLLOW, FOLLOW_IF_SLASH, FOLLOW_NEVER } Follow;

typedef enum Seal {
    SEAL_NONE,
    SEAL_HIDDEN, /* a real file has that name in a scratch folder, where the script may use it afresh */
    SEAL_SHUT,
} Seal;

typedef struct Found {
    FsError error; /* on the way: a last name that is missing is no error */
    Seal seal;
    Inode *folder, *inode; /* where the walk stopped, and what has `name` there, or nullptr */
    LsText name;
    bool is_dots; /* the path ends in `.` or `..`, or is the root: it names no entry */
    bool ends_in_slash;
} Found;

/* Is told of each name that a walk looks up. */
typedef struct Witness {
    void (*looked_up)(struct Witness *witness, const Inode *folder, LsText name);
} Witness;

/* `witness` may be nullptr. */
Found walk(Files *files, const char *path, Follow follow, Witness *witness);

#endif
