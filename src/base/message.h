/* Messages between the processes of one search. Both ends are the same binary, so structs go as they are. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include "base/text.h"

typedef VEC(char) Message;

/* Everything is padded to whole words, so that it can be read in place. */
static inline size_t padded(size_t size) {
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

static inline void message_put(Message *message, const void *bytes, size_t size) {
    if (!size) return;
    VEC_RESERVE(message, message->count + padded(size));
    memcpy(message->items + message->count, bytes, size);
    memset(message->items + message->count + size, 0, padded(size) - size);
    message->count += padded(size);
}

static inline const void *message_take(LsText *rest, size_t size) {
    const char *taken = rest->bytes;
    *rest = (LsText){taken + padded(size), rest->size - padded(size)};
    return taken;
}

#define MESSAGE_TAKE(rest, Type) ((const Type *)message_take(rest, sizeof(Type)))

#endif
