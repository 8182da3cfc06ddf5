#include "program/program.h"

#include <string.h>

LsOptions ls_default_options(void) {
    return (LsOptions){
        .node = LS_UNSET, .jitter_ms = LS_UNSET, .max_lag_ms = LS_UNSET, .max_callbacks = LS_UNSET};
}

static int64_t first_set(int64_t option, int64_t directive, int64_t otherwise) {
    return option != LS_UNSET ? option : directive != LS_UNSET ? directive : otherwise;
}

/* libuv keeps the number unsigned, so a negative one is too large. */
int64_t pool_size_of(const char *setting) {
    return LESSER(GREATER((uint32_t)strtoll(setting, nullptr, 10), 1), MOST_POOL_THREADS);
}

static int64_t pool_size_in(LsStrings env) {
    const char *name = "UV_THREADPOOL_SIZE=";
    int64_t size = LS_UNSET;
    for (size_t i = 0; i < env.count; i++)
        if (strncmp(env.items[i], name, strlen(name)) == 0) size = pool_size_of(env.items[i] + strlen(name));
    return size;
}

void program_resolve_settings(LsProgram *program) {
    const LsOptions *options = &program->options;
    const Directives *directives = &program->directives;
    program->node = profile_find((int)first_set(options->node, directives->node, LS_DEFAULT_NODE));
    program->max_lag = first_set(options->max_lag_ms, directives->max_lag, LS_DEFAULT_MAX_LAG_MS);
    program->jitter = first_set(options->jitter_ms, directives->jitter, NEVER);
    if (program->jitter >= program->max_lag) program->jitter = NEVER;
    program->max_callbacks = first_set(options->max_callbacks, LS_UNSET, DEFAULT_MAX_CALLBACKS);
    program->pool_threads =
        first_set(pool_size_in(options->env), directives->pool_threads, DEFAULT_POOL_THREADS);
}
