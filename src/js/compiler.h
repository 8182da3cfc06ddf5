/* Turns a script's files into bytecode, once in a process.
 *
 * It has an engine of its own, outside the arena. A run only ever reads the bytecode in, so it cannot tell
 * whether a file had been compiled before. */
#ifndef JS_COMPILER_H
#define JS_COMPILER_H

#include "loopsim/loopsim.h"

#define COMMONJS_HEAD "(function (exports, require, module, __filename, __dirname) {"
enum { COMMONJS_HEAD_SIZE = sizeof COMMONJS_HEAD - 1 };

typedef enum UnitFlags {
    UNIT_MODULE = 1, /* an ES module, not CommonJS */
    UNIT_TYPESCRIPT = 2,
    UNIT_OLD_DELEGATION = 4, /* `yield*` as Node 18 has it */
    UNIT_CHECK_ONLY = 8,     /* only the syntax matters */
} UnitFlags;

/* Either bytecode or an error. */
typedef struct Unit {
    LsText bytecode;
    char *error;
    int line, column;
} Unit;

typedef struct Compiler Compiler;

Compiler *compiler_new(void);
void compiler_free(Compiler *compiler);

/* The result lives as long as the compiler. */
Unit compiler_compile(Compiler *compiler, const char *name, LsText source, unsigned flags);
/* What a CommonJS file exports and re-exports by name, as JSON in `bytecode`'s place. */
Unit compiler_list_exports(Compiler *compiler, LsText source);

#endif
