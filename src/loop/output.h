/* What the program prints. It is kept in the arena, so a snapshot takes it back too. */
#ifndef LOOP_OUTPUT_H
#define LOOP_OUTPUT_H

#include "loop/task.h"

enum { OUTPUT_LIMIT = 64 << 20 };

typedef enum Stream { STREAM_OUT, STREAM_ERR } Stream;

typedef struct Printed {
    char *bytes;
    size_t size, capacity;
} Printed;

typedef struct Output {
    Printed streams[2];
    uint64_t hash;     /* of stdout, if the run keeps a history */
    size_t line_start; /* of the line of stdout that is not yet whole */
    uint64_t mistimed; /* a bit for each `expect ... at` that this run has broken */
    bool is_watched;   /* a trace, a history or an expectation needs to know of each write */
} Output;

void output_init(Sim *sim);
void output_write(Sim *sim, Stream stream, const char *bytes, size_t size);
LsText output_text(const Sim *sim, Stream stream);

#endif
