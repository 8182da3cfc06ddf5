/* Decides which real folders a program may read. */
#include <json.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "kernel/files/disk.h"
#include "program/program.h"

/* Where a program that may read nothing seems to be. */
#define IMAGINARY_FOLDER "/project"

typedef struct Sealing {
    Disk *disk;
    char *homes[2]; /* by the environment and by the user's account; either may be nullptr */
    uint64_t opened;
} Sealing;

static char *join(const char *folder, const char *name) {
    return new_text("%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name);
}

/* Drops the last name of an absolute path. False at the root. */
static bool go_up(char *path) {
    if (!path[1]) return false;
    char *slash = strrchr(path, '/');
    slash[slash == path] = '\0';
    return true;
}

static bool holds(const char *folder, const char *name) {
    char *path = join(folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

static void plant_link(Disk *disk, const char *path, const char *target) {
    DiskNode *link = disk_plant(disk, path);
    if (link->bytes || link->children.count || link->sight != SIGHT_PASSAGE) return;
    link->mode = MODE_LINK | 0777;
    link->size = strlen(target);
    link->bytes = new_copy(target, link->size);
}

/* If the last name of `path` is a link, it works as well as the folder's real name. */
static void open_folder(Sealing *sealing, const char *path) {
    char *real = realpath(path, nullptr);
    struct stat status;
    if (real && stat(real, &status) == 0 && S_ISDIR(status.st_mode)) {
        DiskNode *node = disk_plant(sealing->disk, real);
        if (node->sight != SIGHT_READABLE) node->identity = hash_word(0, ++sealing->opened);
        node->sight = SIGHT_READABLE;

        char *given = *path == '/' ? new_text("%s", path) : join(sealing->disk->working_folder, path);
        for (size_t end = strlen(given); end > 1 && given[end - 1] == '/';) given[--end] = '\0';
        if (lstat(given, &status) == 0 && S_ISLNK(status.st_mode)) {
            char *name = new_text("%s", strrchr(given, '/') + 1);
            go_up(given);
            char *parent = realpath(given, nullptr), *link = parent ? join(parent, name) : nullptr;
            if (link) plant_link(sealing->disk, link, real);
            free(link);
            free(parent);
            free(name);
        }
        free(given);
    }
    free(real);
}

/* A home, or what lies above one, holds far more than a project, whatever stray files are in it. */
static bool is_too_wide(const Sealing *sealing, const char *folder) {
    size_t size = strlen(folder);
    for (size_t i = 0; i < COUNT_OF(sealing->homes); i++) {
        const char *home = sealing->homes[i];
        if (home && strncmp(home, folder, size) == 0 && (!home[size] || home[size] == '/')) return true;
    }
    return strcmp(folder, "/") == 0;
}

static bool is_workspace(const char *folder) {
    char *path = join(folder, "package.json");
    struct stat status;
    json_object *package =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? json_object_from_file(path) : nullptr;
    bool lists_workspaces = json_object_object_get_ex(package, "workspaces", nullptr);
    json_object_put(package);
    free(path);
    return lists_workspaces || holds(folder, "pnpm-workspace.yaml");
}

/* The project, a workspace that it is part of, and each node_modules in which Node would look. */
static void open_project(Sealing *sealing) {
    char *folder = new_text("%s", sealing->disk->main_path);
    bool has_project = false;
    while (go_up(folder) && !is_too_wide(sealing, folder) && strcmp(folder, "/tmp") != 0) {
        if (has_project ? is_workspace(folder) : holds(folder, "package.json") || holds(folder, ".git")) {
            open_folder(sealing, folder);
            has_project = true;
        }
    }
    free(folder);
    folder = new_text("%s", sealing->disk->main_path);
    go_up(folder);
    if (!has_project && !is_too_wide(sealing, folder)) open_folder(sealing, folder);
    do {
        char *packages = join(folder, "node_modules");
        struct stat status;
        if (lstat(packages, &status) == 0 && S_ISDIR(status.st_mode)) open_folder(sealing, packages);
        free(packages);
    } while (go_up(folder));
    free(folder);
}

static void spread_sight(DiskNode *folder, bool has_real_files) {
    folder->is_complete = !has_real_files;
    if (!has_real_files) folder->sight = SIGHT_SCRATCH;
    VEC_EACH (child, &folder->children) {
        if (folder->sight == SIGHT_READABLE) (*child)->sight = SIGHT_READABLE;
        if (folder->sight == SIGHT_READABLE || (*child)->sight != SIGHT_READABLE)
            (*child)->identity = hash_bytes(folder->identity, (*child)->name, strlen((*child)->name));
        spread_sight(*child, has_real_files);
    }
}

/* These stay shut even when the root is readable: they show the real process and machine. */
static void plant_system_folders(Disk *disk) {
    static const struct {
        const char *path;
        Device device;
    } DEVICES[] = {{"/dev/null", DEVICE_NULL},
                   {"/dev/stdin", DEVICE_IN},
                   {STANDARD_OUTPUT, DEVICE_OUT},
                   {"/dev/stderr", DEVICE_ERR}};
    disk_plant(disk, "/proc")->sight = disk_plant(disk, "/sys")->sight = SIGHT_SEALED;
    DiskNode *devices = disk_plant(disk, "/dev");
    devices->sight = SIGHT_PASSAGE;
    devices->is_complete |= disk->root->is_complete;
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        DiskNode *node = disk_plant(disk, DEVICES[i].path);
        node->device = DEVICES[i].device;
        node->mode = (node->device == DEVICE_NULL ? MODE_DEVICE : MODE_PIPE) | 0666;
    }
}

/* The program can always read itself, even from standard input or in a folder that is sealed. */
static void plant_main(Disk *disk, const Source *source, bool is_real) {
    DiskNode *node = disk_plant(disk, disk->main_path);
    if (node->children.count) return;
    struct stat real;
    is_real = is_real && stat(disk->main_path, &real) == 0;
    node->mode = MODE_FILE | (is_real && real.st_mode & S_IXUSR ? 0755 : 0644);
    node->size = is_real ? (size_t)real.st_size : source->size;
    if (!is_real) node->bytes = new_copy(source->text, source->size);
}

/* nullptr unless the program came from a plain file. */
static char *find_main(const char *name) {
    char *path = realpath(name, nullptr);
    struct stat real;
    if (path && stat(path, &real) == 0 && S_ISREG(real.st_mode)) return path;
    free(path);
    return nullptr;
}

static const char *plain_name(const char *name) {
    const char *slash = strrchr(name, '/');
    if (slash) name = slash + 1;
    return strspn(name, ".-") == strlen(name) ? "[stdin]" : name;
}

static void open_real_folders(Disk *disk, const LsOptions *options) {
    const char *home = getenv("HOME");
    const struct passwd *account = getpwuid(getuid());
    Sealing sealing = {
        disk,
        {home ? realpath(home, nullptr) : nullptr, account ? realpath(account->pw_dir, nullptr) : nullptr},
        0};
    open_folder(&sealing, disk->working_folder);
    open_project(&sealing);
    for (size_t i = 0; i < options->readable_folders.count; i++)
        open_folder(&sealing, options->readable_folders.items[i]);
    for (size_t i = 0; i < COUNT_OF(sealing.homes); i++) free(sealing.homes[i]);
}

Disk *disk_new(const LsProgram *program) {
    bool has_real_files = !program->options.no_real_files;
    Disk *disk = new_zeroed(sizeof *disk);
    disk->root = new_zeroed(sizeof *disk->root);
    *disk->root =
        (DiskNode){.path = new_text("/"), .name = "", .mode = MODE_FOLDER | 0755, .sight = SIGHT_PASSAGE};

    disk->working_folder = has_real_files ? realpath(".", nullptr) : new_text(IMAGINARY_FOLDER);
    if (!disk->working_folder) system_failure("find the working folder");
    char *real_main = has_real_files ? find_main(program->source.name) : nullptr;
    disk->main_path = real_main ? real_main : join(disk->working_folder, plain_name(program->source.name));

    disk_plant(disk, "/tmp")->sight = SIGHT_SCRATCH;
    if (has_real_files) open_real_folders(disk, &program->options);
    plant_main(disk, &program->source, real_main != nullptr);
    spread_sight(disk->root, has_real_files);
    plant_system_folders(disk);
    return disk;
}
