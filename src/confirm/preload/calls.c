/* Stands in front of the C library's file and socket calls, to learn where a thread has got to.
 *
 * All of them take up to six words in registers and give one back, so one form fits them all. */
#include <errno.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "confirm/preload/preload.h"

enum { MOST_WATCHED = 1 << 16 };

typedef long Word;

#define IN_FRONT_OF(name, kind)                                                                              \
    EXPORTED Word before_##name(Word a, Word b, Word c, Word d, Word e, Word f) __asm__(#name);              \
    Word before_##name(Word a, Word b, Word c, Word d, Word e, Word f) {                                     \
        static typeof(before_##name) *_Atomic real;                                                          \
        if (!real) real = (typeof(before_##name) *)dlsym(RTLD_NEXT, #name);                                  \
        reach(kind);                                                                                         \
        return real(a, b, c, d, e, f);                                                                       \
    }

static void reach(SystemCall call) {
    if (call == CALL_NONE) return;
    if (!on_main())
        gate_reach(call);
    else if (run.is_armed)
        steps_reach(call);
}

static SystemCall by_descriptor(Word fd, SystemCall of_file, SystemCall of_socket) {
    struct stat status;
    if (!on_main()) return of_file;
    if (!is_steered() || (int)fd == STDERR_FILENO || fstat((int)fd, &status)) return CALL_NONE;
    if ((int)fd == STDOUT_FILENO) return of_file == CALL_WRITE ? CALL_PRINT : CALL_NONE;
    bool is_eventfd = !(status.st_mode & S_IFMT);
    if (is_eventfd && of_file == CALL_READ) run.wake_fd = (int)fd;
    if (is_eventfd) return of_file == CALL_READ || of_file == CALL_WRITE ? CALL_WAKE : CALL_NONE;
    return S_ISSOCK(status.st_mode) ? of_socket : of_file;
}

/* NOLINTBEGIN(performance-no-int-to-ptr) */

/* Opening the script is where counting begins. */
static SystemCall opening(Word path) {
    if (!run.is_armed && run.script && !strcmp((const char *)path, run.script)) run.is_armed = true;
    return CALL_OPEN;
}

static SystemCall making_socket(void) {
    if (run.is_armed) run.used_io = run.used_sockets = true;
    return CALL_NONE;
}

/* libuv also repeats what epoll already knows, and that does not count. */
static SystemCall watching(Word operation, Word fd, Word event) {
    static uint32_t wanted[MOST_WATCHED];
    if ((int)operation == EPOLL_CTL_DEL || !on_main()) return CALL_NONE;
    uint32_t *known = &wanted[(unsigned)fd % MOST_WATCHED], before = *known;
    *known = ((const struct epoll_event *)event)->events;
    bool is_news = (int)operation == EPOLL_CTL_ADD || *known != before;
    return is_news ? by_descriptor(fd, CALL_NONE, CALL_WATCH) : CALL_NONE;
}

#define READS by_descriptor(a, CALL_READ, CALL_RECEIVE)
#define WRITES by_descriptor(a, CALL_WRITE, CALL_SEND)

/* Builds of Node differ in which spelling they call. */
#define SPELLINGS(name, kind) IN_FRONT_OF(name, kind) IN_FRONT_OF(name##64, kind)

SPELLINGS(open, opening(a))
IN_FRONT_OF(__open_2, opening(a))
IN_FRONT_OF(__open64_2, opening(a))
IN_FRONT_OF(opendir, CALL_OPEN)
IN_FRONT_OF(close, by_descriptor(a, CALL_CLOSE, CALL_HANG_UP))
IN_FRONT_OF(read, READS)
IN_FRONT_OF(readv, READS)
IN_FRONT_OF(__read_chk, READS)
IN_FRONT_OF(__pread_chk, READS)
IN_FRONT_OF(__pread64_chk, READS)
SPELLINGS(pread, READS)
SPELLINGS(preadv, READS)
IN_FRONT_OF(writev, WRITES)
SPELLINGS(pwrite, WRITES)
SPELLINGS(pwritev, WRITES)
SPELLINGS(stat, CALL_STAT)
SPELLINGS(lstat, CALL_STAT)
SPELLINGS(__xstat, CALL_STAT)
SPELLINGS(__lxstat, CALL_STAT)
IN_FRONT_OF(access, CALL_ACCESS)
SPELLINGS(scandir, CALL_LIST)
SPELLINGS(sendfile, CALL_COPY)
IN_FRONT_OF(mkdir, CALL_FILE)
IN_FRONT_OF(mkdtemp, CALL_FILE)
IN_FRONT_OF(rmdir, CALL_FILE)
IN_FRONT_OF(unlink, CALL_FILE)
IN_FRONT_OF(unlinkat, CALL_FILE)
IN_FRONT_OF(remove, CALL_FILE)
IN_FRONT_OF(rename, CALL_FILE)
IN_FRONT_OF(link, CALL_FILE)
IN_FRONT_OF(symlink, CALL_FILE)
IN_FRONT_OF(readlink, CALL_FILE)
IN_FRONT_OF(realpath, CALL_FILE)
IN_FRONT_OF(chdir, CALL_FILE)
IN_FRONT_OF(chmod, CALL_FILE)
IN_FRONT_OF(fchmod, CALL_FILE)
IN_FRONT_OF(chown, CALL_FILE)
IN_FRONT_OF(fchown, CALL_FILE)
IN_FRONT_OF(lchown, CALL_FILE)
IN_FRONT_OF(utimensat, CALL_FILE)
IN_FRONT_OF(futimens, CALL_FILE)
IN_FRONT_OF(fsync, CALL_FILE)
IN_FRONT_OF(fdatasync, CALL_FILE)
SPELLINGS(ftruncate, CALL_FILE)
IN_FRONT_OF(socket, making_socket())
IN_FRONT_OF(connect, CALL_CONNECT)
IN_FRONT_OF(shutdown, CALL_SHUTDOWN)
IN_FRONT_OF(epoll_ctl, watching(b, c, d))
/* NOLINTEND(performance-no-int-to-ptr) */

EXPORTED ssize_t write(int fd, const void *bytes, size_t size) {
    REAL(write);
    SystemCall call = by_descriptor(fd, CALL_WRITE, CALL_SEND);
    if (call != CALL_WAKE)
        reach(call);
    else if (put_off_waking(fd))
        return (ssize_t)size;
    return real(fd, bytes, size);
}

/* libuv makes these calls by number. */
EXPORTED Word before_syscall(Word number, Word a, Word b, Word c, Word d, Word e, Word f) __asm__("syscall");
Word before_syscall(Word number, Word a, Word b, Word c, Word d, Word e, Word f) {
    REAL(syscall);
    /* Nothing could come between the calls of one batch, so a plan runs as on a kernel without io_uring. */
    if (number == SYS_io_uring_setup && is_steered()) return errno = ENOSYS, -1;
    reach(number == SYS_statx             ? CALL_STAT
          : number == SYS_copy_file_range ? CALL_COPY
          : number == SYS_close           ? by_descriptor(a, CALL_CLOSE, CALL_HANG_UP)
                                          : CALL_NONE);
    return real(number, a, b, c, d, e, f);
}
