#include "confirm/kit.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "kernel/files/disk.h"
#include "program/program.h"
#include "report/shell.h"

#define EXPORTED_FOLDER "/work"

/* A larger file that the run only looked at gets its size, and no content. */
enum { LARGEST_UNREAD_FILE = 1 << 20, DAY_S = 24 * 60 * 60 };

static const uint8_t preload[] = {
#embed "confirm/lagclock.so"
};
static const uint8_t clocks[] = {
#embed "confirm/clocks.cjs"
};
static const uint8_t paths[] = {
#embed "confirm/paths.cjs"
};

#define EMBEDDED(name) ((LsText){(const char *)(name), sizeof(name)})

static const char *script_path(const KitOrder *order) {
    if (!order->exported) return order->program->disk->main_path;
    return ls_export_is_module(order->program) ? EXPORTED_FOLDER "/scenario.mjs"
                                               : EXPORTED_FOLDER "/scenario.cjs";
}

/* ---- Files ---- */

static void write_new(const char *folder, const char *name, LsText text, size_t size, mode_t mode) {
    char *path = new_text("%s%s", folder, name);
    FILE *file = fopen(path, "wbx");
    if (!file || (text.size && fwrite(text.bytes, text.size, 1, file) != 1) || fflush(file) ||
        ftruncate(fileno(file), (off_t)size) || fchmod(fileno(file), mode) || fclose(file))
        system_failure("write a file for the real run");
    free(path);
}

static void write_text(const char *folder, const char *name, LsText text) {
    write_new(folder, name, text, text.size, 0644);
}

static void make_folder(const char *folder, const char *name) {
    char *path = new_text("%s%s", folder, name);
    if (mkdir(path, 0755) && errno != EEXIST) system_failure("make a folder for the real run");
    free(path);
}

/* A link to an absolute path is made to lead to the copy. */
static char *link_target(const DiskNode *link) {
    Builder builder;
    FILE *text = builder_open(&builder);
    for (const char *slash = link->path; *link->bytes == '/' && (slash = strchr(slash + 1, '/'));)
        fputs("../", text);
    fprintf(text, "%s%s", *link->bytes == '/' ? "." : "", link->bytes);
    return builder_close(&builder);
}

static void make_link(const char *path, char *target) {
    if (symlink(target, path)) system_failure("make a link for the real run");
    free(target);
}

/* Packages are used where they lie, since Node may read files of theirs that the simulator has no use for. */
static void copy_node(const char *files, DiskNode *node) {
    uint32_t kind = node->mode & MODE_KIND;
    if (!node->mode || node->device || node->sight == SIGHT_SEALED) return;
    char *path = new_text("%s%s", files, node->path);
    if (strcmp(node->name, "node_modules") == 0) {
        make_link(path, new_text("%s", node->path));
    } else if (kind == MODE_LINK) {
        make_link(path, link_target(node));
    } else if (kind == MODE_FOLDER) {
        make_folder(path, "");
        VEC_EACH (child, &node->children) copy_node(files, *child);
    } else {
        if (node->size <= LARGEST_UNREAD_FILE) disk_load(node);
        write_new(path, "", (LsText){node->bytes, node->bytes ? node->size : 0}, node->size,
                  node->mode & 0777);
    }
    const struct timespec time = {.tv_sec = WALL_CLOCK_EPOCH_MS / 1000 - DAY_S};
    utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW);
    free(path);
}

static void copy_files(const Kit *kit, const KitOrder *order) {
    char *files = new_text("%s/files", kit->folder);
    make_folder(files, "");
    if (order->exported) {
        make_folder(files, EXPORTED_FOLDER);
        write_text(files, script_path(order), text_of(order->exported));
    } else {
        copy_node(files, order->program->disk->root);
    }
    make_folder(files, "/tmp");
    free(files);
}

/* ---- run.sh ---- */

static void print_line(FILE *to, const char *before, const char *word, const char *after) {
    fputs(before, to);
    print_sh_word(to, word);
    fputs(after, to);
}

