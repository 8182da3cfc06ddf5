/* The system calls that open a file or act on one that exists. */
#include <string.h>

#include "kernel/files/request.h"
#include "program/program.h"

/* Node itself holds the numbers between the standard streams and this one. */
enum { FIRST_DESCRIPTOR = 17, MOST_DESCRIPTORS = 1 << 16, FOLDER_SIZE = 4096 };

/* ---- Open files ---- */

static uint64_t descriptor_hash(const Files *files, int32_t fd) {
    if (fd < 0 || (uint32_t)fd >= files->descriptor_count || !files->descriptors[fd].file.inode) return 0;
    const OpenFile *file = &files->descriptors[fd].file;
    return hash_word(file->inode->identity + (uint64_t)fd, file->position);
}

OpenFile *step_file(Files *files, FsRequest *request) {
    if (request->own.inode) return &request->own;
    if (request->fd < 0 || (uint32_t)request->fd >= files->descriptor_count) return nullptr;
    OpenFile *file = &files->descriptors[request->fd].file;
    return file->inode ? file : nullptr;
}

static void close_file(Files *files, OpenFile *file) {
    file->inode->openings--;
    inode_release(files, file->inode);
    *file = (OpenFile){};
}

FsError descriptor_give(Files *files, FsRequest *request) {
    uint32_t fd = FIRST_DESCRIPTOR, count = files->descriptor_count;
    while (fd < count && files->descriptors[fd].is_taken) fd++;
    files->sim->work += fd / 16;
    if (fd == MOST_DESCRIPTORS) {
        close_file(files, &request->own);
        return FS_EMFILE;
    }
    if (fd >= count) {
        files->descriptor_count = fd + fd / 4;
        files->descriptors =
            sim_resize(files->sim, files->descriptors, files->descriptor_count * sizeof(Descriptor));
        memset(files->descriptors + count, 0, (files->descriptor_count - count) * sizeof(Descriptor));
    }
    files->descriptors[fd] = (Descriptor){request->own, true};
    files->sum += descriptor_hash(files, (int32_t)fd);
    request->own = (OpenFile){};
    request->count = fd;
    return FS_OK;
}

void descriptor_free(Files *files, int32_t fd) {
    files->descriptors[fd].is_taken = false;
}

static bool may_read(uint32_t flags) {
    return (flags & OPEN_ACCESS) != OPEN_WRITE_ONLY;
}

static bool may_write(uint32_t flags) {
    return (flags & OPEN_ACCESS) != OPEN_READ_ONLY;
}

static FsError must_exist(const Found *found) {
    if (found->error) return found->error;
    if (!found->inode) return FS_ENOENT;
    return found->ends_in_slash && !inode_is(found->inode, MODE_FOLDER) ? FS_ENOTDIR : FS_OK;
}

static FsError may_open(const Found *found, uint32_t flags) {
    FsError error = must_exist(found);
    if (error) return error;
    const Inode *inode = found->inode;
    bool writes = may_write(flags) || flags & OPEN_TRUNCATE;
    if (flags & OPEN_CREATE && flags & OPEN_EXCLUSIVE) return FS_EEXIST;
    if (inode_is(inode, MODE_FOLDER) && (writes || flags & OPEN_CREATE)) return FS_EISDIR;
    if (!inode_is(inode, MODE_FOLDER) && flags & OPEN_FOLDER) return FS_ENOTDIR;
    if (inode_is(inode, MODE_LINK)) return FS_ELOOP;
    return inode_allows(inode, (may_read(flags) ? MAY_READ : 0) | (writes ? MAY_WRITE : 0)) ? FS_OK
                                                                                            : FS_EACCES;
}

