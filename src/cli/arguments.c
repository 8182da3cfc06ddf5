/* Reads the flags, and prints --help. */
#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"

enum {
    FIRST_FLAG_CODE = 256,
    OPERAND = 1,
    MOST_SHARDS = 1000000,
    MOST_MEMORY_MIB = 1 << 16,
    MILLION = 1000000,
    LONGEST_REAL_TIME_MS = 2000000000
};

void print_help(const Command *command) {
    printf("Usage: loopsim %s ", command->name);
    if (command->operands) printf("%s ", command->operands);
    printf("[FLAGS]%s\n\n%s\n\nExample:\n  %s\n\nFlags:\n",
           command->flags & FLAG_BIT(FLAG_ENV) ? " [-- SCRIPT ARGUMENTS]" : "", command->description,
           command->example);
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        if (!(command->flags & FLAG_BIT(flag))) continue;
        const char *name = FLAG_TABLE[flag].name, *value = FLAG_TABLE[flag].value;
        printf("  --%s %-*s %s\n", name, 17 - (int)strlen(name), value ? value : "", FLAG_TABLE[flag].help);
    }
    exit(unless_output_fails(LS_HELD));
}

/* ---- Values ---- */

[[noreturn]] static void bad_value(const Arguments *arguments, Flag flag, const char *wanted) {
    usage_error(arguments->command, "--%s takes %s, not \"%s\"", FLAG_TABLE[flag].name, wanted,
                arguments->values[flag]);
}

/* Reads digits and moves past them. False if there are none, or they are out of range. */
static bool take_count(const char **text, uint64_t least, uint64_t most, uint64_t *count) {
    char *end;
    if (!isdigit((unsigned char)**text)) return false;
    *count = strtoull(*text, &end, 10);
    *text = end;
    return *count >= least && *count <= most;
}

static uint64_t count_of(const Arguments *arguments, Flag flag, uint64_t least, uint64_t most) {
    const char *text = arguments->values[flag];
    uint64_t count;
    if (take_count(&text, least, most, &count) && !*text) return count;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %llu to %llu", (unsigned long long)least,
             (unsigned long long)most);
    bad_value(arguments, flag, wanted);
}

static int64_t time_of(const Arguments *arguments, Flag flag, double bare_unit, int64_t most) {
    const char *text = arguments->values[flag];
    char *unit;
    double ms = strtod(text, &unit);
    unit += strspn(unit, " ");
    ms *= !*unit                                               ? bare_unit
          : !strcasecmp(unit, "ms")                            ? 1
          : !strcasecmp(unit, "s")                             ? 1000
          : !strcasecmp(unit, "m") || !strcasecmp(unit, "min") ? 60000
          : !strcasecmp(unit, "h")                             ? 3600000
                                                               : -1;
    if (isdigit((unsigned char)*text) && ms >= 0 && ms <= (double)most &&
        ms - (double)(int64_t)(ms + 1e-6) < 1e-6)
        return (int64_t)(ms + 1e-6);
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a time such as 5ms or 2s, in whole milliseconds up to %llds",
             (long long)most / 1000);
    bad_value(arguments, flag, wanted);
}

static void read_seeds(Arguments *arguments) {
    const char *text = arguments->values[FLAG_SEEDS];
    uint64_t first = 1, last = 0;
    bool good = take_count(&text, 0, LARGEST_SEED, &last);
    if (good && strncmp(text, "..", 2) == 0) {
        text += 2;
        first = last;
        good = take_count(&text, 0, LARGEST_SEED, &last);
    }
    if (!good || *text || last < first)
        bad_value(arguments, FLAG_SEEDS, "a count such as 1000, or a range such as 500..999");
    arguments->search.first_seed = first;
    arguments->search.seed_count = last - first + 1;
}

static void read_shard(Arguments *arguments) {
    const char *text = arguments->values[FLAG_SHARD];
    uint64_t shard, count;
    if (!take_count(&text, 1, MOST_SHARDS, &shard) || *text++ != '/' ||
        !take_count(&text, shard, MOST_SHARDS, &count) || *text)
        bad_value(arguments, FLAG_SHARD, "a part and the number of parts, from 1, such as 2/8");
    arguments->search.shard = (uint32_t)shard;
    arguments->search.shard_count = (uint32_t)count;
}

