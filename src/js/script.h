/* A loaded script: what lies outside the arena, and is the same in every run. */
#ifndef JS_SCRIPT_H
#define JS_SCRIPT_H

#include "js/compiler.h"
#include "js/late_files.h"
#include "program/program.h"

typedef struct Script {
    Compiler *compiler;
    char *path; /* of the main file, absolute */
    char *working_folder;
    void *labels;

    /* The built-in modules that the ideal run first needs after its first choice. */
    VEC(const char *) late_modules;
    VEC(LateFile) late_files;
    bool is_rehearsing, is_rehearsed;
} Script;

bool script_load(LsProgram *program, char **error);
void script_unload(LsProgram *program);

/* A module that is loaded after a choice is loaded again in every schedule, at many times the cost of the
 * rest. So one run finds those, and later runs load them at the start, as Node does. */
void script_rehearse(const LsProgram *program);
void script_note_module(const Sim *sim, const char *name);

/* The compiler's flags for a file of this program. */
unsigned script_unit_flags(const LsProgram *program, const char *path, bool is_module);

/* A path or file URL as reports show it: from the working folder, where it is inside. */
const char *script_file_label(const LsProgram *program, const char *file);

#endif