static FsError open_file(Files *files, Found found, uint32_t flags, uint32_t mode, OpenFile *file) {
    if (found.error) return found.error;
    if (flags & OPEN_CREATE && found.ends_in_slash && !found.is_dots) return FS_EISDIR;
    Inode *inode = found.inode;
    FsError error = !inode && flags & OPEN_CREATE ? may_create(&found) : may_open(&found, flags);
    if (error) return error;
    if (!inode)
        inode = folder_create(files, found.folder, found.name,
                              MODE_FILE | (mode & MODE_PERMISSIONS & ~files->umask));
    else if (inode->device == DEVICE_REAL)
        sim_refuse(files->sim, "opening the device, socket or pipe %s", inode->real->path);
    else if (flags & OPEN_TRUNCATE && inode_is(inode, MODE_FILE))
        inode_resize(files, inode, 0);
    else if ((error = inode_load(files, inode)))
        return error;
    inode->openings++;
    *file = (OpenFile){.inode = inode, .flags = flags};
    return FS_OK;
}

/* Standard input has one position, however often it is opened. */
static FsError read_device(Files *files, FsRequest *request, const Inode *device) {
    if (device->device != DEVICE_IN) return FS_OK;
    if (request->position != AT_POSITION) return FS_ESPIPE;
    LsText input = files->sim->program->options.standard_input;
    request->count = LESSER(request->length, (int64_t)(input.size - files->input_read));
    if (request->count)
        bytes_append(files->sim, &request->data, input.bytes + files->input_read, (size_t)request->count);
    files->input_read += (size_t)request->count;
    files->sum += (uint64_t)request->count;
    return FS_OK;
}

static FsError read_file(Files *files, FsRequest *request, OpenFile *file) {
    const Inode *inode = file->inode;
    request->count = 0;
    if (!may_read(file->flags)) return FS_EBADF;
    if (inode_is(inode, MODE_FOLDER)) return FS_EISDIR;
    if (inode->device) return read_device(files, request, inode);
    uint64_t from = request->position == AT_POSITION ? file->position : (uint64_t)request->position;
    if (from >= inode->content.size) return FS_OK;
    size_t size = LESSER((size_t)request->length, inode->content.size - from);
    bytes_append(files->sim, &request->data, inode->content.bytes + from, size);
    if (request->position == AT_POSITION) file->position += size;
    request->count = (int64_t)size;
    return FS_OK;
}

static FsError write_file(Files *files, OpenFile *file, int64_t position, LsText bytes) {
    Inode *inode = file->inode;
    if (!may_write(file->flags)) return FS_EBADF;
    if (inode->device == DEVICE_OUT || inode->device == DEVICE_ERR) {
        if (position != AT_POSITION) return FS_ESPIPE;
        if (bytes.size)
            output_write(files->sim, inode->device == DEVICE_OUT ? STREAM_OUT : STREAM_ERR, bytes.bytes,
                         bytes.size);
    }
    if (inode->device || !bytes.size) return FS_OK;
    /* Linux appends even when it is given a position. */
    uint64_t at = file->flags & OPEN_APPEND ? inode->content.size
                  : position == AT_POSITION ? file->position
                                            : (uint64_t)position;
    inode_write(files, inode, at, bytes);
    if (position == AT_POSITION) file->position = at + bytes.size;
    return FS_OK;
}

/* ---- Inodes ---- */

static FsError describe(const Inode *inode, FileStatus *status) {
    bool is_folder = inode_is(inode, MODE_FOLDER);
    *status = (FileStatus){.number = inode->identity >> 17,
                           .size = is_folder ? FOLDER_SIZE : inode->content.size,
                           .mode = inode->mode,
                           .links = is_folder ? inode->links * 2 : inode->links,
                           .times = inode->times};
    return FS_OK;
}

static FsError set_mode(Files *files, Inode *inode, uint32_t mode) {
    inode_begin_change(files, inode);
    inode->mode = (inode->mode & MODE_KIND) | (mode & MODE_PERMISSIONS);
    inode_end_change(files, inode, 1 << TIME_CHANGED);
    return FS_OK;
}

static bool keeps_owner(int64_t id) {
    return id == -1 || id == UINT32_MAX || id == SCRIPT_USER;
}

