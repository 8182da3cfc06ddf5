#include <string.h>

#include "describe.h"
#include "loop/profile.h"

typedef enum Offer { OFFER_NOTHING, OFFER_WORDS, OFFER_FILES, OFFER_FOLDERS } Offer;

static Offer offer_after(Flag flag) {
    static const char *const FOR_FILES[] = {"FILE", "LOG", "PAGE", "PATH", nullptr};
    const char *value = FLAG_TABLE[flag].value;
    if (flag == FLAG_FORMAT || flag == FLAG_NODE) return OFFER_WORDS;
    for (const char *const *word = FOR_FILES; *word; word++)
        if (!strcmp(value, *word)) return OFFER_FILES;
    return strcmp(value, "DIR") ? OFFER_NOTHING : OFFER_FOLDERS;
}

static void print_words(const Command *command, Flag flag) {
    enum { HIGHEST_MAJOR = 999 };
    for (int major = 0; flag == FLAG_NODE && major <= HIGHEST_MAJOR; major++)
        if (profile_find(major)) printf("%d ", major);
    for (LsFormat format = 0; flag == FLAG_FORMAT && format < LS_FORMAT_COUNT; format++)
        if (takes_format(command, format)) printf("%s ", FORMAT_NAMES[format]);
}

/* For inside single quotes. A backslash goes before each character of `special`. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++)
        *text == '\'' ? fputs("'\\''", stdout) : printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
}

/* ---- bash ---- */

static void print_bash_command(const Command *command) {
    printf("  %s)\n    case $previous in\n", command == COMMANDS[0] ? "*" : command->name);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!takes_flag(command, flag) || !FLAG_TABLE[flag].value) continue;
        Offer offer = offer_after(flag);
        printf("    --%s) ", FLAG_TABLE[flag].name);
        if (offer == OFFER_WORDS) {
            fputs("_loopsim_add -W '", stdout);
            print_words(command, flag);
            fputs("'; ", stdout);
        } else if (offer != OFFER_NOTHING) {
            printf("_loopsim_add %s; ", offer == OFFER_FILES ? "-f" : "-d");
        }
        puts("return ;;");
    }
    fputs("    esac\n    flags='", stdout);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (takes_flag(command, flag)) printf("--%s ", FLAG_TABLE[flag].name);
    puts("' ;;");
}

void print_bash_completion(void) {
    puts("_loopsim_add() {\n"
         "  mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen \"$@\" -- \"$word\")\n}\n\n"
         "_loopsim() {\n  local word=$2 previous=$3 flags\n  COMPREPLY=()\n  case ${COMP_WORDS[1]} in");
    EACH_COMMAND (command)
        if (command != COMMANDS[0]) print_bash_command(command);
    print_bash_command(COMMANDS[0]);
    fputs("  esac\n  [ \"$COMP_CWORD\" != 1 ] || _loopsim_add -W '", stdout);
    EACH_COMMAND (command) printf("%s ", command->name);
    puts("--version'\n"
         "  if [[ $word == -* ]]; then _loopsim_add -W \"$flags\"; else _loopsim_add -f; fi\n}\n\n"
         "complete -o filenames -F _loopsim loopsim");
}

/* ---- zsh ---- */

static void print_zsh_arguments(const Command *command) {
    fputs("  _arguments -S", stdout);
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        const FlagRow *row = &FLAG_TABLE[flag];
        if (!takes_flag(command, flag)) continue;
        printf(" \\\n    '*--%s%s[", row->name, row->value ? "=" : "");
        print_quoted(row->help, "[]\\");
        putchar(']');
        if (row->value) {
            Offer offer = offer_after(flag);
            static const char *const ACTIONS[] = {" ", "(", "_files", "_files -/"};
            printf(":%s:%s", row->value, ACTIONS[offer]);
            if (offer == OFFER_WORDS) print_words(command, flag), putchar(')');
        }
        putchar('\'');
    }
    puts(command->operands ? " \\\n    '*:file:_files'" : "");
}

void print_zsh_completion(void) {
    puts("#compdef loopsim\n\nlocal -a commands=(");
    EACH_COMMAND (command) {
        printf("  '%s:", command->name);
        print_quoted(command->summary, "");
        puts("'");
    }
    puts(")\nlocal name\nif (( CURRENT == 2 )); then\n  _describe command commands\n"
         "elif (( ${commands[(I)${(b)words[2]}:*]} )); then\n"
         "  name=$words[2]\n  shift words\n  (( CURRENT-- ))\nfi\n\ncase $name in");
    EACH_COMMAND (command) {
        printf(command == COMMANDS[0] ? "%s | '')\n" : "%s)\n", command->name);
        print_zsh_arguments(command);
        puts("  ;;");
    }
    puts("esac");
}

/* ---- fish ---- */

static void print_fish_flag(const Command *command, Flag flag) {
    printf("complete -c loopsim -n 'test (__loopsim_command) = %s' -l %s", command->name,
           FLAG_TABLE[flag].name);
    if (FLAG_TABLE[flag].value) {
        static const char *const ACTIONS[] = {" -x", " -xa '", " -rF",
                                              " -xa '(__fish_complete_directories)'"};
        fputs(ACTIONS[offer_after(flag)], stdout);
        if (offer_after(flag) == OFFER_WORDS) print_words(command, flag), putchar('\'');
    }
    fputs(" -d '", stdout);
    print_quoted(FLAG_TABLE[flag].help, "\\");
    puts("'");
}

void print_fish_completion(void) {
    fputs("function __loopsim_command\n    set -l words (commandline -opc) ''\n    if contains -- $words[2]",
          stdout);
    EACH_COMMAND (command) printf(" %s", command->name);
    printf("\n        echo $words[2]\n    else\n        echo %s\n    end\nend\n", COMMANDS[0]->name);
    EACH_COMMAND (command) {
        printf("\ncomplete -c loopsim -n 'test (count (commandline -opc)) = 1' -a %s -d '", command->name);
        print_quoted(command->summary, "\\");
        puts("'");
        for (Flag flag = 0; flag < FLAG_COUNT; flag++)
            if (takes_flag(command, flag)) print_fish_flag(command, flag);
    }
}
