/* What each fuzz_NAME.c shares. libFuzzer calls it, and so does replay.c with what libFuzzer once found. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/text.h"
#include "loopsim/report.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define MUST(condition) ((condition) ? (void)0 : (fputs("not so: " #condition "\n", stderr), abort()))

/* Bad input must come with a message of whole lines. */
static inline void take_refusal(char *error) {
    MUST(error && *error && error[strlen(error) - 1] == '\n');
    free(error);
}

#endif