static void read_format(Arguments *arguments) {
    char wanted[80] = "one of text";
    for (LsFormat format = LS_FORMAT_TEXT; format < LS_FORMAT_COUNT; format++) {
        if (!takes_format(arguments->command, format)) continue;
        arguments->printer.format = format;
        if (!strcasecmp(arguments->values[FLAG_FORMAT], FORMAT_NAMES[format])) return;
        if (format)
            snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), ", %s", FORMAT_NAMES[format]);
    }
    bad_value(arguments, FLAG_FORMAT, wanted);
}

static bool add_version(Arguments *arguments, int major) {
    if (arguments->versions[0] == LS_UNSET || !arguments->command->takes_many_versions)
        arguments->version_count = 0;
    for (size_t i = 0; i < arguments->version_count; i++)
        if (arguments->versions[i] == major) return true;
    if (arguments->version_count == LS_MOST_VERSIONS) return false;
    arguments->versions[arguments->version_count++] = major;
    return true;
}

/* Where a command takes several, a second --node adds to the first. */
static void read_versions(Arguments *arguments) {
    const char *text = arguments->values[FLAG_NODE];
    if (strchr(text, ',') && !arguments->command->takes_many_versions)
        bad_value(arguments, FLAG_NODE, "a list only in explore and check, so give one version");
    do {
        uint64_t major;
        text += strspn(text, " ");
        text += *text == 'v';
        if (!take_count(&text, 0, 999, &major) || !add_version(arguments, (int)major)) break;
        if (!*text) return;
    } while (*text++ == ',');
    bad_value(arguments, FLAG_NODE, "a major version, one of " LS_NODE_VERSIONS);
}

static void append(LsStrings *strings, const char *string) {
    const char **items = realloc((void *)strings->items, (strings->count + 1) * sizeof *items);
    if (!items) fputs("loopsim: cannot get memory\n", stderr), exit(LS_NO_VERDICT);
    items[strings->count++] = string;
    strings->items = items;
}

/* A token that was pasted, or read from a file, may have blanks around it. */
static const char *trimmed(char *word) {
    for (size_t size = strlen(word); size && isspace((unsigned char)word[size - 1]);) word[--size] = '\0';
    return word + strspn(word, " \t\r\n");
}

static bool is_readable_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode) && !access(path, R_OK);
}

static void read_value(Arguments *arguments, Flag flag, char *value) {
    LsOptions *options = &arguments->options;
    char *error;
    switch (flag) {
    case FLAG_SEED:
        arguments->schedule.seeded = true;
        arguments->schedule.seed = count_of(arguments, flag, 0, LARGEST_SEED);
        break;
    case FLAG_REPLAY: arguments->schedule.replay = trimmed(value); break;
    case FLAG_SEEDS: read_seeds(arguments); break;
    case FLAG_TIME: arguments->time_ms = time_of(arguments, flag, 1000, LONGEST_REAL_TIME_MS); break;
    case FLAG_BUDGET: arguments->search.budget = count_of(arguments, flag, 1, MILLION) * MILLION; break;
    case FLAG_JOBS: arguments->search.jobs = (int)count_of(arguments, flag, 1, LS_MOST_JOBS); break;
    case FLAG_MEMORY: arguments->search.memory_mib = count_of(arguments, flag, 1, MOST_MEMORY_MIB); break;
    case FLAG_SHARD: read_shard(arguments); break;
    case FLAG_STOP: arguments->search.stops_on_failure = true; break;
    case FLAG_FORMAT: read_format(arguments); break;
    case FLAG_JSON: arguments->printer.format = LS_FORMAT_JSON; break;
    case FLAG_PORT: arguments->port = (uint16_t)count_of(arguments, flag, 0, UINT16_MAX); break;
    case FLAG_NODE: read_versions(arguments); break;
    case FLAG_MAX_LAG: options->max_lag_ms = time_of(arguments, flag, 1, LS_LONGEST_LAG_MS); break;
    case FLAG_JITTER: options->jitter_ms = time_of(arguments, flag, 1, LS_LONGEST_LAG_MS); break;
    case FLAG_MAX_CALLBACKS:
        options->max_callbacks = (int64_t)count_of(arguments, flag, 1, (uint64_t)1000 * MILLION);
        break;
    case FLAG_ENV:
        if (!strchr(value, '=') || *value == '=') bad_value(arguments, flag, "NAME=VALUE");
        append(&options->env, value);
        break;
    case FLAG_STDIN:
        free((char *)options->standard_input.bytes);
        if (!ls_read_file(value, &options->standard_input, &error)) exit(bad_input(error));
        options->standard_input_name = value;
        break;
    case FLAG_ALLOW_READ:
        if (!is_readable_folder(value)) bad_value(arguments, flag, "a folder that exists");
        append(&options->readable_folders, value);
        break;
    case FLAG_HELP: print_help(arguments->command);
    default: break;
    }
}

