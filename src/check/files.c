#include "check/files.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "base/text.h"
#include "check/stored.h"
#include "program/source.h"

static int is_wanted(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "node_modules") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* The program whose orders the path holds, or nullptr. The caller frees it. */
static char *program_of_orders(const char *path) {
    if (!ends_with(path, ORDERS_ENDING)) return nullptr;
    char *program = new_copy(path, strlen(path) - strlen(ORDERS_ENDING));
    if (ls_is_program_name(program)) return program;
    free(program);
    return nullptr;
}

/* Orders stand for their program, so that those of one that was renamed do not stop counting in silence. */
static void add_file(Paths *found, const char *path) {
    char *program = program_of_orders(path);
    for (size_t i = found->count; program && i--;)
        if (!strcmp(found->items[i], program)) {
            free(program);
            return;
        }
    VEC_PUSH(found, program ? program : new_text("%s", path));
}

static bool belongs_to_check(const char *path) {
    char *program = program_of_orders(path);
    bool belongs = program || ls_is_program_name(path);
    free(program);
    return belongs;
}

static bool add_folder(Paths *found, const char *folder, char **error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_wanted, by_bytes);
    if (count < 0) {
        *error = new_text("%s: cannot read it: %s\n", folder, strerror(errno));
        return false;
    }
    bool is_read = true;
    for (int i = 0; i < count; i++) {
        char *path = new_text("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", entries[i]->d_name);
        struct stat status;
        if (!lstat(path, &status) && S_ISDIR(status.st_mode))
            is_read = is_read && add_folder(found, path, error);
        else if (belongs_to_check(path))
            add_file(found, path);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    return is_read;
}

bool find_programs(Paths *found, LsStrings given, char **error) {
    for (size_t i = 0; i < given.count; i++) {
        const char *path = given.items[i];
        struct stat status;
        size_t before = found->count;
        if (stat(path, &status) || !S_ISDIR(status.st_mode)) {
            add_file(found, path);
            continue;
        }
        if (!add_folder(found, path, error)) return false;
        if (found->count > before) continue;
        *error = new_text("%s: there is no scenario or script in this folder\n", path);
        return false;
    }
    return true;
}

/* A pipe can be read only once, and that is for the check itself. */
static uint64_t hash_content(uint64_t hash, const char *path) {
    struct stat status;
    if (!strcmp(path, "-") || stat(path, &status) || !S_ISREG(status.st_mode)) return hash;
    Source source = {};
    char *error = nullptr;
    if (source_read(&source, path, &error)) hash = hash_word(hash, source_hash(&source));
    source_free(&source);
    free(error);
    return hash;
}

uint64_t hash_of_programs(const Paths *paths) {
    uint64_t hash = 0;
    VEC_EACH (path, paths) hash = hash_content(hash_bytes(hash, *path, strlen(*path)), *path);
    return hash;
}

void paths_free(Paths *paths) {
    VEC_EACH (path, paths) free(*path);
    free((void *)paths->items);
}
