#include "loopsim/confirm.h"

#include "cli/cli.h"

static int confirm_program(const Arguments *arguments, const LsProgram *program, const LsNode *node) {
    LsReport *report = nullptr;
    if (!arguments->schedule.seeded && !arguments->schedule.replay)
        report = ls_explore(program, &arguments->search);
    if (has_worker_died(report)) return ls_report_free(report), LS_NO_VERDICT;
    fprintf(stderr, "Running %s for real, on Node %s (%s), in a temporary folder.\n",
            arguments->paths.items[0], node->version, node->path);
    int64_t time_ms = arguments->values[FLAG_TIME] ? arguments->time_ms : LS_DEFAULT_CONFIRM_TIME_MS;
    char *error = nullptr;
    LsVerdict verdict = ls_confirm_orders(
        &arguments->printer, program, &(LsConfirming){node, time_ms, arguments->schedule, report}, &error);
    ls_report_free(report);
    return verdict == LS_BAD_INPUT ? bad_input(error) : (int)verdict;
}

static int confirm(const Arguments *arguments) {
    char *error = nullptr;
    const char *binary = arguments->values[FLAG_NODE_BINARY];
    LsNode *node = ls_find_node(binary ? binary : "node", &error);
    if (!node) return bad_input(error);
    LsOptions options = arguments->options;
    options.node = node->major;
    LsProgram *program = ls_load_file(arguments->paths.items[0], &options, &error);
    int code = program ? confirm_program(arguments, program, node) : bad_input(error);
    ls_program_free(program);
    ls_node_free(node);
    return code;
}

const Command CONFIRM_COMMAND = {
    .name = "confirm",
    .operands = "FILE",
    .summary = "run the program for real, and steer your Node into each order",
    .description =
        "Runs the program FOR REAL on your Node, in a temporary copy of its files, and steers it into a\n"
        "schedule with nothing but stalls and late I/O. Without a seed or a token, it takes every order.\n"
        "The model follows the binary's version. Exit 0 means confirmed, and 3 not confirmed.",
    .example = "loopsim confirm scenarios/interview.js",
    .flags = (PROGRAM_FLAGS & ~FLAG_BIT(FLAG_NODE)) | FLAG_BIT(FLAG_SEED) | FLAG_BIT(FLAG_REPLAY) |
             FLAG_BIT(FLAG_NODE_BINARY) | FLAG_BIT(FLAG_TIME) | FLAG_BIT(FLAG_BUDGET) |
             FLAG_BIT(FLAG_MEMORY) | FLAG_BIT(FLAG_JOBS) | FLAG_BIT(FLAG_JSON),
    .run = confirm,
};
