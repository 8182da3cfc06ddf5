/* The numbers that a script sees. They are Linux's, whatever machine loopsim runs on. */
#ifndef KERNEL_FILES_LINUX_H
#define KERNEL_FILES_LINUX_H

#define FS_ERRORS(X)                                                                                         \
    X(EPERM, 1, "operation not permitted")                                                                   \
    X(ENOENT, 2, "no such file or directory")                                                                \
    X(EIO, 5, "i/o error")                                                                                   \
    X(EBADF, 9, "bad file descriptor")                                                                       \
    X(EACCES, 13, "permission denied")                                                                       \
    X(EBUSY, 16, "resource busy or locked")                                                                  \
    X(EEXIST, 17, "file already exists")                                                                     \
    X(ENOTDIR, 20, "not a directory")                                                                        \
    X(EISDIR, 21, "illegal operation on a directory")                                                        \
    X(EINVAL, 22, "invalid argument")                                                                        \
    X(EMFILE, 24, "too many open files")                                                                     \
    X(ESPIPE, 29, "invalid seek")                                                                            \
    X(ENAMETOOLONG, 36, "name too long")                                                                     \
    X(ENOTEMPTY, 39, "directory not empty")                                                                  \
    X(ELOOP, 40, "too many symbolic links encountered")                                                      \
    X(ECANCELED, 125, "operation canceled")

#define FS_ERROR_ENUMERATOR(code, number, words) FS_##code = (number),
typedef enum FsError { FS_OK, FS_ERRORS(FS_ERROR_ENUMERATOR) } FsError;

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
