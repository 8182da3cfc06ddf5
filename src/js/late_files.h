/* CommonJS files that the ideal run first requires after a choice. Decoding one and reading its bytecode
 * changes nothing that a script can see, so it is done at the start, not in every schedule. */
#ifndef JS_LATE_FILES_H
#define JS_LATE_FILES_H

#include "js/binding.h"
#include "js/compiler.h"

/* It lies outside the arena. */
typedef struct LateFile {
    char *name;
    LsText source, bytecode;
} LateFile;

typedef struct ReadyFile {
    JSValue name, source, code;
} ReadyFile;

/* The engine's form of a unit's bytecode, which counts as work. */
JSValue code_read(JSContext *js, LsText bytecode);

void late_file_note(JSContext *js, JSValueConst name, JSValueConst source, Unit unit);
void late_files_prepare(JSContext *js);

/* A file's text as a string. */
JSValue late_file_text(JSContext *js, LsText text);
/* Its code if it is ready, which is not to be freed; else undefined. */
JSValueConst late_file_code(JSContext *js, JSValueConst name, JSValueConst source);

#endif