static void print_environment(FILE *to, const LsProgram *program) {
    fputs("exec env -i TMPDIR=\"$root/tmp\" UV_USE_IO_URING=0 \\\n", to);
    if (program->pool_threads != DEFAULT_POOL_THREADS)
        fprintf(to, "  UV_THREADPOOL_SIZE=%d \\\n", (int)program->pool_threads);
    for (size_t i = 0; i < program->options.env.count; i++)
        print_line(to, "  ", program->options.env.items[i], " \\\n");
    fputs("  LD_PRELOAD=\"$kit/lagclock.so\" LAG_STEPS=\"$kit/steps\" LAG_REPORT=\"$kit/report\" \\\n"
          "  LAG_SCRIPT=\"$(realpath \"$script\")\" \\\n",
          to);
}

static char *runner_text(const KitOrder *order) {
    const LsProgram *program = order->program;
    Builder builder;
    FILE *to = builder_open(&builder);
    fputs(
        "#!/bin/sh\n"
        "# Runs the program on real Node, in a fresh copy of files/. lagclock.so makes the machine slow at the\n"
        "# places that `steps` lists.\n"
        "set -eu\n"
        "kit=$(cd \"$(dirname \"$0\")\" && pwd -P)\n"
        "root=$kit/root\n",
        to);
    print_line(to, "node=", order->node->path, "\n");
    print_line(to, "script=$root", script_path(order), "\n");
    fputs("[ ! -e \"$root\" ] || { chmod -R u+rwx \"$root\" && rm -r \"$root\"; }\n"
          "cp -a \"$kit/files\" \"$root\"\n",
          to);
    print_line(to, "cd \"$root\"", order->exported ? EXPORTED_FOLDER : program->disk->working_folder, "\n");
    fputs("umask 022\n", to);
    print_environment(to, program);
    fprintf(to, "  \"$node\"%s%s%s \"$script\"",
            order->steering->times_reads ? " --require \"$kit/clocks.cjs\"" : "",
            order->steering->walks_paths ? " --require \"$kit/paths.cjs\"" : "",
            order->is_test_suite && order->node->major < 24 ? " --test-reporter=spec" : "");
    for (size_t i = 0; i < program->options.arguments.count; i++)
        print_line(to, " ", program->options.arguments.items[i], "");
    fputs(" < \"$kit/stdin\"\n", to);
    return builder_close(&builder);
}

/* ---- The folder ---- */

static bool make_kit_folder(Kit *kit, char **error) {
    const char *variable = getenv("TMPDIR"), *parent = variable && *variable ? variable : "/tmp";
    char *real_parent = realpath(parent, nullptr);
    kit->folder = new_text("%s/loopsim-XXXXXX", real_parent ? real_parent : parent);
    free(real_parent);
    const char *trouble = strpbrk(kit->folder, " :") ? "LD_PRELOAD cannot name a path with a space or a colon"
                          : !mkdtemp(kit->folder)    ? strerror(errno)
                                                     : nullptr;
    if (trouble)
        *error =
            new_text("cannot make a folder in %s: %s\n  hint: set TMPDIR to another one\n", parent, trouble);
    return !trouble;
}

bool kit_make(Kit *kit, const KitOrder *order, char **error) {
    *kit = (Kit){};
    if (!make_kit_folder(kit, error)) return false;
    kit->runner = new_text("%s/run.sh", kit->folder);
    kit->root = new_text("%s/root", kit->folder);
    kit->report = new_text("%s/report", kit->folder);
    Builder command;
    print_line(builder_open(&command), "sh ", kit->runner, "");
    kit->command = builder_close(&command);

    char *runner = runner_text(order);
    write_text(kit->runner, "", text_of(runner));
    free(runner);
    write_text(kit->folder, "/steps", text_of(order->steering->steps));
    write_text(kit->folder, "/stdin", order->program->options.standard_input);
    write_text(kit->folder, "/lagclock.so", EMBEDDED(preload));
    if (order->steering->times_reads) write_text(kit->folder, "/clocks.cjs", EMBEDDED(clocks));
    if (order->steering->walks_paths) write_text(kit->folder, "/paths.cjs", EMBEDDED(paths));
    copy_files(kit, order);
    return true;
}

void kit_free(Kit *kit) {
    free(kit->folder);
    free(kit->runner);
    free(kit->command);
    free(kit->root);
    free(kit->report);
}
