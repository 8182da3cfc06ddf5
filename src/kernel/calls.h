/* The calls into the system that Node's main thread makes, in the kinds that can be told apart from outside.
 * A run reports each, so that a real Node can be stopped at the same place. */
#ifndef KERNEL_CALLS_H
#define KERNEL_CALLS_H

#define SYSTEM_CALLS(X)                                                                                      \
    X(CALL_NONE, "none")                                                                                     \
    X(CALL_CLOCK, "clock") /* the loop time is refreshed */                                                  \
    X(CALL_DATE, "date")   /* the script reads a clock */                                                    \
    X(CALL_POLL, "poll")   /* poll looks, without sleeping */                                                \
    X(CALL_SLEEP, "sleep")                                                                                   \
    X(CALL_WAKE, "wake") /* poll turns to the pool's results */                                              \
    X(CALL_SUBMIT, "submit")                                                                                 \
    X(CALL_WATCH, "watch") /* epoll is told what is wanted of a socket */                                    \
    X(CALL_CONNECT, "connect")                                                                               \
    X(CALL_SEND, "send")                                                                                     \
    X(CALL_RECEIVE, "receive")                                                                               \
    X(CALL_SHUTDOWN, "shutdown")                                                                             \
    X(CALL_HANG_UP, "hang-up")                                                                               \
    X(CALL_FILE, "file") /* a run names the request; from outside, any file call but those below */          \
    X(CALL_OPEN, "open")                                                                                     \
    X(CALL_CLOSE, "close")                                                                                   \
    X(CALL_READ, "read")                                                                                     \
    X(CALL_WRITE, "write")                                                                                   \
    X(CALL_PRINT, "print")                                                                                   \
    X(CALL_STAT, "stat")                                                                                     \
    X(CALL_ACCESS, "access")                                                                                 \
    X(CALL_LIST, "list")                                                                                     \
    X(CALL_COPY, "copy")

#define CALL_ENUMERATOR(call, name) call,
typedef enum SystemCall { SYSTEM_CALLS(CALL_ENUMERATOR) CALL_COUNT } SystemCall;

#endif