static FsError set_owner(Files *files, const FsRequest *request, Inode *inode) {
    if (!keeps_owner(request->position) || !keeps_owner(request->length)) return FS_EPERM;
    return set_mode(files, inode, inode->mode);
}

static FsError set_times(Files *files, const FsRequest *request, Inode *inode) {
    inode_begin_change(files, inode);
    inode->times.ms[TIME_ACCESSED] = request->accessed;
    inode->times.ms[TIME_MODIFIED] = request->modified;
    inode->times.from_clock &= ~(1U << TIME_ACCESSED | 1U << TIME_MODIFIED);
    inode_end_change(files, inode, 1 << TIME_CHANGED);
    return FS_OK;
}

static FsError list(Files *files, Inode *folder, Bytes *names) {
    FsError error = folder_list(files, folder);
    for (uint32_t i = 0; !error && i < folder->entry_count; i++) {
        const Entry *entry = &folder->entries[i];
        files->sim->work++;
        if (!entry->inode) continue;
        bytes_append(files->sim, names, &(char){(char)(entry->inode->mode >> 12)}, 1);
        bytes_append(files->sim, names, entry->name, strlen(entry->name) + 1);
    }
    return error;
}

static FsError real_path(Files *files, const Found *found, Bytes *path) {
    bool is_folder = inode_is(found->inode, MODE_FOLDER);
    folder_path(files, is_folder ? found->inode : found->folder, path);
    if (!is_folder || !path->size) bytes_append(files->sim, path, "/", 1);
    if (!is_folder) bytes_append(files->sim, path, found->name.bytes, found->name.size);
    return FS_OK;
}

static FsError change_folder(Files *files, const Found *found) {
    if (!inode_is(found->inode, MODE_FOLDER)) return FS_ENOTDIR;
    if (!inode_allows(found->inode, MAY_RUN)) return FS_EACCES;
    Bytes path = {};
    real_path(files, found, &path);
    sim_free(files->sim, files->working_path);
    files->working_path = path.bytes;
    files->sum += found->inode->identity - files->working_folder->identity;
    files->working_folder = found->inode;
    return FS_OK;
}

/* The loader's whole read: it gets a view of the content, not a copy. */
static FsError peek(Files *files, FsRequest *request, Inode *inode) {
    if (!inode_is(inode, MODE_FILE)) return FS_EISDIR;
    FsError error = inode_allows(inode, MAY_READ) ? inode_load(files, inode) : FS_EACCES;
    if (error) return error;
    request->data =
        (Bytes){.bytes = inode->content.size ? inode->content.bytes : "", .size = inode->content.size};
    /* What is still the disk's is known by its identity. */
    request->count =
        (int64_t)(inode->content.capacity ? hash_bytes(0, request->data.bytes, request->data.size)
                                          : inode->identity);
    return FS_OK;
}

/* ---- Copying, in two steps: between them the copy is empty ---- */

static FsError begin_copy(Files *files, FsRequest *request) {
    FsError error = open_file(files, step_walk(files, request, false), OPEN_READ_ONLY, 0, &request->own);
    if (error) return error;
    const Inode *source = request->own.inode;
    uint32_t flags = OPEN_WRITE_ONLY | OPEN_CREATE | (request->flags & COPY_EXCLUSIVE ? OPEN_EXCLUSIVE : 0);
    Found found = step_walk(files, request, true);
    if (found.inode != source) flags |= OPEN_TRUNCATE;
    error = open_file(files, found, flags, source->mode, &request->copy);
    if (error) {
        close_file(files, &request->own);
        return error;
    }
    if (!request->copy.inode->device) set_mode(files, request->copy.inode, source->mode);
    request->count = (int64_t)source->content.size;
    return FS_OK;
}

