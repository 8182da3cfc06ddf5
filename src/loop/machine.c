/* The block is laid out as: Machine, a guard, the stack (growing down), Sim, the heap. So the live
 * stack and the heap are one range of bytes. */
#undef _FORTIFY_SOURCE /* its longjmp refuses to change stacks */
#include "loop/machine.h"

#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "loop/pages.h"
#include "program/program.h"

#ifdef LOOPSIM_ASAN
#include <sanitizer/asan_interface.h>
#define FORGET_FRAMES(start, size) __asan_unpoison_memory_region(start, size)
#define LEAVING_FOR(stack, size) __sanitizer_start_switch_fiber(nullptr, stack, size)
#define ARRIVED_FROM(stack, size) __sanitizer_finish_switch_fiber(nullptr, stack, size)

/* Frames that ASan moved off the stack would not be in a snapshot. */
const char *__asan_default_options(void) {
    return "detect_stack_use_after_return=0";
}
#else
#define FORGET_FRAMES(start, size) (void)0
#define LEAVING_FOR(stack, size) (void)0
#define ARRIVED_FROM(stack, size) (void)0
#endif

#define GUARD_SIZE ((size_t)1 << 20)
#define SMALL_PAGES_SIZE ((size_t)16 << 20)
#define SIM_OFFSET (2 * GUARD_SIZE + STACK_SIZE)
#define BLOCK_SIZE (SIM_OFFSET + HEAP_LIMIT + HEAP_RESERVE)

/* Below this, copying the whole heap is quicker than learning which pages change. */
enum { LARGE_HEAP = 96 << 10 };

struct Machine {
    Pages pages;
    Driver driver;
    Answers answers;
    uint64_t pause_at;
    bool has_saved;

    jmp_buf caller;
    const void *caller_stack;
    size_t caller_stack_size;
    char *stack_pointer;
};

/* Where the run is paused, or nullptr once it has ended. It follows the Sim, and the buffer is on the
 * run's stack, so a snapshot holds both. */
typedef struct Resumption {
    jmp_buf *paused;
} Resumption;

Sim *machine_sim(const Machine *machine) {
    return (Sim *)(void *)((char *)machine + SIM_OFFSET);
}

static Machine *machine_of(const Sim *sim) {
    return (Machine *)(void *)((char *)sim - SIM_OFFSET);
}

static Resumption *resumption_of(const Sim *sim) {
    return (Resumption *)(void *)(sim + 1);
}

Sim *sim_current(void) {
    char *stack = __builtin_frame_address(0);
    return machine_sim((Machine *)(void *)(stack - (uintptr_t)stack % BLOCK_ALIGNMENT));
}

const Answers *machine_answers(const Machine *machine) {
    return &machine->answers;
}

/* ---- Changing stacks. swapcontext would make a system call each time. ---- */

/* It is called last, so its frame lies below all that the run needs of its stack. */
[[noreturn, gnu::noinline]] static void return_to_caller(Machine *machine) {
    machine->stack_pointer = __builtin_frame_address(0);
    LEAVING_FOR(machine->caller_stack, machine->caller_stack_size);
    _longjmp(machine->caller, 1);
}

void machine_leave(Sim *sim) {
    resumption_of(sim)->paused = nullptr;
    return_to_caller(machine_of(sim));
}

[[gnu::noinline]] static void pause_run(Sim *sim) {
    jmp_buf here;
    resumption_of(sim)->paused = &here;
    if (!_setjmp(here)) return_to_caller(machine_of(sim));
    ARRIVED_FROM(&machine_of(sim)->caller_stack, &machine_of(sim)->caller_stack_size);
    resumption_of(sim)->paused = nullptr;
}

bool machine_resume(Machine *machine, uint64_t pause_at) {
    Sim *sim = machine_sim(machine);
    if (!resumption_of(sim)->paused) return false;
    if (sim->choices == pause_at) return true;
    machine->pause_at = pause_at;
    if (!_setjmp(machine->caller)) {
        LEAVING_FOR((char *)sim - STACK_SIZE, STACK_SIZE);
        _longjmp(*resumption_of(sim)->paused, 1);
    }
    ARRIVED_FROM(nullptr, nullptr);
    return resumption_of(sim)->paused != nullptr;
}

uint32_t choose(Sim *sim, const Choice *choice) {
    if (choice->options < 2) return 0;
    Machine *machine = machine_of(sim);
    if (sim->choices == machine->pause_at) pause_run(sim);
    uint32_t answer = machine->driver.answer(machine->driver.strategy, sim, choice);
    sim->work += WORK_PER_CHOICE;
    if (answer) {
        VEC_PUSH(&machine->answers, (Answer){sim->choices, answer});
        sim->lag += choice_costs_lag(choice);
        sim->last_deviation = sim->choices + 1;
    }
    sim->choices++;
    return answer;
}

void choose_again(Sim *sim) {
    Machine *machine = machine_of(sim);
    Answers *answers = &machine->answers;
    uint32_t count = machine->driver.longer_stall;
    machine->driver.longer_stall = 0;
    VEC_RESERVE(answers, answers->count + count);
    Answer *added = answers->items + answers->count;
    for (uint64_t i = 0, first = sim->choices; i < count; i++) added[i] = (Answer){first + i, 1};
    answers->count += count;
    sim->work += (uint64_t)count * WORK_PER_CHOICE;
    sim->lag += count;
    sim->last_deviation = sim->choices += count;
}

static void begin_run(void) {
    Sim *sim = sim_current();
    ARRIVED_FROM(&machine_of(sim)->caller_stack, &machine_of(sim)->caller_stack_size);
    sim_main(sim);
}

