#include "kernel/files/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

int compare_name(LsText name, const char *other) {
    int order = strncmp(name.bytes, other, name.size);
    return order ? order : -(other[name.size] != '\0');
}

static const char *child_name(const void *folder, size_t place) {
    return ((const DiskNode *)folder)->children.items[place]->name;
}

static DiskNode *known_child(const DiskNode *folder, LsText name, size_t *place) {
    return find_name(name, child_name, folder, folder->children.count, place) ? folder->children.items[*place]
                                                                              : nullptr;
}

static DiskNode *add_child(DiskNode *folder, LsText name, size_t place) {
    DiskNode *node = new_zeroed(sizeof *node);
    node->path = new_text("%s/%.*s", *folder->name ? folder->path : "", (int)name.size, name.bytes);
    node->name = strrchr(node->path, '/') + 1;
    node->identity = hash_bytes(folder->identity, name.bytes, name.size);
    VEC_PUSH(&folder->children, node);
    DiskNode **items = folder->children.items;
    memmove(items + place + 1, items + place, (folder->children.count - 1 - place) * sizeof(DiskNode *));
    return items[place] = node;
}

DiskNode *disk_plant(Disk *disk, const char *path) {
    DiskNode *node = disk->root;
    while (*(path += strspn(path, "/"))) {
        LsText name = {path, strcspn(path, "/")};
        size_t place = 0;
        DiskNode *child = known_child(node, name, &place);
        if (!child) {
            child = add_child(node, name, place);
            child->mode = MODE_FOLDER | 0755;
            child->sight = SIGHT_PASSAGE;
        }
        node = child;
        path += name.size;
    }
    return node;
}

/* Only the kind of a file and whether it may be run are kept: the rest depends on who checked it out. */
static void look_at(DiskNode *node, bool is_readable) {
    struct stat real;
    if (lstat(node->path, &real) != 0) return;
    node->mode = MODE_FILE;
    if (!is_readable) return;
    node->sight = SIGHT_READABLE;
    if (S_ISDIR(real.st_mode)) {
        node->mode = MODE_FOLDER | 0755;
    } else if (S_ISREG(real.st_mode)) {
        node->mode = MODE_FILE | (real.st_mode & S_IXUSR ? 0755 : 0644);
        node->size = (size_t)real.st_size;
    } else if (S_ISLNK(real.st_mode)) {
        char target[LONGEST_PATH];
        ssize_t size = readlink(node->path, target, sizeof target);
        node->mode = MODE_LINK | 0777;
        node->size = (size_t)GREATER(size, 0);
        node->bytes = new_copy(target, node->size);
    } else {
        node->mode = (S_ISFIFO(real.st_mode) ? MODE_PIPE : MODE_DEVICE) | 0644;
        node->device = DEVICE_REAL;
    }
}

DiskNode *disk_child(DiskNode *folder, LsText name) {
    size_t place = 0;
    DiskNode *node = known_child(folder, name, &place);
    if (!node && !folder->is_complete) {
        node = add_child(folder, name, place);
        look_at(node, folder->sight == SIGHT_READABLE);
    }
    return node && node->mode ? node : nullptr;
}

static FsError real_error(void) {
    return errno == EACCES ? FS_EACCES : FS_EIO;
}

FsError disk_list(DiskNode *folder) {
    if (folder->is_complete || folder->sight != SIGHT_READABLE) return FS_OK;
    DIR *real = opendir(folder->path);
    if (!real) return real_error();
    for (const struct dirent *entry; (entry = readdir(real));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            disk_child(folder, (LsText){entry->d_name, strlen(entry->d_name)});
    closedir(real);
    folder->is_complete = true;
    return FS_OK;
}

FsError disk_load(DiskNode *file) {
    if (file->bytes) return FS_OK;
    /* The flags matter only if something else has taken the file's place since it was looked at. */
    int fd = open(file->path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0) return real_error();
    char *bytes = new_zeroed(file->size + 1);
    size_t size = 0;
    for (ssize_t got;
         size < file->size && (got = pread(fd, bytes + size, file->size - size, (off_t)size)) > 0;)
        size += (size_t)got;
    close(fd);
    if (size < file->size) {
        free(bytes);
        return FS_EIO;
    }
    file->bytes = bytes;
    return FS_OK;
}

uint64_t disk_hash_of_loaded(const DiskNode *node) {
    bool is_loaded = node->bytes && (node->mode & MODE_KIND) == MODE_FILE;
    uint64_t sum = is_loaded ? hash_bytes(0, node->bytes, node->size) : 0;
    VEC_EACH (child, &node->children) sum += disk_hash_of_loaded(*child);
    return sum;
}

static void free_node(DiskNode *node) {
    VEC_EACH (child, &node->children) free_node(*child);
    free(node->children.items);
    free(node->bytes);
    free(node->path);
    free(node);
}

void disk_free(Disk *disk) {
    if (!disk) return;
    free_node(disk->root);
    free(disk->working_folder);
    free(disk->main_path);
    free(disk);
}
