/* Puts a file into the binary, as the bytes from `name` to `name_end`. */
#ifndef BASE_EMBED_H
#define BASE_EMBED_H

#include <stdint.h>

#define EMBED(name, path)                                                                                    \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection");           \
    extern const uint8_t name[], name##_end[]

#endif
