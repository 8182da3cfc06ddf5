/* The system calls that make, move and remove names. Errors are checked in Linux's order. */
#include <string.h>

#include "kernel/files/request.h"

FsError may_create(const Found *found) {
    if (found->error) return found->error;
    if (found->inode) return FS_EEXIST;
    if (!found->folder->links) return FS_ENOENT;
    return inode_allows(found->folder, MAY_WRITE) ? FS_OK : FS_EACCES;
}

static FsError may_create_file(const Found *found) {
    return !found->error && !found->inode && found->ends_in_slash ? FS_ENOENT : may_create(found);
}

static FsError may_remove(Files *files, const Found *found, bool as_folder) {
    Inode *inode = found->inode;
    if (!inode_allows(found->folder, MAY_WRITE)) return FS_EACCES;
    if (inode_is(inode, MODE_FOLDER) != as_folder) return as_folder ? FS_ENOTDIR : FS_EISDIR;
    if (!as_folder) return FS_OK;
    FsError error = folder_list(files, inode);
    for (uint32_t i = 0; i < inode->entry_count; i++)
        if (inode->entries[i].inode) return FS_ENOTEMPTY;
    return error;
}

static FsError make_folder(Files *files, Found found, uint32_t mode) {
    FsError error = may_create(&found);
    if (!error) folder_create(files, found.folder, found.name, MODE_FOLDER | (mode & 01777 & ~files->umask));
    return error;
}

static FsError remove_name(Files *files, Found found, bool as_folder) {
    if (found.error) return found.error;
    if (found.is_dots && !as_folder) return FS_EISDIR;
    if (found.is_dots) return found.name.size == 2 ? FS_ENOTEMPTY : found.name.size ? FS_EINVAL : FS_EBUSY;
    if (!found.inode) return FS_ENOENT;
    if (found.ends_in_slash && !inode_is(found.inode, MODE_FOLDER)) return FS_ENOTDIR;
    FsError error = may_remove(files, &found, as_folder);
    if (!error) folder_set(files, found.folder, found.name, nullptr);
    return error;
}

static bool lies_within(const Inode *folder, const Inode *outer) {
    while (folder != outer && folder != folder->parent) folder = folder->parent;
    return folder == outer;
}

static FsError move(Files *files, Found from, Found to) {
    if (from.error || to.error) return from.error ? from.error : to.error;
    if (from.is_dots || to.is_dots) return FS_EBUSY;
    if (!from.inode) return FS_ENOENT;
    bool is_folder = inode_is(from.inode, MODE_FOLDER);
    if (!is_folder && (from.ends_in_slash || to.ends_in_slash)) return FS_ENOTDIR;
    if (lies_within(to.folder, from.inode)) return FS_EINVAL;
    if (to.inode && lies_within(from.folder, to.inode)) return FS_ENOTEMPTY;
    if (from.inode == to.inode) return FS_OK;
    if (!inode_allows(from.folder, MAY_WRITE)) return FS_EACCES;
    FsError error = to.inode ? may_remove(files, &to, is_folder) : may_create(&to);
    /* A folder that gets a new parent has its `..` rewritten. */
    bool is_locked = is_folder && from.folder != to.folder && !inode_allows(from.inode, MAY_WRITE);
    if (is_locked && (!error || error == FS_ENOTEMPTY)) return FS_EACCES;
    if (error) return error;
    folder_set(files, to.folder, to.name, from.inode);
    folder_set(files, from.folder, from.name, nullptr);
    return FS_OK;
}

static FsError make_hard_link(Files *files, Found from, Found to) {
    if (!from.inode) return from.error ? from.error : FS_ENOENT;
    bool is_folder = inode_is(from.inode, MODE_FOLDER);
    if (!is_folder && from.ends_in_slash) return FS_ENOTDIR;
    FsError error = may_create_file(&to);
    if (error) return error;
    if (is_folder) return FS_EPERM;
    folder_set(files, to.folder, to.name, from.inode);
    return FS_OK;
}

static FsError make_symbolic_link(Files *files, const char *text, Found to) {
    size_t size = strlen(text);
    FsError error = !size ? FS_ENOENT : size > LONGEST_PATH ? FS_ENAMETOOLONG : may_create_file(&to);
    if (!error)
        inode_write(files, folder_create(files, to.folder, to.name, MODE_LINK | 0777), 0,
                    (LsText){text, size});
    return error;
}

FsError name_call(Files *files, FsRequest *request) {
    if (request->step == FS_SYMLINK)
        return make_symbolic_link(files, request->path, step_walk(files, request, true));
    Found found = step_walk(files, request, false);
    switch (request->step) {
    case FS_RMDIR: return remove_name(files, found, true);
    case FS_UNLINK: return remove_name(files, found, false);
    case FS_RENAME: return move(files, found, step_walk(files, request, true));
    case FS_LINK: return make_hard_link(files, found, step_walk(files, request, true));
    default: return make_folder(files, found, request->mode);
    }
}
