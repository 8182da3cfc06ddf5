/* Words on the command line that are wrong, and what was probably meant. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"

enum { MOST_COMMANDS = 32 };

/* Word processors and web pages turn two hyphens into one of these. */
static size_t size_of_long_dash(const char *word) {
    return !strncmp(word, "–", strlen("–")) || !strncmp(word, "—", strlen("—")) ? strlen("—") : 0;
}

static const char *nearest_flag(const Command *command, LsText name) {
    const char *known[FLAG_COUNT];
    size_t count = 0;
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if (command->flags & FLAG_BIT(flag)) known[count++] = FLAG_TABLE[flag].name;
    return ls_nearest_word(name, (LsStrings){known, count});
}

static const char *script_hint(const Command *command) {
    return command->flags & FLAG_BIT(FLAG_ENV) ? "; a script's own arguments go after --" : "";
}

void refuse_flag(const Command *command, Flag flag) {
    const char *name = FLAG_TABLE[flag].name;
    const char *meant = flag == FLAG_FORMAT && command->flags & FLAG_BIT(FLAG_JSON)
                            ? FLAG_TABLE[FLAG_JSON].name
                            : nearest_flag(command, (LsText){name, strlen(name)});
    if (!meant) usage_error(command, "%s does not take --%s%s", command->name, name, script_hint(command));
    usage_error(command, "%s does not take --%s; did you mean --%s?", command->name, name, meant);
}

void refuse_unknown_flag(const Command *command, const char *word) {
    const char *name = word + size_of_long_dash(word) + strspn(word, "-");
    const char *meant = nearest_flag(command, (LsText){name, strcspn(name, "=")});
    if (!meant) usage_error(command, "unknown flag %s%s", word, script_hint(command));
    usage_error(command, "unknown flag %s; did you mean --%s?", word, meant);
}

void refuse_unknown_command(const char *word) {
    const char *known[MOST_COMMANDS] = {"--help", "--version"};
    size_t count = 2;
    for (const Command *const *command = COMMANDS; *command && count < MOST_COMMANDS; command++)
        known[count++] = (*command)->name;
    const char *meant = ls_nearest_word((LsText){word, strlen(word)}, (LsStrings){known, count});
    if (!meant) usage_error(nullptr, "\"%s\" is neither a command nor a file", word);
    usage_error(nullptr, "\"%s\" is neither a command nor a file; did you mean %s?", word, meant);
}

static bool is_file_at(const char *path, const struct stat *file) {
    struct stat named;
    return path && !(strcmp(path, "-") ? stat(path, &named) : fstat(STDIN_FILENO, &named)) &&
           named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

const char *input_that_is(const Arguments *arguments, const struct stat *file) {
    if (!S_ISREG(file->st_mode)) return nullptr;
    for (size_t i = 0; i < arguments->paths.count; i++)
        if (is_file_at(arguments->paths.items[i], file)) return arguments->paths.items[i];
    if (is_file_at(arguments->values[FLAG_STDIN], file)) return arguments->values[FLAG_STDIN];
    return is_file_at(arguments->values[FLAG_OUTPUT], file) ? arguments->values[FLAG_OUTPUT] : nullptr;
}

static void check_path(const Command *command, const char *path) {
    struct stat status;
    if (!stat(path, &status)) {
        if (S_ISDIR(status.st_mode) && !command->takes_many_paths)
            usage_error(command, "%s is a folder, and %s takes one file; check takes folders", path,
                        command->name);
    } else if (size_of_long_dash(path)) {
        refuse_unknown_flag(command, path);
    } else if (find_command(path)) {
        usage_error(find_command(path), "the command comes first: loopsim %s ...", path);
    }
}

void check_paths(const Arguments *arguments) {
    const Command *command = arguments->command;
    LsStrings paths = arguments->paths;
    if (!command->operands && paths.count) usage_error(command, "%s takes no file", command->name);
    if (command->operands && !paths.count)
        usage_error(command, "%s needs %s%s", command->name, command->operands,
                    arguments->options.arguments.count ? " before the --" : "");
    for (size_t i = 0; i < paths.count; i++) check_path(command, paths.items[i]);
    if (paths.count > 1 && !command->takes_many_paths)
        usage_error(command, "%s takes one file, but \"%s\" is a second%s", command->name, paths.items[1],
                    script_hint(command));
    /* After `>` the shell has emptied the file already, and an empty program would pass. */
    struct stat output;
    const char *input = fstat(STDOUT_FILENO, &output) ? nullptr : input_that_is(arguments, &output);
    if (input) usage_error(command, "the output goes into %s, which is an input", input);
}
