#include "loop/pages.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"

/* Signal handlers belong to the process, so this one piece of state does too. */
static struct sigaction earlier_handler;

static bool open_page(Pages *pages, char *address) {
    size_t page = (size_t)(address - pages->start) / pages->page_size;
    if (mprotect(pages->start + page * pages->page_size, pages->page_size, PROT_READ | PROT_WRITE) == 0) {
        pages->changed[pages->changed_count++] = (uint32_t)page;
        return true;
    }
    /* The kernel limits how finely a mapping is split. Then all the rest count as changed. */
    size_t total = (size_t)(pages->end - pages->start) / pages->page_size, listed = pages->changed_count;
    uint32_t *is_listed = pages->changed + total;
    for (size_t i = 0; i < listed; i++) is_listed[pages->changed[i]] = true;
    for (page = 0; page < total; page++)
        if (!is_listed[page]) pages->changed[pages->changed_count++] = (uint32_t)page;
    return mprotect(pages->start, total * pages->page_size, PROT_READ | PROT_WRITE) == 0;
}

/* Only code on the run's own stack writes to a watched page, and the handler runs on that stack. */
static void on_fault(int signal, siginfo_t *fault, void *context) {
    char *address = fault->si_addr, *stack = __builtin_frame_address(0);
    char *block = address - (uintptr_t)address % BLOCK_ALIGNMENT;
    bool in_this_block = stack - (uintptr_t)stack % BLOCK_ALIGNMENT == block;
    Pages *pages = (Pages *)(void *)block;
    if (in_this_block && fault->si_code == SEGV_ACCERR && address >= pages->start && address < pages->end &&
        open_page(pages, address))
        return;
    sigaction(signal, &earlier_handler, nullptr);
}

void pages_watch(Pages *pages, char *start, char *end) {
    size_t size = pages->page_size = (size_t)sysconf(_SC_PAGESIZE);
    pages->start = start + (size - (uintptr_t)start % size) % size;
    pages->end = end - (uintptr_t)end % size;
    size_t bytes = (size_t)(pages->end - pages->start);
    pages->original = new_copy(pages->start, bytes);
    pages->changed = new_zeroed(bytes / size * 2 * sizeof *pages->changed);

    struct sigaction handler = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, before;
    sigaction(SIGSEGV, &handler, &before);
    if (before.sa_sigaction != on_fault) earlier_handler = before;
    if (mprotect(pages->start, bytes, PROT_READ)) system_failure("protect memory");
}

void pages_free(Pages *pages) {
    free(pages->original);
    free(pages->changed);
}

void pages_save(const Pages *pages, char *to) {
    size_t size = pages->page_size;
    for (size_t i = 0; i < pages->changed_count; i++)
        memcpy(to + i * size, pages->start + pages->changed[i] * size, size);
}

void pages_restore(const Pages *pages, const char *from, size_t count) {
    size_t size = pages->page_size;
    for (size_t i = 0, all = pages->changed_count; i < all; i++) {
        size_t offset = pages->changed[i] * size;
        memcpy(pages->start + offset, i < count ? from + i * size : pages->original + offset, size);
    }
}
