/* The numbers that a script sees. They are Linux's, whatever machine loopsim runs on. */
#ifndef KERNEL_FILES_LINUX_H
#define KERNEL_FILES_LINUX_H

typedef enum FsError {
    FS_OK,
    FS_EPERM = 1,
    FS_ENOENT = 2,
    FS_EIO = 5,
    FS_EBADF = 9,
    FS_EACCES = 13,
    FS_EBUSY = 16,
    FS_EEXIST = 17,
    FS_ENOTDIR = 20,
    FS_EISDIR = 21,
    FS_EINVAL = 22,
    FS_EMFILE = 24,
    FS_ESPIPE = 29,
    FS_ENAMETOOLONG = 36,
    FS_ENOTEMPTY = 39,
    FS_ELOOP = 40,
    FS_ECANCELED = 125,
} FsError;

enum {
    OPEN_READ_ONLY = 0,
    OPEN_WRITE_ONLY = 1,
    OPEN_ACCESS = 3,
    OPEN_CREATE = 0100,
    OPEN_EXCLUSIVE = 0200,
    OPEN_TRUNCATE = 01000,
    OPEN_APPEND = 02000,
    OPEN_FOLDER = 0200000,
    OPEN_NO_FOLLOW = 0400000,
};

enum { COPY_EXCLUSIVE = 1 };

enum {
    MODE_KIND = 0170000,
    MODE_PIPE = 0010000,
    MODE_DEVICE = 0020000,
    MODE_FOLDER = 0040000,
    MODE_FILE = 0100000,
    MODE_LINK = 0120000,
    MODE_PERMISSIONS = 07777,
};

enum { MAY_RUN = 1, MAY_WRITE = 2, MAY_READ = 4 };

enum { LONGEST_NAME = 255, LONGEST_PATH = 4095, MOST_LINKS_FOLLOWED = 40 };

/* The script runs as this user and group, which own every file. */
enum { SCRIPT_USER = 1000 };

#endif
