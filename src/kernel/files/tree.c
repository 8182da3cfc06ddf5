#include "kernel/files/tree.h"

#include <string.h>

#include "program/program.h"

enum { HASHED_BLOCK = 256, DEFAULT_UMASK = 022 };
enum { CONTENT_CHANGED = 1 << TIME_MODIFIED | 1 << TIME_CHANGED, EVERY_TIME = (1 << TIME_COUNT) - 1 };

/* Real files seem a day old, so that their times are the same on every machine. */
#define REAL_FILE_TIME ((double)(WALL_CLOCK_EPOCH_MS - INT64_C(86400000)))

/* ---- Inodes ---- */

uint64_t times_hash(const Times *times, uint64_t seed, bool from_clock) {
    double chosen[TIME_COUNT];
    for (unsigned i = 0; i < TIME_COUNT; i++)
        chosen[i] = (times->from_clock >> i & 1) == from_clock ? times->ms[i] : -1;
    return hash_bytes(seed, chosen, sizeof chosen);
}

static uint64_t status_hash(const Inode *inode) {
    return times_hash(&inode->times, inode->identity + ((uint64_t)inode->links << 32 | inode->mode), false);
}

void inode_begin_change(Files *files, const Inode *inode) {
    files->sum -= status_hash(inode);
    files->clock_sum -= times_hash(&inode->times, inode->identity, true);
}

void inode_end_change(Files *files, Inode *inode, unsigned stamps) {
    const Clock *clock = &files->sim->clock;
    for (unsigned i = 0; i < TIME_COUNT; i++)
        if (stamps >> i & 1)
            inode->times.ms[i] = (double)(WALL_CLOCK_EPOCH_MS + clock->now - clock->missed_a_ms);
    inode->times.from_clock |= stamps;
    files->sum += status_hash(inode);
    files->clock_sum += times_hash(&inode->times, inode->identity, true);
}

static void stamp(Files *files, Inode *inode, unsigned stamps) {
    inode_begin_change(files, inode);
    inode_end_change(files, inode, stamps);
}

static Inode *inode_from_disk(Files *files, DiskNode *real, Inode *parent) {
    Inode *inode = sim_alloc(files->sim, sizeof *inode);
    *inode = (Inode){.identity = real->identity,
                     .mode = real->mode,
                     .links = 1,
                     .device = real->device,
                     .times = {.ms = {REAL_FILE_TIME, REAL_FILE_TIME, REAL_FILE_TIME, REAL_FILE_TIME}},
                     .real = real,
                     .content.size = real->size,
                     .parent = parent ? parent : inode,
                     .name = real->name};
    if (inode_is(inode, MODE_LINK)) inode->content.bytes = real->bytes;
    return inode;
}

FsError inode_load(Files *files, Inode *inode) {
    if (inode->content.bytes || !inode->content.size) return FS_OK;
    Sim *sim = files->sim;
    if (inode->content.size > REAL_FILE_LIMIT)
        sim_limit(sim, sim->front->where(sim).site, "%s is larger than the %d MiB that a real file may have",
                  inode->real->path, REAL_FILE_LIMIT >> 20);
    FsError error = disk_load(inode->real);
    inode->content.bytes = inode->real->bytes;
    return error;
}

/* Of the blocks that overlap a range. A file that is still the disk's counts as a whole. */
static uint64_t content_hash(const Files *files, const Inode *inode, uint64_t from, uint64_t to) {
    const Bytes *content = &inode->content;
    if (!content->capacity) return content->size ? inode->identity : 0;
    uint64_t sum = 0;
    for (uint64_t at = from - from % HASHED_BLOCK; at < LESSER(to, content->size); at += HASHED_BLOCK)
        sum +=
            hash_bytes(inode->identity + at, content->bytes + at, LESSER(content->size - at, HASHED_BLOCK));
    return sum;
}

static void change_content(Files *files, Inode *inode, uint64_t size, uint64_t position, LsText bytes) {
    uint64_t before = inode->content.size, from = LESSER(position, before);
    uint64_t to = size == before ? position + bytes.size : UINT64_MAX;
    if (!inode->content.capacity) from = 0, to = UINT64_MAX;
    files->sum -= content_hash(files, inode, from, to);
    bytes_resize(files->sim, &inode->content, size);
    if (bytes.size) memcpy(inode->content.bytes + position, bytes.bytes, bytes.size);
    files->sum += content_hash(files, inode, from, to);
    files->sim->work += bytes.size / BYTES_PER_WORK;
    stamp(files, inode, CONTENT_CHANGED);
}

void inode_write(Files *files, Inode *inode, uint64_t position, LsText bytes) {
    if (bytes.size)
        change_content(files, inode, GREATER(inode->content.size, position + bytes.size), position, bytes);
}

void inode_resize(Files *files, Inode *inode, uint64_t size) {
    change_content(files, inode, size, size, (LsText){});
}

void inode_release(Files *files, Inode *inode) {
    if (inode->links || inode->openings) return;
    files->sum -= content_hash(files, inode, 0, UINT64_MAX);
    bytes_free(files->sim, &inode->content);
}

/* ---- Folders ---- */

static const char *entry_name(const void *folder, size_t place) {
    return ((const Inode *)folder)->entries[place].name;
}

static bool has_entry(const Inode *folder, LsText name, size_t *place) {
    return find_name(name, entry_name, folder, folder->entry_count, place);
}

static Entry *add_entry(Files *files, Inode *folder, size_t place, Entry entry) {
    uint32_t count = folder->entry_count++;
    if (!(count & (count - 1)))
        folder->entries = sim_resize(files->sim, folder->entries, GREATER(count * 2, 1) * sizeof(Entry));
    memmove(folder->entries + place + 1, folder->entries + place, (count - place) * sizeof(Entry));
    folder->entries[place] = entry;
    return &folder->entries[place];
}

