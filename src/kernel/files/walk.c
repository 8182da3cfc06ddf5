#include "kernel/files/walk.h"

#include <string.h>

typedef struct Walk {
    Files *files;
    Witness *witness;
    unsigned links_followed;
} Walk;

static Found step(Walk *state, Inode *folder, LsText name) {
    Found found = {.folder = folder, .name = name};
    if (state->witness) state->witness->looked_up(state->witness, folder, name);
    state->files->sim->work += 2;
    if (!inode_allows(folder, MAY_RUN)) {
        found.error = FS_EACCES;
    } else if (name.size > LONGEST_NAME) {
        found.error = FS_ENAMETOOLONG;
    } else if (name.size <= 2 && name.bytes[0] == '.' && name.bytes[name.size - 1] == '.') {
        found.is_dots = true;
        found.inode = name.size == 1 ? folder : folder->parent;
    } else {
        bool is_sealed;
        found.inode = folder_find(state->files, folder, name, &is_sealed);
        if (is_sealed) found.seal = folder->real->sight == SIGHT_SCRATCH ? SEAL_HIDDEN : SEAL_SHUT;
    }
    return found;
}

static Found walk_from(Walk *state, Inode *folder, const char *path, Follow follow) {
    if (*path == '/') folder = state->files->root;
    path += strspn(path, "/");
    if (!*path) return (Found){.folder = folder, .inode = folder, .is_dots = true};
    for (;;) {
        LsText name = {path, strcspn(path, "/")};
        bool has_slash = path[name.size] == '/';
        path += name.size + strspn(path + name.size, "/");
        Found found = step(state, folder, name);

        bool follows = *path || follow == FOLLOW || (follow == FOLLOW_IF_SLASH && has_slash);
        if (follows && found.inode && inode_is(found.inode, MODE_LINK)) {
            if (++state->links_followed > MOST_LINKS_FOLLOWED) return (Found){.error = FS_ELOOP};
            found = walk_from(state, folder, found.inode->content.bytes, FOLLOW);
        }
        found.ends_in_slash |= has_slash;
        if (found.error || !*path) return found;
        if (!found.inode || !inode_is(found.inode, MODE_FOLDER)) {
            found.error = found.inode ? FS_ENOTDIR : FS_ENOENT;
            found.inode = nullptr;
            return found;
        }
        folder = found.inode;
    }
}

Found walk(Files *files, const char *path, Follow follow, Witness *witness) {
    if (!*path) return (Found){.error = FS_ENOENT};
    if (strlen(path) > LONGEST_PATH) return (Found){.error = FS_ENAMETOOLONG};
    return walk_from(&(Walk){files, witness, 0}, files->working_folder, path, follow);
}