/* libuv copies as many bytes as the source had at first, and spins for as long as it has fewer. */
static FsError end_copy(Files *files, FsRequest *request) {
    const Inode *source = request->own.inode;
    size_t size = (size_t)request->count;
    if (source != request->copy.inode && source->content.size < size)
        sim_refuse(files->sim, "a copy of %.600s, which shrinks meanwhile and can make Node hang,",
                   request->path);
    if (source != request->copy.inode)
        write_file(files, &request->copy, AT_POSITION, (LsText){source->content.bytes, size});
    close_file(files, &request->own);
    close_file(files, &request->copy);
    if (!inode_is(source, MODE_FOLDER)) return FS_OK;
    /* libuv removes a copy that has failed. */
    Found found = walk(files, request->target, FOLLOW_NEVER, nullptr);
    if (found.inode && !inode_is(found.inode, MODE_FOLDER) && inode_allows(found.folder, MAY_WRITE))
        folder_set(files, found.folder, found.name, nullptr);
    return FS_EISDIR;
}

/* ---- Choosing the call ---- */

static FsError inode_call(Files *files, FsRequest *request, Inode *inode) {
    unsigned uses = step_uses(request, false);
    if (uses & SETS_MODE) return set_mode(files, inode, request->mode);
    if (uses & SETS_TIMES) return set_times(files, request, inode);
    if (uses & TOUCHES) return set_owner(files, request, inode);
    return describe(inode, &request->status);
}

static FsError descriptor_call(Files *files, FsRequest *request, OpenFile *file) {
    switch (request->step) {
    case FS_CLOSE: close_file(files, file); return FS_OK;
    case FS_READ: return read_file(files, request, file);
    case FS_WRITE:
        request->count = (int64_t)request->data.size;
        return write_file(files, file, request->position, (LsText){request->data.bytes, request->data.size});
    case FS_FSYNC:
    case FS_FDATASYNC: return file->inode->device ? FS_EINVAL : FS_OK;
    case FS_FTRUNCATE:
        if (!may_write(file->flags) || !inode_is(file->inode, MODE_FILE)) return FS_EINVAL;
        inode_resize(files, file->inode, (uint64_t)request->length);
        return FS_OK;
    case FS_READ_ENTRIES:
        return inode_is(file->inode, MODE_FOLDER) ? list(files, file->inode, &request->data) : FS_ENOTDIR;
    case FS_COPY_CONTENT: return end_copy(files, request);
    default: return inode_call(files, request, file->inode);
    }
}

static FsError path_call(Files *files, FsRequest *request, const Found *found) {
    Inode *inode = found->inode;
    switch (request->step) {
    case FS_ACCESS: return inode_allows(inode, request->mode) ? FS_OK : FS_EACCES;
    case FS_READDIR: {
        FsError error = may_open(found, OPEN_FOLDER);
        return error ? error : list(files, inode, &request->data);
    }
    case FS_OPENDIR: return open_file(files, *found, OPEN_FOLDER, 0, &request->own);
    case FS_READLINK:
        if (!inode_is(inode, MODE_LINK)) return FS_EINVAL;
        bytes_append(files->sim, &request->data, inode->content.bytes, inode->content.size);
        return FS_OK;
    case FS_REALPATH: return real_path(files, found, &request->data);
    case FS_CHDIR: return change_folder(files, found);
    case FS_PEEK: return peek(files, request, inode);
    default: return inode_call(files, request, inode);
    }
}

FsError system_call(Files *files, FsRequest *request) {
    unsigned uses = step_uses(request, false);
    if (uses & ON_DESCRIPTOR) {
        OpenFile *file = step_file(files, request);
        if (!file) return FS_EBADF;
        files->sum -= descriptor_hash(files, request->fd);
        FsError error = descriptor_call(files, request, file);
        files->sum += descriptor_hash(files, request->fd);
        return error;
    }
    if (request->step == FS_OPEN)
        return open_file(files, step_walk(files, request, false), request->flags, request->mode,
                         &request->own);
    if (request->step == FS_COPY_FILE) return begin_copy(files, request);
    if (uses & (CREATES | REMOVES | ALIASES)) return name_call(files, request);
    Found found = step_walk(files, request, false);
    FsError error = must_exist(&found);
    return error ? error : path_call(files, request, &found);
}
