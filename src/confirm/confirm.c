#include "loopsim/confirm.h"

#include <ctype.h>
#include <unistd.h>

#include "base/text.h"
#include "confirm/compare.h"
#include "confirm/kit.h"
#include "program/program.h"
#include "search/token.h"

/* The kernel's TCP timers run in real time, so a busy machine can upset a run with sockets. */
enum { TRIES_WITH_SOCKETS = 3, OLDEST_STEERED_NODE = 18, REPORT_LIMIT = 4096 };

/* ---- Finding Node ---- */

static LsNode *node_from(const char *binary, const Child *asked, char **error) {
    LsText rest = asked->out, version, path;
    if (asked->exit_code || !text_next_line(&rest, &version) || !text_next_line(&rest, &path) ||
        !isdigit((unsigned char)*version.bytes) || *path.bytes != '/') {
        *error = new_text("%s does not answer as Node does\n", binary);
        return nullptr;
    }
    int major = (int)strtol(version.bytes, nullptr, 10);
    if (major < OLDEST_STEERED_NODE || !profile_find(major)) {
        *error = new_text("%s is Node %.*s, and confirm needs a simulated version from %d on\n"
                          "  hint: the simulated versions are " LS_NODE_VERSIONS
                          "; name a binary with --node-binary\n",
                          binary, (int)version.size, version.bytes, OLDEST_STEERED_NODE);
        return nullptr;
    }
    LsNode node = {new_copy(path.bytes, path.size), new_copy(version.bytes, version.size), major};
    return new_copy(&node, sizeof node);
}

LsNode *ls_find_node(const char *binary, char **error) {
    const char *words[] = {binary, "-p", "process.versions.node + '\\n' + process.execPath", nullptr};
    Child asked;
    int failure = child_run(&asked, words, LS_DEFAULT_CONFIRM_TIME_MS);
    if (failure)
        *error = new_text(
            "cannot run %s: %s\n  hint: confirm needs a real Node, on PATH or named with --node-binary\n",
            binary, strerror(failure));
    LsNode *node = failure ? nullptr : node_from(binary, &asked, error);
    child_free(&asked);
    return node;
}

void ls_node_free(LsNode *node) {
    if (!node) return;
    free((char *)node->path);
    free((char *)node->version);
    free(node);
}

/* ---- One try ---- */

/* The program ran in a copy of its folders. Its paths are shown as those of the originals. */
static void drop_root(LsText *text, const char *root) {
    char *to = (char *)text->bytes;
    const char *from = to, *end = from + text->size;
    for (const char *found; from < end; from = found + (found < end ? strlen(root) : 0)) {
        found = memmem(from, (size_t)(end - from), root, strlen(root));
        if (!found) found = end;
        memmove(to, from, (size_t)(found - from));
        to += found - from;
    }
    *to = '\0';
    text->size = (size_t)(to - text->bytes);
}

static void forget_try(LsConfirmation *confirmation) {
    free((char *)confirmation->reason);
    free((char *)confirmation->stray);
    free((char *)confirmation->out.bytes);
    free((char *)confirmation->err.bytes);
    confirmation->reason = confirmation->stray = nullptr;
}

/* False if there is no report: then the preload never ran. */
static bool read_report(LsConfirmation *confirmation, const Kit *kit) {
    LsText report;
    char *error;
    if (!read_whole_file(kit->report, REPORT_LIMIT, &report, &error)) return free(error), false;
    const char *newline = strchr(report.bytes, '\n');
    if (newline && newline[1]) confirmation->stray = new_text("%s", newline + 1);
    free((char *)report.bytes);
    return true;
}

/* True if another try could do better. */
static bool try_once(LsConfirmation *confirmation, const Kit *kit, int64_t time_ms) {
    Child real;
    forget_try(confirmation);
    if (child_run(&real, (const char *[]){"/bin/sh", kit->runner, nullptr}, time_ms))
        system_failure("start sh");
    drop_root(&real.out, kit->root);
    drop_root(&real.err, kit->root);
    confirmation->reason = read_report(confirmation, kit)
                               ? difference(confirmation->simulated, &real)
                               : new_text("Node did not load lagclock.so: it must be linked to the C library "
                                          "dynamically, and TMPDIR must allow programs to run");
    confirmation->is_confirmed = !confirmation->reason;
    confirmation->out = real.out;
    confirmation->err = real.err;
    confirmation->exit_code = real.exit_code;
    confirmation->tries++;
    return !confirmation->is_confirmed && !real.was_stopped;
}

/* ---- Confirming ---- */

static void add_to_reason(LsConfirmation *confirmation, char *more) {
    char *reason = (char *)confirmation->reason;
    confirmation->reason = new_text("%s; %s", reason, more);
    free(reason);
    free(more);
}

static void add_likely_causes(LsConfirmation *confirmation, const KitOrder *order) {
    const char *modelled = order->program->node->version;
    if (order->steering->uses_random_values)
        add_to_reason(confirmation, new_text("the program uses random values, which real Node draws afresh"));
    if (strcmp(modelled, order->node->version) != 0)
        add_to_reason(confirmation,
                      new_text("the model is of Node %s, not %s", modelled, order->node->version));
}

static bool run_for_real(LsConfirmation *confirmation, KitOrder order, int64_t time_ms, char **error) {
    Answers answers = {};
    if (!token_read(order.program, confirmation->simulated->outcome.replay, &answers, error)) return false;
    Steering steering = steering_for(order.program, &answers);
    free(answers.items);
    order.steering = &steering;
    Kit kit;
    bool is_made = kit_make(&kit, &order, error);
    if (is_made) {
        confirmation->command = new_text("%s", kit.command);
        int most_tries = steering.uses_sockets ? TRIES_WITH_SOCKETS : 1;
        while (try_once(confirmation, &kit, time_ms) && confirmation->tries < most_tries) {
        }
        if (!confirmation->is_confirmed) add_likely_causes(confirmation, &order);
    }
    kit_free(&kit);
    free(steering.steps);
    return is_made;
}

LsConfirmation *ls_confirm(const LsProgram *program, LsSchedule schedule, const LsNode *node, int64_t time_ms,
                           char **error) {
    if (program->node->major != node->major) {
        *error = new_text("the program was loaded for Node %d, but %s is Node %s\n", program->node->major,
                          node->path, node->version);
        return nullptr;
    }
    char *exported = nullptr;
    if (program->front == &SCENARIO_FRONT_END && !(exported = ls_export_script(program, error)))
        return nullptr;
    LsConfirmation *confirmation = new_zeroed(sizeof *confirmation);
    const LsRun *run = confirmation->simulated = ls_run(program, schedule, error);
    bool is_good = run != nullptr;
    if (run && run->outcome.status != LS_EXITED)
        confirmation->reason =
            new_text("it was not run, as the simulation has no verdict: %s", run->outcome.error);
    else if (run)
        is_good = run_for_real(confirmation,
                               (KitOrder){program, node, nullptr, exported, is_test_report(run->outcome.out)},
                               time_ms, error);
    free(exported);
    if (is_good) return confirmation;
    ls_confirmation_free(confirmation);
    return nullptr;
}

void ls_confirmation_free(LsConfirmation *confirmation) {
    if (!confirmation) return;
    forget_try(confirmation);
    free((char *)confirmation->command);
    ls_run_free(confirmation->simulated);
    free(confirmation);
}
