/* Which two system calls must be ordered: those of which one changes something that the other uses. */
#include <string.h>

#include "kernel/files/request.h"

enum { MOST_MARKS = 128 };

typedef enum Aspect {
    ASPECT_MODE = 1,
    ASPECT_DATA,
    ASPECT_STATUS,
    ASPECT_DESCRIPTOR,
    ASPECT_WORKING_FOLDER
} Aspect;

typedef struct Footprint {
    Witness witness;
    uint32_t count; /* past MOST_MARKS, it conflicts with everything */
    struct {
        uint64_t thing;
        Use use;
    } marks[MOST_MARKS];
} Footprint;

#define USES_OF(call, name, system_name, uses, target_uses) [call] = {uses, target_uses},
static const unsigned USES[][2] = {FS_CALLS(USES_OF)};

static unsigned open_uses(uint32_t flags) {
    bool is_exclusive = flags & OPEN_CREATE && flags & OPEN_EXCLUSIVE;
    return (is_exclusive ? OF_ENTRY : 0) | (flags & OPEN_NO_FOLLOW ? OF_LINK : 0) |
           (flags & OPEN_CREATE ? CREATES : 0) | (flags & OPEN_TRUNCATE ? WRITES : 0);
}

unsigned step_uses(const FsRequest *request, bool of_target) {
    unsigned uses = USES[request->step][of_target];
    if (request->step == FS_OPEN && !of_target) uses |= open_uses(request->flags);
    if (request->step == FS_COPY_FILE && of_target && request->flags & COPY_EXCLUSIVE) uses |= OF_ENTRY;
    const char *path = of_target ? request->target : request->path;
    if (uses & CREATES && *path && path[strlen(path) - 1] == '/') uses |= OF_ENTRY;
    if (request->position != AT_POSITION && request->step != FS_CLOSE) uses &= ~(unsigned)MOVES_POSITION;
    /* It stands for all that is left of its trip. */
    if (request->shares_trip && request->step != FS_CLOSE)
        uses |= USES[request->call][of_target] & (READS | WRITES | READS_STATUS);
    return uses;
}

Follow follow_for(unsigned uses) {
    return uses & OF_ENTRY ? FOLLOW_NEVER : uses & OF_LINK ? FOLLOW_IF_SLASH : FOLLOW;
}

static void mark(Footprint *print, uint64_t thing, Use use) {
    if (print->count++ >= MOST_MARKS) return;
    print->marks[print->count - 1].thing = thing;
    print->marks[print->count - 1].use = use;
}

static uint64_t name_in(const Inode *folder, LsText name) {
    return hash_bytes(~folder->identity, name.bytes, name.size);
}

static void mark_lookup(Witness *witness, const Inode *folder, LsText name) {
    Footprint *print = (Footprint *)witness;
    mark(print, folder->identity + ASPECT_MODE, USE_READ);
    mark(print, name_in(folder, name), USE_READ);
    /* Moving the folder changes where this leads. */
    if (compare_name(name, "..") == 0) mark(print, folder->identity + ASPECT_STATUS, USE_READ);
}

static void mark_inode(Footprint *print, const Inode *inode, unsigned uses) {
    uint64_t identity = inode->identity;
    if (uses & SETS_MODE)
        mark(print, identity + ASPECT_MODE, USE_SET);
    else if (!(uses & ON_DESCRIPTOR))
        mark(print, identity + ASPECT_MODE, USE_READ);

    if (uses & WRITES || inode->device == DEVICE_IN)
        mark(print, identity + ASPECT_DATA, USE_SET);
    else if (uses & (inode_is(inode, MODE_FOLDER) ? LISTS : READS))
        mark(print, identity + ASPECT_DATA, USE_READ);

    if (uses & SETS_TIMES)
        mark(print, identity + ASPECT_STATUS, USE_SET);
    else if (uses & (WRITES | REMOVES | SETS_MODE | TOUCHES))
        mark(print, identity + ASPECT_STATUS, USE_ADD);
    else if (uses & READS_STATUS)
        mark(print, identity + ASPECT_STATUS, USE_READ);
}

