/* Writes a file whole or not at all. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { MOST_LINKS = 40 };

static bool write_whole(int file, LsText text) {
    for (ssize_t written; text.size; text = (LsText){text.bytes + written, text.size - (size_t)written})
        if ((written = write(file, text.bytes, text.size)) < 0) return false;
    return true;
}

static bool write_to(const char *path, int flags, const struct stat *old, LsText text) {
    int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (file < 0) return false;
    bool is_written = (!old || !fchmod(file, old->st_mode)) && write_whole(file, text);
    int cause = errno;
    if (close(file)) return false;
    errno = cause;
    return is_written;
}

static bool replace(const char *path, const struct stat *old, LsText text) {
    /* Ctrl-C must not leave the draft behind, and a limit on file size is an error like a full disk. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    void (*on_too_large)(int) = signal(SIGXFSZ, SIG_IGN);
    char *draft = new_text("%s.%d.tmp", path, (int)getpid());
    bool is_saved = write_to(draft, O_CREAT | O_EXCL, old, text) && !rename(draft, path);
    int cause = errno;
    if (!is_saved && cause != EEXIST) unlink(draft);
    free(draft);
    sigprocmask(SIG_SETMASK, &before, nullptr);
    signal(SIGXFSZ, on_too_large);
    errno = cause;
    return is_saved;
}

static bool is_no_mistake(int cause) {
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO;
}

/* Where the path's links lead, whether or not a file is there yet. Links in a ring lead nowhere. */
static char *end_of_links(const char *path) {
    char *end = new_text("%s", path), text[PATH_MAX];
    for (int followed = 0; followed <= MOST_LINKS; followed++) {
        ssize_t size = readlink(end, text, sizeof text);
        if (size < 0) return end;
        const char *slash = *text == '/' ? nullptr : strrchr(end, '/');
        char *next = new_text("%.*s%.*s", slash ? (int)(slash + 1 - end) : 0, end, (int)size, text);
        free(end);
        end = next;
    }
    free(end);
    errno = ELOOP;
    return nullptr;
}

bool ls_save_file(const char *path, LsText text, char **error) {
    struct stat old;
    bool exists = !stat(path, &old);
    char *target = end_of_links(path);
    bool is_saved = exists && !S_ISREG(old.st_mode)
                        ? write_to(path, 0, nullptr, text)
                        : target && replace(target, exists ? &old : nullptr, text);
    if (!is_saved && is_no_mistake(errno)) system_failure(new_text("write %s", path));
    if (!is_saved) *error = new_text("%s: cannot write it: %s\n", path, strerror(errno));
    free(target);
    return is_saved;
}
