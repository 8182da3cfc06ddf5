/* The simulated file system, as the module loader and `process` see it. fs calls are in request.h.
 *
 * It lies over the real disk: reads see the project, and writes stay in the arena. Each function here is
 * a synchronous call that tells sim_saw what it found, and none refuses a path. */
#ifndef KERNEL_FILES_FILES_H
#define KERNEL_FILES_FILES_H

#include "kernel/files/linux.h"
#include "loop/task.h"

typedef enum FileKind {
    FILE_MISSING,
    FILE_SEALED, /* something real is on the way, but outside what the program may read */
    FILE_PLAIN,
    FILE_FOLDER,
} FileKind;

/* Absolute, with no links. It can always be read, even if the program came from standard input. */
const char *files_main_path(Sim *sim);
/* Valid until the next chdir. */
const char *files_cwd(Sim *sim);

/* It follows links. */
FileKind files_kind(Sim *sim, const char *path);
/* nullptr if there is no such file; otherwise sim_free it. */
char *files_real_path(Sim *sim, const char *path);
/* The bytes end in a NUL, and are valid until the next call on the file system or the loop. */
bool files_read(Sim *sim, const char *path, LsText *text);

/* For a caller that cannot do without a path that is FILE_SEALED. */
[[noreturn]] void files_refuse(Sim *sim, const char *path);

/* The script is about to print. What it is writing to standard output on the pool may come first. */
void files_before_printing(Sim *sim);

/* Returns the mask as it was. A negative one changes nothing. */
unsigned files_umask(Sim *sim, int mask);

#endif