/* It marks what the call sets out to do, since one that would fail now may not after another. */
static void mark_path(Files *files, Footprint *print, const char *path, unsigned uses) {
    if (*path != '/') mark(print, ASPECT_WORKING_FOLDER, USE_READ);
    Found found = walk(files, path, follow_for(uses), &print->witness);
    if (found.inode) mark_inode(print, found.inode, uses);
    if (found.error || !(uses & (found.inode ? REMOVES : CREATES))) return;
    mark(print, name_in(found.folder, found.name), USE_SET);
    mark(print, found.folder->identity + ASPECT_DATA, USE_ADD);
    mark(print, found.folder->identity + ASPECT_STATUS, USE_ADD);
}

static void take_footprint(Files *files, FsRequest *request, Footprint *print) {
    print->witness.looked_up = mark_lookup;
    print->count = 0;
    unsigned uses = step_uses(request, false), target_uses = step_uses(request, true);
    if (request->step == FS_CHDIR) mark(print, ASPECT_WORKING_FOLDER, USE_SET);
    if (uses & ON_DESCRIPTOR) {
        const OpenFile *file = step_file(files, request);
        if (file) mark_inode(print, file->inode, uses);
        if (file != &request->own)
            mark(print, hash_word(ASPECT_DESCRIPTOR, (uint64_t)request->fd),
                 uses & MOVES_POSITION ? USE_SET : USE_READ);
    } else if (request->step != FS_SYMLINK) {
        mark_path(files, print, request->path, uses);
    }
    if (target_uses & ON_DESCRIPTOR)
        mark_inode(print, request->copy.inode, target_uses);
    else if (target_uses)
        mark_path(files, print, request->target, target_uses);
}

static bool overlap(const Footprint *one, const Footprint *other) {
    if (one->count > MOST_MARKS || other->count > MOST_MARKS) return true;
    for (uint32_t i = 0; i < one->count; i++)
        for (uint32_t k = 0; k < other->count; k++)
            if (one->marks[i].thing == other->marks[k].thing &&
                (one->marks[i].use | other->marks[k].use) == USE_SET)
                return true;
    return false;
}

static bool only_looks(const FsRequest *request) {
    unsigned uses = step_uses(request, false) | step_uses(request, true);
    return request->step != FS_CHDIR && !(uses & ~(unsigned)(OF_LINK | LISTS | READS | READS_STATUS));
}

/* A rename or a link can send a third call to the file that `request` uses, and both may come before it. */
static bool redirects_another(Files *files, const FsRequest *request, const FsRequest *other,
                              const Footprint *print) {
    if (!(step_uses(other, false) & ALIASES)) return false;
    LIST_EACH (link, &files->sim->kernel.pool.running) {
        const Job *job = OWNER(link, Job, link);
        FsRequest *third = (FsRequest *)job;
        if (job->type != other->job.type || job->has_worked || third == request || third == other) continue;
        if (only_looks(request) && only_looks(third)) continue;
        Footprint thirds;
        take_footprint(files, third, &thirds);
        if (overlap(print, &thirds)) return true;
    }
    return false;
}

void step_each_use(Sim *sim, const Job *job, UseVisitor *visit, void *context) {
    FsRequest *request = (FsRequest *)job;
    Footprint print;
    take_footprint(files_of(sim), request, &print);
    for (uint32_t i = 0; i < LESSER(print.count, MOST_MARKS); i++)
        if (print.marks[i].thing != hash_word(ASPECT_DESCRIPTOR, (uint64_t)request->fd))
            visit(context, job, print.marks[i].thing, print.marks[i].use);
}

bool steps_conflict(Files *files, FsRequest *request, FsRequest *other) {
    if (only_looks(request) && only_looks(other)) return false;
    Footprint own, others;
    take_footprint(files, request, &own);
    take_footprint(files, other, &others);
    return overlap(&own, &others) || redirects_another(files, request, other, &others);
}
