/* A loaded script: what lies outside the arena, and is the same in every run. */
#ifndef JS_SCRIPT_H
#define JS_SCRIPT_H

#include "js/compiler.h"
#include "program/program.h"

typedef struct Script {
    Compiler *compiler;
    char *path; /* of the main file, absolute */
    char *working_folder;
    void *labels;
} Script;

bool script_load(LsProgram *program, char **error);
void script_unload(LsProgram *program);

/* The compiler's flags for a file of this program. */
unsigned script_unit_flags(const LsProgram *program, const char *path, bool is_module);

/* A path or file URL as reports show it: from the working folder, where it is inside. */
const char *script_file_label(const LsProgram *program, const char *file);

#endif
