/* The built-in modules and bindings, and the `require` that they share. */
#ifndef JS_LIBRARY_H
#define JS_LIBRARY_H

#include "js/binding.h"

enum { BYTECODE_BYTES_PER_WORK = 2 };

typedef struct LibraryEntry {
    const char *name;
    const uint8_t *bytecode;
    size_t bytecode_size;
    const Binding *binding;
} LibraryEntry;

/* Written by tools/js/index. It ends with a nullptr name. */
extern const LibraryEntry LIBRARY[];

/* Lets a context load them. */
void library_init(JSContext *js);
const LibraryEntry *library_find(const char *name);

#endif
