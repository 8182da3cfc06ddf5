#include "program/program.h"

#include "base/text.h"
#include "kernel/files/disk.h"
#include "program/memo.h"

static const char *const SCRIPT_ENDINGS[] = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"};

LsOptions ls_default_options(void) {
    return (LsOptions){
        .node = LS_UNSET, .jitter_ms = LS_UNSET, .max_lag_ms = LS_UNSET, .max_callbacks = LS_UNSET};
}

static int64_t first_set(int64_t option, int64_t directive, int64_t otherwise) {
    return option != LS_UNSET ? option : directive != LS_UNSET ? directive : otherwise;
}

int program_node_major(const LsProgram *program) {
    return (int)first_set(program->options.node, program->directives.node, LS_DEFAULT_NODE);
}

/* libuv keeps the number unsigned, so a negative one is too large. */
static int64_t pool_size_in(LsStrings env) {
    const char *name = "UV_THREADPOOL_SIZE=";
    int64_t size = LS_UNSET;
    for (size_t i = 0; i < env.count; i++)
        if (strncmp(env.items[i], name, strlen(name)) == 0)
            size = GREATER((uint32_t)strtoll(env.items[i] + strlen(name), NULL, 10), 1);
    return LESSER(size, MOST_POOL_THREADS);
}

static void resolve_settings(LsProgram *program) {
    const LsOptions *options = &program->options;
    const Directives *directives = &program->directives;
    program->node = profile_find(program_node_major(program));
    program->max_lag = first_set(options->max_lag_ms, directives->max_lag, LS_DEFAULT_MAX_LAG_MS);
    program->jitter = first_set(options->jitter_ms, directives->jitter, NEVER);
    if (program->jitter >= program->max_lag) program->jitter = NEVER;
    program->max_callbacks = first_set(options->max_callbacks, LS_UNSET, DEFAULT_MAX_CALLBACKS);
    program->pool_threads =
        first_set(pool_size_in(options->env), directives->pool_threads, DEFAULT_POOL_THREADS);
}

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
    return NULL;
#endif
}

LsProgram *ls_load_text(const char *name, LsText text, const LsOptions *options, char **error) {
    if (options->node != LS_UNSET && !profile_find(options->node)) {
        *error = new_text("Node %d is not simulated. The simulated versions are " PROFILE_LIST ".\n",
                          options->node);
        return NULL;
    }
    LsProgram *program = new_zeroed(sizeof *program);
    program->options = *options;
    directives_init(&program->directives);
    if (!source_init(&program->source, name, text, error) ||
        !(program->front = front_end_for(&program->source, error)) || !program->front->load(program, error)) {
        ls_program_free(program);
        return NULL;
    }
    resolve_settings(program);
    return program;
}

LsProgram *ls_load_file(const char *path, const LsOptions *options, char **error) {
    LsText text;
    if (!read_whole_file(path, SOURCE_LIMIT, &text, error)) return NULL;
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
