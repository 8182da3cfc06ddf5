#include "loop/sim.h"

#include <stdio.h>
#include <string.h>

#include "loop/machine.h"
#include "program/program.h"

enum { MESSAGE_SIZE = 1024 };

void sim_main(Sim *sim) {
    loop_init(sim);
    kernel_init(sim);
    endless_init(sim);
    output_init(sim);
    loop_main(sim);
}

static void *or_out_of_memory(Sim *sim, void *memory) {
    if (!memory) sim_out_of_memory(sim);
    return memory;
}

void *sim_alloc(Sim *sim, size_t size) {
    return or_out_of_memory(sim, arena_alloc(&sim->arena, size));
}

void *sim_new(Sim *sim, size_t size) {
    return memset(sim_alloc(sim, size), 0, size);
}

void *sim_resize(Sim *sim, void *memory, size_t size) {
    return or_out_of_memory(sim, arena_resize(&sim->arena, memory, size));
}

char *sim_text(Sim *sim, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = sim_alloc(sim, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

uint64_t sim_random(Sim *sim) {
    if (!sim->has_data_seed) {
        sim->random_state = (uint64_t)choose(sim, &(Choice){.kind = CHOICE_DATA, .options = UINT32_MAX})
                            << 32;
        sim->has_data_seed = true;
    }
    return hash_word(0, sim->random_state++);
}

void sim_fail(Sim *sim, LsSite site, const char *error) {
    if (sim->ending.error) return;
    sim->ending.error = sim_text(sim, "%s", error);
    sim->ending.error_site = site;
}

static void report_unresumed(Sim *sim, LsSite site) {
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_UNRESUMED, .site = site);
}

[[noreturn]] static void end(Sim *sim, LsStatus status) {
    if (sim_is_traced(sim) && status == LS_EXITED) sim->front->each_unresumed(sim, report_unresumed);
    sim->ending.status = status;
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_END);
    machine_leave(sim);
}

void sim_exit(Sim *sim, int code) {
    sim->ending.exit_code = code & 0xff;
    if (!sim->ending.exit_code)
        sim->ending = (Ending){};
    else if (!sim->ending.error)
        sim->ending.error = sim_text(sim, "exit code %d", sim->ending.exit_code);
    end(sim, LS_EXITED);
}

/* The reserve lets a run that has filled its heap still say so. */
static void open_reserve(Sim *sim) {
    sim->arena.end = (char *)sim + HEAP_LIMIT + HEAP_RESERVE;
}

[[noreturn]] static void end_without_verdict(Sim *sim, LsStatus status, LsSite site, const char *message) {
    sim->ending = (Ending){
        .error = sim_text(sim, "%s%s", message, status == LS_NOT_SIMULATED ? " is not simulated" : ""),
        .error_site = site};
    end(sim, status);
}

void sim_refuse(Sim *sim, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    open_reserve(sim);
    end_without_verdict(sim, LS_NOT_SIMULATED, sim->front->where(sim).site, message);
}

void sim_limit(Sim *sim, LsSite site, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    open_reserve(sim);
    end_without_verdict(sim, LS_LIMIT, site, message);
}

void sim_out_of_memory(Sim *sim) {
    open_reserve(sim);
    sim_limit(sim, sim->front->where(sim).site, "the program needs more than %d MiB of memory",
              (int)(HEAP_LIMIT >> 20));
}

void sim_digest(Sim *sim, Digest *digest, unsigned needs, ClockRead at) {
    digest->needs = needs;
    if (needs & NEEDS_ABSOLUTE_TIME) digest_add(digest, (uint64_t)digest->now);
    clock_digest(sim, digest, needs);
    loop_digest(sim, digest, at);
    kernel_digest(sim, digest);
    if (sim->front->digest)
        sim->front->digest(sim, digest);
    else
        digest_add(digest, sim->history);
}
