/* Memory outside the arena: for programs, searches and reports. Running out of it ends the process. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define NEVER_NULL __attribute__((returns_nonnull))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

/* Says what the system denied, with errno's reason, and exits with "no verdict". */
[[noreturn]] void system_failure(const char *doing);

/* Returns what an allocating call returned, unless that is nullptr. */
void *must_have(void *memory);

void *new_zeroed(size_t size);
/* The copy ends in a NUL that `size` does not count. */
void *new_copy(const void *bytes, size_t size);
NEVER_NULL char *new_text(const char *format, ...) PRINTF_LIKE(1);
char *new_text_v(const char *format, va_list arguments);

/* A growing array. Zeroed, it is empty; free its `items`. */
#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

NEVER_NULL void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_size);

#define VEC_RESERVE(vec, needed)                                                                             \
    ((needed) > (vec)->capacity                                                                              \
         ? (void)((vec)->items = vec_grown((vec)->items, &(vec)->capacity, needed, sizeof *(vec)->items))    \
         : (void)0)
#define VEC_PUSH(vec, ...) (VEC_RESERVE(vec, (vec)->count + 1), (vec)->items[(vec)->count++] = (__VA_ARGS__))
#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])
#define VEC_EACH(item, vec)                                                                                  \
    for (typeof (&*(vec)->items)(item) = (vec)->items; (vec)->count && (item) < (vec)->items + (vec)->count; \
         (item)++)

#endif
