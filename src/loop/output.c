#include "loop/output.h"

#include <string.h>

#include "loop/sim.h"
#include "program/program.h"

void output_init(Sim *sim) {
    if (sim->program->directives.timed_count) sim->needs |= NEEDS_ABSOLUTE_TIME;
    sim->output.is_watched = sim->program->directives.timed_count || sim->keeps_history || sim_is_traced(sim);
}

LsText output_text(const Sim *sim, Stream stream) {
    const Printed *printed = &sim->output.streams[stream];
    return (LsText){printed->bytes ? printed->bytes : "", printed->size};
}

static void time_whole_lines(Sim *sim) {
    Output *output = &sim->output;
    LsText out = output_text(sim, STREAM_OUT);
    for (const char *end;
         (end = memchr(out.bytes + output->line_start, '\n', out.size - output->line_start));) {
        LsText line = {out.bytes + output->line_start, (size_t)(end - out.bytes) - output->line_start};
        output->mistimed |= directives_mistimed(&sim->program->directives, line, sim->clock.now);
        output->line_start += line.size + 1;
    }
}

static void grow_output(Sim *sim, Printed *printed, size_t needed) {
    if (needed > OUTPUT_LIMIT)
        sim_limit(sim, sim->front->where(sim).site, "the program prints more than %d MiB",
                  OUTPUT_LIMIT >> 20);
    printed->capacity = LESSER(needed * 2 + 128, OUTPUT_LIMIT);
    printed->bytes = sim_resize(sim, printed->bytes, printed->capacity);
}

[[gnu::noinline]] static void note_written(Sim *sim, Stream stream, const char *bytes, size_t size) {
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = stream == STREAM_OUT ? LS_STEP_OUTPUT : LS_STEP_ERROR_OUTPUT,
             .text = {bytes, size});
    if (stream != STREAM_OUT) return;
    if (sim->keeps_history) sim->output.hash = hash_bytes(sim->output.hash, bytes, size);
    if (sim->program->directives.timed_count) time_whole_lines(sim);
}

void output_write(Sim *sim, Stream stream, const char *bytes, size_t size) {
    if (!size) return;
    Printed *printed = &sim->output.streams[stream];
    if (printed->size + size > printed->capacity) grow_output(sim, printed, printed->size + size);
    printed->size += size;
    memcpy(printed->bytes + printed->size - size, bytes, size);
    if (sim->output.is_watched) note_written(sim, stream, bytes, size);
}
