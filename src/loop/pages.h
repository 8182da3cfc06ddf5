/* Learns which pages of a large heap the runs change, so that snapshots can leave out the rest.
 *
 * The pages are write-protected, and a page that faults once stays on the list for good. Runs of one
 * program change much the same pages, so faults soon stop. */
#ifndef LOOP_PAGES_H
#define LOOP_PAGES_H

#include <stdint.h>
#include <stdlib.h>

/* Zeroed, it watches nothing. It must lie at the start of an aligned block of BLOCK_ALIGNMENT bytes
 * that holds the pages: that is how the fault handler finds it. */
typedef struct Pages {
    char *start, *end;
    char *original;
    size_t page_size;
    uint32_t *changed;
    volatile size_t changed_count;
} Pages;

#define BLOCK_ALIGNMENT ((uintptr_t)1 << 31)

/* Watches the whole pages between the two addresses. */
void pages_watch(Pages *pages, char *start, char *end);
void pages_free(Pages *pages);

/* Copies out those changed so far: changed_count * page_size bytes. */
void pages_save(const Pages *pages, char *to);
/* Puts back `count` saved pages, and the original of each one that has joined the list since. */
void pages_restore(const Pages *pages, const char *from, size_t count);

#endif
