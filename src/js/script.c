#include "js/script.h"

#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/utf8.h"
#include "kernel/files/disk.h"
#include "loop/machine.h"

#define DIRECTIVE_MARK "loopsim"
#define WIDE_COLON "："

/* To Node, letter case counts here. */
static bool has_ending(const char *text, const char *ending) {
    size_t size = strlen(text), ending_size = strlen(ending);
    return size >= ending_size && !strcmp(text + size - ending_size, ending);
}

static unsigned language_flags(const char *path, bool is_module) {
    bool is_typescript = has_ending(path, ".ts") || has_ending(path, ".mts") || has_ending(path, ".cts");
    return (is_module ? UNIT_MODULE : 0) | (is_typescript ? UNIT_TYPESCRIPT : 0);
}

unsigned script_unit_flags(const LsProgram *program, const char *path, bool is_module) {
    return language_flags(path, is_module) | (program->node->old_delegation ? UNIT_OLD_DELEGATION : 0);
}

static Unit check(const LsProgram *program, const char *text, bool is_module) {
    const Script *script = program->code;
    return compiler_compile(script->compiler, script->path, (LsText){text, program->source.size},
                            language_flags(script->path, is_module) | UNIT_CHECK_ONLY);
}

/* A file may be of either kind unless its name says which. Of two errors, the later one is the real one. */
static bool check_syntax(const LsProgram *program, bool *is_module, char **error) {
    const Source *source = &program->source;
    const char *path = ((const Script *)program->code)->path;
    *is_module = has_ending(path, ".mjs") || has_ending(path, ".mts");
    Unit unit = check(program, source->text, *is_module);
    if (unit.error && !*is_module && !has_ending(path, ".cjs") && !has_ending(path, ".cts")) {
        Unit module = check(program, source->text, true);
        *is_module = !module.error || module.line > unit.line ||
                     (module.line == unit.line && module.column >= unit.column);
        if (*is_module) unit = module;
    }
    if (!unit.error) return true;
    size_t offset = source_offset(source, unit.line, unit.column);
    uint32_t code = 0;
    if (offset < source->size) utf8_decode(source->text + offset, source->size - offset, &code);
    Stray stray = stray_of(code);
    char *message = new_text("SyntaxError: %s", stray.cause ? stray.cause : unit.error);
    *error = source_message(source, offset, 1, message, stray.remedy);
    free(message);
    return false;
}

/* Two backslashes are an error in code, and harmless in a string, a template or another comment. */
static bool starts_comment(const LsProgram *program, size_t offset, bool is_module) {
    char *changed = new_copy(program->source.text, program->source.size);
    changed[offset] = changed[offset + 1] = '\\';
    bool breaks = check(program, changed, is_module).error != nullptr;
    free(changed);
    return breaks;
}

/* Tells a directive that lacks its colon from a remark about loopsim. */
static bool reads_as_directive(const Source *source, size_t start, size_t end) {
    Directives unused;
    directives_init(&unused);
    char *error = nullptr;
    bool has_words = isalpha((unsigned char)source->text[start]);
    bool is_read = has_words && directives_read_comment(&unused, source, start, end, &error);
    directives_free(&unused);
    free(error);
    return is_read;
}

static bool read_directives(LsProgram *program, bool is_module, char **error) {
    const Source *source = &program->source;
    const char *text = source->text;
    for (const char *at = text; (at = strchr(at, '/')); at++) {
        if (at[1] != '/' && at[1] != '*') continue;
        const char *mark = at + 2 + strspn(at + 2, at[1] == '/' ? " \t" : " \t\n*");
        if (strncasecmp(mark, DIRECTIVE_MARK, strlen(DIRECTIVE_MARK)) != 0) continue;
        const char *colon = mark + strlen(DIRECTIVE_MARK);
        colon += strspn(colon, " \t");
        const char *rest = colon + strspn(colon, ":;-=, \t" WIDE_COLON);
        size_t end = (size_t)(rest - text) + strcspn(rest, "\n");
        if (*colon != ':' && !reads_as_directive(source, (size_t)(rest - text), end)) continue;
        if (!starts_comment(program, (size_t)(at - text), is_module)) continue;
        if (at[1] == '*' || *colon != ':') {
            *error = source_message(source, (size_t)(mark - text), strlen(DIRECTIVE_MARK),
                                    at[1] == '*' ? "a block comment is not read"
                                                 : "a plain colon must follow this",
                                    "begin each line with // loopsim:");
            return false;
        }
        if (!directives_read_comment(&program->directives, source, (size_t)(colon + 1 - text), end, error))
            return false;
    }
    return true;
}