static void run_to_first_choice(Machine *machine) {
    ucontext_t start;
    getcontext(&start);
    start.uc_stack = (stack_t){.ss_sp = (char *)machine_sim(machine) - STACK_SIZE, .ss_size = STACK_SIZE};
    start.uc_link = nullptr;
    makecontext(&start, begin_run, 0);
    if (!_setjmp(machine->caller)) {
        LEAVING_FOR(start.uc_stack.ss_sp, STACK_SIZE);
        setcontext(&start);
    }
    ARRIVED_FROM(nullptr, nullptr);
}

/* ---- The block ---- */

static Machine *map_block(void) {
    size_t room = BLOCK_ALIGNMENT + BLOCK_SIZE;
    char *mapped = mmap(nullptr, room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) system_failure("reserve 3 GiB of address space");
    char *block = mapped + (BLOCK_ALIGNMENT - (uintptr_t)mapped % BLOCK_ALIGNMENT) % BLOCK_ALIGNMENT;
    if (block > mapped) munmap(mapped, (size_t)(block - mapped));
    munmap(block + BLOCK_SIZE, (size_t)(mapped + room - (block + BLOCK_SIZE)));
    if (mprotect(block, GUARD_SIZE, PROT_READ | PROT_WRITE) ||
        mprotect(block + 2 * GUARD_SIZE, BLOCK_SIZE - 2 * GUARD_SIZE, PROT_READ | PROT_WRITE))
        system_failure("get memory");
    /* A heap that outgrows its first pages grows several times quicker in large ones. It is only advice. */
    madvise(block + SIM_OFFSET + SMALL_PAGES_SIZE, HEAP_LIMIT - SMALL_PAGES_SIZE, MADV_HUGEPAGE);
    return (Machine *)(void *)block;
}

Machine *machine_start(const LsProgram *program, Driver driver, bool keeps_history) {
    if (program->front->rehearse && !driver.is_unrehearsed) program->front->rehearse(program);
    Machine *machine = map_block();
    machine->driver = driver;
    Sim *sim = machine_sim(machine);
    sim->program = program;
    sim->node = program->node;
    sim->front = program->front;
    sim->driver = &machine->driver;
    sim->keeps_history = keeps_history;
    arena_init(&sim->arena, (char *)(resumption_of(sim) + 1), (char *)sim + HEAP_LIMIT);
    run_to_first_choice(machine);
    /* Holes all over the heap would put every page into every snapshot. */
    arena_forget_free(&sim->arena);
    return machine;
}

void machine_free(Machine *machine) {
    if (!machine) return;
    pages_free(&machine->pages);
    digest_free(&machine->driver.digest);
    free(machine->answers.items);
    FORGET_FRAMES((char *)machine_sim(machine) - STACK_SIZE, STACK_SIZE);
    munmap(machine, BLOCK_SIZE);
}

/* ---- Snapshots: what lies below the watched pages, what lies above them, and those that changed ---- */

static size_t size_below_pages(const Machine *machine, const Snapshot *snapshot) {
    const char *sim = (const char *)machine_sim(machine);
    return snapshot->stack_size +
           (machine->pages.start ? (size_t)(machine->pages.start - sim) : snapshot->heap_size);
}

static size_t size_above_pages(const Machine *machine, const Snapshot *snapshot) {
    const char *sim = (const char *)machine_sim(machine);
    return machine->pages.start ? (size_t)(sim + snapshot->heap_size - machine->pages.end) : 0;
}

void machine_save(Machine *machine, Snapshot *snapshot) {
    Sim *sim = machine_sim(machine);
    Pages *pages = &machine->pages;
    snapshot->stack_size = (size_t)((char *)sim - machine->stack_pointer);
    snapshot->heap_size = (size_t)(sim->arena.top - (char *)sim);
    if (!machine->has_saved && snapshot->heap_size > LARGE_HEAP)
        pages_watch(pages, (char *)(resumption_of(sim) + 1), sim->arena.top);
    machine->has_saved = true;
    snapshot->changed_pages = pages->changed_count;
    snapshot->choices = sim->choices;
    snapshot->work = sim->work;
    snapshot->answer_count = machine->answers.count;

    size_t below = size_below_pages(machine, snapshot), above = size_above_pages(machine, snapshot);
    snapshot->bytes.count = below + above + snapshot->changed_pages * pages->page_size;
    VEC_RESERVE(&snapshot->bytes, snapshot->bytes.count);
    FORGET_FRAMES(machine->stack_pointer, snapshot->stack_size);
    memcpy(snapshot->bytes.items, machine->stack_pointer, below);
    if (!pages->start) return;
    memcpy(snapshot->bytes.items + below, pages->end, above);
    pages_save(pages, snapshot->bytes.items + below + above);
}

void machine_restore(Machine *machine, const Snapshot *snapshot) {
    size_t below = size_below_pages(machine, snapshot), above = size_above_pages(machine, snapshot);
    char *stack_pointer = (char *)machine_sim(machine) - snapshot->stack_size;
    FORGET_FRAMES(LESSER(stack_pointer, machine->stack_pointer),
                  (size_t)((char *)machine_sim(machine) - LESSER(stack_pointer, machine->stack_pointer)));
    machine->stack_pointer = stack_pointer;
    machine->answers.count = snapshot->answer_count;
    machine->driver.calm_reads = 0;
    memcpy(stack_pointer, snapshot->bytes.items, below);
    if (!machine->pages.start) return;
    memcpy(machine->pages.end, snapshot->bytes.items + below, above);
    pages_restore(&machine->pages, snapshot->bytes.items + below + above, snapshot->changed_pages);
}

void snapshot_free(Snapshot *snapshot) {
    free(snapshot->bytes.items);
    *snapshot = (Snapshot){};
}
