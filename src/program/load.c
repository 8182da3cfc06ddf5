/* Picks a language for a text, and has it load the program. No other file here knows of the front ends. */
#include "base/text.h"
#include "kernel/files/disk.h"
#include "program/memo.h"
#include "program/program.h"

static const char *const SCRIPT_ENDINGS[] = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"};

static bool has_script_ending(const char *name) {
    for (size_t i = 0; i < COUNT_OF(SCRIPT_ENDINGS); i++)
        if (ends_with(name, SCRIPT_ENDINGS[i])) return true;
    return false;
}

bool ls_is_program_name(const char *path) {
    return ends_with(path, ".loop") || (has_script_ending(path) && !ends_with(path, ".d.ts"));
}

/* A scenario has parentheses only in strings and comments, and a script can do nothing without them. */
static bool reads_like_script(const char *text) {
    for (char closer = 0; *text; text++) {
        if (closer && *text == '\\' && text[1])
            text++;
        else if (closer)
            closer = (char)(*text == closer || *text == '\n' ? 0 : closer);
        else if (*text == '"' || *text == '\'')
            closer = *text;
        else if (*text == '#' || (*text == '/' && text[1] == '/'))
            closer = '\n';
        else if (*text == '(')
            return true;
    }
    return false;
}

static const FrontEnd *front_end_for(const Source *source, char **error) {
    if (ends_with(source->name, ".loop") ||
        !(has_script_ending(source->name) || reads_like_script(source->text)))
        return &SCENARIO_FRONT_END;
#if LOOPSIM_JS
    return &SCRIPT_FRONT_END;
#else
    *error =
        new_text("%s: this build runs scenarios only\n  hint: build it again without JS=0\n", source->name);
    return nullptr;
#endif
}

LsProgram *ls_load_text(const char *name, LsText text, const LsOptions *options, char **error) {
    if (options->node != LS_UNSET && !profile_find(options->node)) {
        *error = new_text("Node %d is not simulated. The simulated versions are " LS_NODE_VERSIONS ".\n",
                          options->node);
        return nullptr;
    }
    LsProgram *program = new_zeroed(sizeof *program);
    program->options = *options;
    directives_init(&program->directives);
    if (!source_init(&program->source, name, text, error) ||
        !(program->front = front_end_for(&program->source, error)) || !program->front->load(program, error)) {
        ls_program_free(program);
        return nullptr;
    }
    program_resolve_settings(program);
    return program;
}

LsProgram *ls_load_file(const char *path, const LsOptions *options, char **error) {
    LsText text;
    if (!read_whole_file(path, SOURCE_LIMIT, &text, error)) return nullptr;
    LsProgram *program = ls_load_text(path, text, options, error);
    free((char *)text.bytes);
    return program;
}

bool ls_read_file(const char *path, LsText *text, char **error) {
    return read_whole_file(path, SOURCE_LIMIT, text, error);
}

void ls_program_free(LsProgram *program) {
    if (!program) return;
    if (program->front) program->front->unload(program);
    disk_free(program->disk);
    memo_free(program->memo);
    directives_free(&program->directives);
    source_free(&program->source);
    free(program);
}
