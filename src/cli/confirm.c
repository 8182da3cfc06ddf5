#include "loopsim/confirm.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "loopsim/search.h"

enum { MOST_SHOWN_LINES = 40, SUMMARY_WIDTH = 70 };

typedef struct Session {
    const Arguments *arguments;
    const LsNode *node;
    const LsProgram *program;
    json_object *orders; /* NULL for text */
    size_t count, confirmed;
} Session;

/* ---- Text ---- */

static void print_lines(const char *title, LsText text) {
    printf("   %s%s\n", title, text.size ? ":" : ": no output");
    const char *at = text.bytes, *end = at + text.size;
    for (int lines = 0; at < end && lines < MOST_SHOWN_LINES; lines++) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        printf("   | %.*s\n", (int)((newline ? newline : end) - at), at);
        at = newline ? newline + 1 : end;
    }
    if (at < end) printf("   and %zu more bytes\n", (size_t)(end - at));
}

/* The lines, joined by commas, as far as they fit. */
static void print_summary(const LsOutcome *outcome) {
    LsText out = outcome->out;
    if (out.size && out.bytes[out.size - 1] == '\n') out.size--;
    size_t at = 0;
    for (int width = 0; at < out.size; at++) {
        unsigned char byte = (unsigned char)out.bytes[at];
        if ((byte & 0xc0) != 0x80 && ++width > SUMMARY_WIDTH) break;
        if (byte == '\n') putchar(',');
        putchar(byte < ' ' ? ' ' : byte);
    }
    printf("%s\n", at < out.size ? "..." : out.size ? "" : "(no output)");
    if (outcome->status == LS_EXITED && outcome->error) printf("   It fails with %s\n", outcome->error);
}

static void print_both_runs(const LsConfirmation *confirmation) {
    const LsRun *simulated = confirmation->simulated;
    char title[40];
    snprintf(title, sizeof title, "Simulated, exit %d", simulated->outcome.exit_code);
    print_lines(title, simulated->outcome.out);
    snprintf(title, sizeof title, "Real, exit %d", confirmation->exit_code);
    print_lines(title, confirmation->out);
    if (confirmation->err.size) print_lines("Real standard error", confirmation->err);
    if (confirmation->stray) printf("   Node first left the plan %s.\n", confirmation->stray);
}

static void print_order(const Session *session, const LsConfirmation *confirmation) {
    printf("\n%zu. %s  ", session->count, confirmation->is_confirmed ? "confirmed" : "not confirmed");
    print_summary(&confirmation->simulated->outcome);
    if (confirmation->reason) printf("   Why: %s.\n", confirmation->reason);
    if (confirmation->reason && confirmation->command) print_both_runs(confirmation);
    if (confirmation->command) printf("   %s\n", confirmation->command);
    fflush(stdout);
}

/* ---- JSON ---- */

static void add_string(json_object *object, const char *key, const char *string) {
    json_object_object_add(object, key, string ? json_object_new_string(string) : NULL);
}

static void add_text(json_object *object, const char *key, LsText text) {
    json_object_object_add(object, key, json_object_new_string_len(text.bytes, (int)text.size));
}

static json_object *real_run_json(const LsConfirmation *confirmation) {
    json_object *real = json_object_new_object();
    add_text(real, "stdout", confirmation->out);
    add_text(real, "stderr", confirmation->err);
    json_object_object_add(real, "exit", json_object_new_int(confirmation->exit_code));
    json_object_object_add(real, "tries", json_object_new_int(confirmation->tries));
    add_string(real, "stray", confirmation->stray);
    add_string(real, "command", confirmation->command);
    return real;
}

static json_object *order_json(const LsConfirmation *confirmation) {
    const LsOutcome *outcome = &confirmation->simulated->outcome;
    json_object *order = json_object_new_object();
    json_object_object_add(order, "confirmed", json_object_new_boolean(confirmation->is_confirmed));
    add_string(order, "reason", confirmation->reason);
    add_text(order, "stdout", outcome->out);
    json_object_object_add(order, "exit",
                           outcome->status == LS_EXITED ? json_object_new_int(outcome->exit_code) : NULL);
    add_string(order, "error", outcome->error);
    json_object_object_add(order, "lag_ms", json_object_new_int64(outcome->lag_ms));
    add_string(order, "replay", outcome->replay);
    json_object_object_add(order, "real", confirmation->command ? real_run_json(confirmation) : NULL);
    return order;
}

static void print_json(const Session *session) {
    json_object *whole = json_object_new_object();
    json_object_object_add(whole, "confirmed", json_object_new_boolean(session->confirmed == session->count));
    add_string(whole, "node", session->node->version);
    add_string(whole, "node_binary", session->node->path);
    json_object_object_add(whole, "orders", json_object_get(session->orders));
    puts(json_object_to_json_string_ext(whole, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(whole);
}

/* ---- The command ---- */

static bool confirm_one(Session *session, LsSchedule schedule, char **error) {
    int64_t time_ms = session->arguments->time_ms ? session->arguments->time_ms : LS_DEFAULT_CONFIRM_TIME_MS;
    LsConfirmation *confirmation = ls_confirm(session->program, schedule, session->node, time_ms, error);
    if (!confirmation) return false;
    session->count++;
    session->confirmed += confirmation->is_confirmed;
    if (session->orders)
        json_object_array_add(session->orders, order_json(confirmation));
    else
        print_order(session, confirmation);
    ls_confirmation_free(confirmation);
    return true;
}

static int confirm_program(Session *session) {
    const Arguments *arguments = session->arguments;
    fprintf(stderr, "Running %s for real, on Node %s (%s), in a temporary folder.\n",
            arguments->paths.items[0], session->node->version, session->node->path);
    char *error = NULL;
    if (!confirm_one(session, arguments->schedule, &error)) return bad_input(error);
    if (session->orders)
        print_json(session);
    else if (session->count > 1)
        printf("\n%zu of %zu orders confirmed\n", session->confirmed, session->count);
    return session->confirmed == session->count ? LS_HELD : LS_NO_VERDICT;
}

static int confirm(const Arguments *arguments) {
    char *error = NULL;
    const char *binary = arguments->values[FLAG_NODE_BINARY];
    LsNode *node = ls_find_node(binary ? binary : "node", &error);
    if (!node) return bad_input(error);
    LsOptions options = arguments->options;
    options.node = node->major;
    LsProgram *program = ls_load_file(arguments->paths.items[0], &options, &error);
    Session session = {
        arguments, node, program, arguments->values[FLAG_JSON] ? json_object_new_array() : NULL, 0, 0};
    int code = program ? confirm_program(&session) : bad_input(error);
    json_object_put(session.orders);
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
             FLAG_BIT(FLAG_NODE_BINARY) | FLAG_BIT(FLAG_TIME) | FLAG_BIT(FLAG_BUDGET) | FLAG_BIT(FLAG_JOBS) |
             FLAG_BIT(FLAG_JSON),
    .run = confirm,
};