Inode *folder_find(Files *files, Inode *folder, LsText name, bool *is_sealed) {
    size_t place = 0;
    *is_sealed = false;
    if (has_entry(folder, name, &place)) return folder->entries[place].inode;
    DiskNode *real = folder->real ? disk_child(folder->real, name) : nullptr;
    *is_sealed = real && real->sight == SIGHT_SEALED;
    if (!real || *is_sealed) return nullptr;
    return add_entry(files, folder, place, (Entry){real->name, inode_from_disk(files, real, folder), 0})
        ->inode;
}

FsError folder_list(Files *files, Inode *folder) {
    if (folder->has_every_entry || !folder->real) return FS_OK;
    FsError error = disk_list(folder->real);
    if (error) return error;
    bool is_sealed;
    VEC_EACH (child, &folder->real->children)
        folder_find(files, folder, (LsText){(*child)->name, strlen((*child)->name)}, &is_sealed);
    folder->has_every_entry = true;
    return FS_OK;
}

static uint64_t entry_hash(const Inode *folder, LsText name, const Entry *entry) {
    uint64_t held = hash_word(entry->inode ? entry->inode->identity : 0, entry->births);
    return hash_bytes(folder->identity + held, name.bytes, name.size);
}

static Entry *entry_to_change(Files *files, Inode *folder, LsText name) {
    size_t place = 0;
    if (has_entry(folder, name, &place)) return &folder->entries[place];
    return add_entry(files, folder, place,
                     (Entry){.name = sim_text(files->sim, "%.*s", (int)name.size, name.bytes)});
}

static void count_link(Files *files, Inode *inode, int more) {
    inode_begin_change(files, inode);
    inode->links += (uint32_t)more;
    inode_end_change(files, inode, 1 << TIME_CHANGED);
    inode_release(files, inode);
}

static void set_entry(Files *files, Inode *folder, LsText name, Entry *entry, Inode *inode, bool is_new) {
    files->sum -= entry_hash(folder, name, entry);
    if (inode) {
        count_link(files, inode, 1);
        inode->parent = folder;
        inode->name = entry->name;
    }
    if (entry->inode) count_link(files, entry->inode, -1);
    entry->inode = inode;
    entry->births += is_new;
    files->sum += entry_hash(folder, name, entry);
    stamp(files, folder, CONTENT_CHANGED);
}

void folder_set(Files *files, Inode *folder, LsText name, Inode *inode) {
    set_entry(files, folder, name, entry_to_change(files, folder, name), inode, false);
}

Inode *folder_create(Files *files, Inode *folder, LsText name, uint32_t mode) {
    Entry *entry = entry_to_change(files, folder, name);
    Inode *inode = sim_alloc(files->sim, sizeof *inode);
    *inode = (Inode){.identity = entry_hash(folder, name, entry), .mode = mode};
    inode_end_change(files, inode, EVERY_TIME);
    set_entry(files, folder, name, entry, inode, true);
    return inode;
}

void folder_path(Files *files, const Inode *folder, Bytes *path) {
    if (folder == files->root) return;
    folder_path(files, folder->parent, path);
    bytes_append(files->sim, path, "/", 1);
    bytes_append(files->sim, path, folder->name, strlen(folder->name));
}

/* ---- The part ---- */

static void digest_files(Sim *sim, const Part *part, Digest *digest) {
    const Files *files = (const Files *)part;
    digest_add(digest, files->sum + (digest->needs & NEEDS_FILE_TIMES ? files->clock_sum : 0));
}

/* Only for what seal.c has planted, whose path has no links. */
static Inode *planted(Files *files, const char *path) {
    Inode *inode = files->root;
    for (bool is_sealed; inode && *(path += strspn(path, "/")); path += strcspn(path, "/"))
        inode = folder_find(files, inode, (LsText){path, strcspn(path, "/")}, &is_sealed);
    return inode;
}

static void open_standard_streams(Files *files) {
    static const char *const PATHS[] = {"/dev/stdin", STANDARD_OUTPUT, "/dev/stderr"};
    files->descriptor_count = COUNT_OF(PATHS);
    files->descriptors = sim_alloc(files->sim, COUNT_OF(PATHS) * sizeof *files->descriptors);
    for (unsigned fd = 0; fd < COUNT_OF(PATHS); fd++) {
        Inode *stream = planted(files, PATHS[fd]);
        stream->openings++;
        files->descriptors[fd] = (Descriptor){{stream, 0, fd ? OPEN_WRITE_ONLY : OPEN_READ_ONLY}, true};
    }
}

Files *files_of(Sim *sim) {
    if (sim->kernel.parts[PART_FILES]) return (Files *)sim->kernel.parts[PART_FILES];
    /* A cache, which does not change what the program means. */
    LsProgram *program = (LsProgram *)sim->program;
    if (!program->disk) program->disk = disk_new(program);

    Files *files = sim_alloc(sim, sizeof *files);
    *files = (Files){.part.digest = digest_files, .sim = sim, .disk = program->disk, .umask = DEFAULT_UMASK};
    sim->kernel.parts[PART_FILES] = &files->part;
    files->root = inode_from_disk(files, files->disk->root, nullptr);
    files->working_path = sim_text(sim, "%s", files->disk->working_folder);
    files->working_folder = planted(files, files->working_path);
    if (!files->working_folder) sim_refuse(sim, "working in %s", files->working_path);
    open_standard_streams(files);
    return files;
}
