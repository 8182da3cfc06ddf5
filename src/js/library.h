/* The built-in modules and bindings, and the `require` that they share. */
#ifndef JS_LIBRARY_H
#define JS_LIBRARY_H

#include "js/binding.h"

typedef struct LibraryEntry {
    const char *name;
    const uint8_t *bytecode, *bytecode_end;
    const Binding *binding;
} LibraryEntry;

/* Written by tools/js/index. It ends with a NULL name. */
extern const LibraryEntry LIBRARY[];

#define EMBED(name, path)                                                                                    \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection");           \
    extern const uint8_t name[], name##_end[]

/* Lets a context load them. */
void library_init(JSContext *js);
const LibraryEntry *library_find(const char *name);

#endif
