#include "report/shell.h"

#include <inttypes.h>
#include <string.h>

#include "program/program.h"

void print_sh_word(FILE *to, const char *word) {
    static const char HARMLESS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=:,@+";
    if (*word && !word[strspn(word, HARMLESS)]) {
        fputs(word, to);
        return;
    }
    fputc('\'', to);
    for (const char *c = word; *c; c++) fprintf(to, *c == '\'' ? "'\\''" : "%c", *c);
    fputc('\'', to);
}

static void print_word(FILE *to, const char *word) {
    bool has_controls = false;
    for (const char *c = word; *c; c++) has_controls |= (unsigned char)*c < ' ' || *c == 0x7f;
    if (!has_controls) {
        print_sh_word(to, word);
        return;
    }
    fputs("$'", to);
    for (const char *c = word; *c; c++)
        fprintf(to, (unsigned char)*c < ' ' || strchr("\x7f\\'", *c) ? "\\%03o" : "%c", *c);
    fputc('\'', to);
}

static void print_flag(FILE *to, const char *flag, const char *value) {
    fprintf(to, " %s%s", flag, *flag ? " " : "");
    print_word(to, value);
}

static void print_flags(FILE *to, const char *flag, LsStrings values) {
    for (size_t i = 0; i < values.count; i++) print_flag(to, flag, values.items[i]);
}

void print_replay_command(FILE *to, const LsProgram *program, const char *verb, const char *token) {
    const LsOptions *options = &program->options;
    const char *name = program->source.name;
    fprintf(to, "loopsim %s %s", verb, name[0] == '-' && name[1] ? "./" : "");
    print_word(to, name);
    print_flag(to, "--replay", token);
    if (options->node != LS_UNSET) fprintf(to, " --node %d", options->node);
    if (options->max_callbacks != LS_UNSET) fprintf(to, " --max-callbacks %" PRId64, options->max_callbacks);
    print_flags(to, "--env", options->env);
    print_flags(to, "--allow-read", options->readable_folders);
    if (options->standard_input_name) print_flag(to, "--stdin", options->standard_input_name);
    if (options->arguments.count) fputs(" --", to);
    print_flags(to, "", options->arguments);
}