bool script_load(LsProgram *program, char **error) {
    Script *script = program->code = new_zeroed(sizeof *script);
    script->compiler = compiler_new();
    script->working_folder = getcwd(nullptr, 0);
    if (!script->working_folder) system_failure("find the working folder");
    const char *name = program->source.name;
    script->path = realpath(name, nullptr);
    if (!script->path)
        script->path = *name == '/' ? new_text("%s", name) : new_text("%s/%s", script->working_folder, name);
    bool is_module;
    return check_syntax(program, &is_module, error) && read_directives(program, is_module, error);
}

void script_unload(LsProgram *program) {
    Script *script = program->code;
    if (!script) return;
    compiler_free(script->compiler);
    tdestroy(script->labels, free);
    free(script->late_modules.items);
    VEC_EACH (file, &script->late_files) {
        free(file->name);
        free((char *)file->source.bytes);
    }
    free(script->late_files.items);
    free(script->path);
    free(script->working_folder);
    free(script);
}

static uint32_t answer_ideally(void *strategy, Sim *sim, const Choice *choice) {
    return 0;
}

void script_rehearse(const LsProgram *program) {
    /* The ideal run seldom fails, and others may. */
    static const char *const FOR_FAILURES[] = {"internal/process/lifecycle", "internal/process/failures",
                                               "internal/assert/error", "internal/assert/message"};
    Script *script = program->code;
    if (script->is_rehearsed) return;
    script->is_rehearsing = true;
    Machine *machine =
        machine_start(program, (Driver){.answer = answer_ideally, .is_unrehearsed = true}, false);
    machine_resume(machine, TO_THE_END);
    machine_free(machine);
    for (size_t i = 0; i < COUNT_OF(FOR_FAILURES); i++) VEC_PUSH(&script->late_modules, FOR_FAILURES[i]);
    script->is_rehearsing = false;
    script->is_rehearsed = true;
}

void script_note_module(const Sim *sim, const char *name) {
    Script *script = sim->program->code;
    if (script->is_rehearsing && sim->choices) VEC_PUSH(&script->late_modules, name);
}

static int compare_labels(const void *one, const void *other) {
    return strcmp(one, other);
}

static char *path_of(const char *file) {
    if (strncmp(file, "file://", 7) != 0) return new_text("%s", file);
    char *path = new_text("%.*s", (int)strcspn(file + 7, "?#"), file + 7), *to = path;
    for (const char *from = path; *from; from++, to++) {
        bool is_escape = *from == '%' && strspn(from + 1, "0123456789ABCDEFabcdef") >= 2;
        *to = is_escape ? (char)strtol((char[]){from[1], from[2], 0}, nullptr, 16) : *from;
        if (is_escape) from += 2;
    }
    *to = 0;
    return path;
}

const char *script_file_label(const LsProgram *program, const char *file) {
    Script *script = program->code;
    char *path = path_of(file);
    size_t folder = strlen(script->working_folder);
    bool is_inside = !strncmp(path, script->working_folder, folder) && path[folder] == '/';
    /* A main file that is not on the real disk has another path in the simulated one. */
    bool is_main = !strcmp(path, script->path) || (program->disk && !strcmp(path, program->disk->main_path));
    const char *label = is_main ? program->source.name : is_inside ? path + folder + 1 : path;
    char **known = tfind(label, &script->labels, compare_labels);
    if (!known) known = must_have(tsearch(new_text("%s", label), &script->labels, compare_labels));
    free(path);
    return *known;
}