/* ---- The whole line ---- */

static bool is_stdin(const char *path) {
    return path && !strcmp(path, "-");
}

static void check_whole(const Arguments *arguments) {
    const Command *command = arguments->command;
    check_paths(arguments);
    if (arguments->schedule.seeded && arguments->schedule.replay)
        usage_error(command, "give --seed or --replay, not both");
    size_t readers = is_stdin(arguments->values[FLAG_STDIN]) + is_stdin(arguments->values[FLAG_OUTPUT]);
    for (size_t i = 0; i < arguments->paths.count; i++) readers += is_stdin(arguments->paths.items[i]);
    if (readers > 1) usage_error(command, "standard input can be read only once, so only one file may be -");
}

static bool is_flag_name(const char *word) {
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if (!strcmp(word, FLAG_TABLE[flag].name)) return true;
    return false;
}

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return is_screen(STDOUT_FILENO) && !(refusal && *refusal);
}

void arguments_read(Arguments *arguments, const Command *command, int count, char **words) {
    *arguments = (Arguments){.command = command,
                             .options = ls_default_options(),
                             .versions = {LS_UNSET},
                             .version_count = 1,
                             .printer = {stdout, LS_FORMAT_TEXT, wants_colour()}};
    struct option known[FLAG_COUNT + 1] = {};
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        known[flag] =
            (struct option){FLAG_TABLE[flag].name, FLAG_TABLE[flag].value ? required_argument : no_argument,
                            nullptr, FIRST_FLAG_CODE + flag};
    for (int code, at = 1; (code = getopt_long(count, words, "-:hj:o:", known, nullptr)) != -1; at = optind) {
        Flag flag = code == 'h'   ? FLAG_HELP
                    : code == 'j' ? FLAG_JOBS
                    : code == 'o' ? FLAG_OUT
                                  : (Flag)(code - FIRST_FLAG_CODE);
        if (code == ':') usage_error(command, "%s needs a value", words[at]);
        if (code == '?' && optopt >= FIRST_FLAG_CODE)
            usage_error(command, "--%s takes no value", FLAG_TABLE[optopt - FIRST_FLAG_CODE].name);
        /* Otherwise `-out page.html` would write a file named "ut". */
        if (code == '?' || (code != OPERAND && words[at][1] != '-' && is_flag_name(words[at] + 1)))
            refuse_unknown_flag(command, words[at]);
        if (code == OPERAND) {
            append(&arguments->paths, optarg);
            continue;
        }
        if (!(command->flags & FLAG_BIT(flag))) refuse_flag(command, flag);
        arguments->values[flag] = optarg ? optarg : "";
        read_value(arguments, flag, optarg ? optarg : (char[]){""});
    }
    arguments->options.arguments = (LsStrings){(const char *const *)words + optind, (size_t)(count - optind)};
    arguments->options.node = arguments->versions[0];
    check_whole(arguments);
}

void arguments_free(Arguments *arguments) {
    free((void *)arguments->paths.items);
    free((void *)arguments->options.env.items);
    free((void *)arguments->options.readable_folders.items);
    free((char *)arguments->options.standard_input.bytes);
}
