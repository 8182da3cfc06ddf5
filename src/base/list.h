/* A circular doubly linked list whose links live inside the items. A zeroed link is in no list. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stddef.h>

typedef struct Link {
    struct Link *next, *prev;
} Link;

#define OWNER(link, Type, member) ((Type *)(void *)((char *)(link) - offsetof(Type, member)))
#define LIST_EACH(link, list) for (Link * (link) = (list)->next; (link) != (list); (link) = (link)->next)

static inline void list_init(Link *list) {
    list->next = list->prev = list;
}

static inline bool list_empty(const Link *list) {
    return list->next == list;
}

static inline bool list_linked(const Link *link) {
    return link->next != nullptr;
}

static inline void list_insert_before(Link *place, Link *link) {
    link->next = place;
    link->prev = place->prev;
    place->prev->next = link;
    place->prev = link;
}

static inline void list_append(Link *list, Link *link) {
    list_insert_before(list, link);
}

/* Does nothing to a link that is in no list. */
static inline void list_remove(Link *link) {
    if (!list_linked(link)) return;
    link->prev->next = link->next;
    link->next->prev = link->prev;
    link->next = link->prev = nullptr;
}

/* The list must not be empty. */
static inline Link *list_shift(Link *list) {
    Link *first = list->next;
    list_remove(first);
    return first;
}

/* Appends all of `from` to `to`. */
static inline void list_move(Link *to, Link *from) {
    if (list_empty(from)) return;
    from->next->prev = to->prev;
    to->prev->next = from->next;
    from->prev->next = to;
    to->prev = from->prev;
    list_init(from);
}

#endif
