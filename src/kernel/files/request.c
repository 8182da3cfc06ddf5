/* Takes a request through its system calls, and through the pool. */
#include "kernel/files/request.h"

#include <string.h>

#include "kernel/files/files.h"

enum { WORK_PER_SYSTEM_CALL = 10, TEMPORARY_LETTERS = 6 };
enum { READ_FILE_CHUNK = 512 << 10, OLD_READ_FILE_CHUNK = 8 << 10, UNKNOWN_SIZE_CHUNK = 64 << 10 };

/* ---- Sealing ---- */

static bool lists_sealed_folder(const FsRequest *request, const Inode *inode) {
    bool lists = request->step == FS_READDIR || request->step == FS_OPENDIR;
    return lists && inode && inode_is(inode, MODE_FOLDER) && inode->real &&
           inode->real->sight == SIGHT_PASSAGE;
}

/* To these, a hidden file that seemed to be missing would be a wrong answer. */
static bool wants_content(const FsRequest *request, unsigned uses) {
    bool opens = request->step == FS_OPEN || request->step == FS_OPENDIR;
    return !(uses & (CREATES | REMOVES)) && (opens || uses & (READS | LISTS));
}

static bool is_sealed(const FsRequest *request, const Found *found, unsigned uses) {
    if (found->seal == SEAL_HIDDEN) return request->is_quiet || wants_content(request, uses);
    return found->seal == SEAL_SHUT || lists_sealed_folder(request, found->inode);
}

Found step_walk(Files *files, FsRequest *request, bool of_target) {
    unsigned uses = step_uses(request, of_target);
    const char *path = of_target ? request->target : request->path;
    Found found = walk(files, path, follow_for(uses), nullptr);
    if (!is_sealed(request, &found, uses)) return found;
    if (!request->is_quiet) files_refuse(files->sim, path);
    request->met_seal = true;
    return (Found){.error = FS_EACCES};
}

/* A refusal can name the line of the call only while that runs. A hidden name may yet be made afresh. */
static void refuse_early(Files *files, const FsRequest *request, bool of_target) {
    unsigned uses = step_uses(request, of_target);
    const char *path = of_target ? request->target : request->path;
    if (!path || (request->step == FS_SYMLINK && !of_target)) return;
    Found found = walk(files, path, follow_for(uses), nullptr);
    if (is_sealed(request, &found, uses) && (found.seal != SEAL_HIDDEN || !files->sim->kernel.pool.count))
        files_refuse(files->sim, path);
}

/* ---- Sequences. Each is given a step's error, and sets the next step or ends the request. ---- */

static void fail(FsRequest *request, FsError error) {
    if (!error || request->error) return;
    request->error = error;
    request->failed_step = request->step;
}

static void end(FsRequest *request, FsError error) {
    fail(request, error);
    request->has_ended = true;
}

static void close_and_end(FsRequest *request, FsError error) {
    fail(request, error);
    request->step = FS_CLOSE;
    request->has_ended = !request->own.inode;
}

static bool skips_status(const Sim *sim, const FsRequest *request) {
    return request->is_synchronous && request->is_text && sim->node->reads_text_to_end;
}

/* Only fs.promises takes a short read for the end, and not where it expects several or, later, knows no size.
 */
static bool ends_at_short_read(const Sim *sim, const FsRequest *request, uint64_t size) {
    if (!request->is_promised || request->shares_trip || sim->node->before_node_11) return false;
    return size ? size <= READ_FILE_CHUNK || request->is_text : !sim->node->reads_unsized_to_end;
}

/* Like Node, it trusts the size that fstat gave, unless that is 0. */
static void continue_read_file(Sim *sim, FsRequest *request, FsError error) {
    uint64_t size = (request->status.mode & MODE_KIND) == MODE_FILE ? request->status.size : 0;
    bool is_whole = request->step == FS_READ &&
                    (!request->count || request->data.size == size ||
                     (request->count < request->length && ends_at_short_read(sim, request, size)));
    if (error || is_whole || request->step == FS_CLOSE) {
        close_and_end(request, error);
    } else if (request->step == FS_OPEN && !skips_status(sim, request)) {
        request->step = FS_FSTAT;
    } else {
        uint64_t chunk = sim->node->before_node_11 ? OLD_READ_FILE_CHUNK : READ_FILE_CHUNK;
        if (size > chunk) request->shares_trip = false;
        request->step = FS_READ;
        request->length = (int64_t)(size ? LESSER(chunk, size - request->data.size) : UNKNOWN_SIZE_CHUNK);
    }
}

static void continue_write_file(FsRequest *request, FsError error) {
    if (!error && request->step == FS_OPEN && !request->skips_write)
        request->step = FS_WRITE;
    else if (!error && request->flushes && (request->step == FS_OPEN || request->step == FS_WRITE))
        request->step = FS_FSYNC;
    else
        close_and_end(request, error);
}

/* The path is cut short at a slash while a folder above is being made. `data` gets the first one made. */
static void continue_mkdir_all(Sim *sim, FsRequest *request, FsError error) {
    char *path = request->path, *slash = strrchr(path, '/');
    size_t size = strlen(path);
    if (request->step == FS_STAT) {
        bool is_folder = !error && (request->status.mode & MODE_KIND) == MODE_FOLDER;
        request->step = FS_MKDIR;
        if (error && !request->is_synchronous && size < request->path_size) error = FS_ENOTDIR;
        if (!error && !is_folder) error = size < request->path_size ? FS_ENOTDIR : FS_EEXIST;
    } else if (error == FS_ENOENT && slash && slash != path) {
        *slash = '\0';
        return;
    } else if (error == FS_EEXIST) {
        request->step = FS_STAT;
        return;
    } else if (!error && !request->data.size) {
        bytes_append(sim, &request->data, path, size);
    }
    if (error || size == request->path_size)
        end(request, error);
    else
        path[size] = '/';
}

static void continue_request(Sim *sim, FsRequest *request, FsError error) {
    if (request->call == FS_READ_FILE)
        continue_read_file(sim, request, error);
    else if (request->call == FS_WRITE_FILE)
        continue_write_file(request, error);
    else if (request->call == FS_MKDIR_ALL)
        continue_mkdir_all(sim, request, error);
    else if (request->step == FS_COPY_FILE && !error)
        request->step = FS_COPY_CONTENT;
    else
        end(request, error);
}

/* The letters depend only on how many such names were asked for before, so they need no data seed. */
static void complete_temporary_name(Files *files, FsRequest *request) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    char *path = sim_text(files->sim, "%s%*s", request->path, TEMPORARY_LETTERS, "");
    uint64_t bits = hash_word(FS_MKDTEMP, files->temporary_names++);
    for (char *letter = path + strlen(request->path); *letter; letter++, bits /= sizeof LETTERS - 1)
        *letter = LETTERS[bits % (sizeof LETTERS - 1)];
    sim_free(files->sim, request->path);
    request->path = path;
    request->mode = 0700;
    bytes_append(files->sim, &request->data, path, strlen(path));
}

static void begin(Files *files, FsRequest *request) {
    FsCall call = request->step = request->call;
    if (request->path) request->fd = NO_DESCRIPTOR;
    if (call == FS_READ_FILE || call == FS_WRITE_FILE) {
        request->step = request->path ? FS_OPEN : call == FS_READ_FILE ? FS_FSTAT : FS_WRITE;
        request->position = AT_POSITION;
        request->shares_trip = request->path && files->sim->node->one_trip_files;
        if (request->step == FS_FSTAT && skips_status(files->sim, request)) {
            request->step = FS_READ;
            request->length = UNKNOWN_SIZE_CHUNK;
        }
    } else if (call == FS_MKDIR_ALL && request->path) {
        request->step = FS_MKDIR;
        request->path_size = strlen(request->path);
    } else if (call == FS_MKDTEMP && request->path) {
        complete_temporary_name(files, request);
    }
    request->shares_trip |= call == FS_COPY_FILE;
}

/* ---- The job ---- */

/* Notes whatever the step has found that the script will see, or that a later step depends on. */
static void note_findings(Files *files, FsRequest *request, FsError error, size_t known_data) {
    const FileStatus *status = &request->status;
    uint64_t words[] = {request->step,
                        error,
                        (uint64_t)request->count,
                        request->own.inode ? request->own.inode->identity : 0,
                        request->copy.inode ? request->copy.inode->identity : 0,
                        request->own.position};
    uint64_t hash = hash_bytes(request->findings, words, sizeof words);
    if (request->data.capacity)
        hash = hash_bytes(hash, request->data.bytes + known_data, request->data.size - known_data);
    if (!error && (request->step == FS_STAT || request->step == FS_LSTAT || request->step == FS_FSTAT)) {
        hash = hash_word(hash + status->mode, status->size);
        if (request->call == request->step && !request->is_quiet) {
            hash = times_hash(&status->times, hash_word(hash + status->links, status->number), false);
            uint64_t asker = request->is_synchronous ? files->sim->history : request->job.task.serial;
            files->clock_sum += times_hash(&status->times, asker, true);
        }
    }
    request->findings = hash;
}

/* True if the script has changed the buffer that is to be written. */
static bool buffer_has_changed(Sim *sim, const FsRequest *request, LsText *live) {
    if (request->step != FS_WRITE || request->has_ended || !request->live_data) return false;
    *live = request->live_data(sim, request);
    return live->size == request->data.size && live->size &&
           memcmp(live->bytes, request->data.bytes, live->size) != 0;
}

static void work(Sim *sim, Job *job) {
    Files *files = files_of(sim);
    FsRequest *request = (FsRequest *)job;
    size_t known_data = request->data.size;
    sim->work += WORK_PER_SYSTEM_CALL;
    /* The worker may have taken the bytes before the change, or after it. */
    LsText live;
    if (buffer_has_changed(sim, request, &live) &&
        !choose(sim, &(Choice){
                         .kind = CHOICE_ARRIVAL, .options = 2, .jobs = (const Job *[]){job}, .job_count = 1}))
        memcpy(request->data.bytes, live.bytes, live.size);
    FsError error = system_call(files, request);
    if (sim->keeps_history) note_findings(files, request, error, known_data);
    continue_request(sim, request, error);
    if (request->shares_trip && !request->has_ended) job->has_worked = false;
}

static bool conflicts(Sim *sim, const Job *job, const Job *other) {
    return steps_conflict(files_of(sim), (FsRequest *)job, (FsRequest *)other);
}

static bool again(Sim *sim, Job *job) {
    FsRequest *request = (FsRequest *)job;
    if (request->is_aborted && !request->has_ended && request->step != FS_CLOSE)
        close_and_end(request, FS_ECANCELED);
    LsText live;
    if (buffer_has_changed(sim, request, &live)) {
        memcpy(request->data.bytes, live.bytes, live.size);
        request->findings = hash_bytes(request->findings, live.bytes, live.size);
    }
    if (!request->has_ended) return true;
    if (request->call == FS_OPEN || request->call == FS_OPENDIR) {
        if (!request->error) fail(request, descriptor_give(files_of(sim), request));
    } else if (request->call == FS_CLOSE && !request->error) {
        descriptor_free(files_of(sim), request->fd);
    }
    return false;
}

static void digest_request(Sim *sim, const Job *job, Digest *digest) {
    digest_add(digest, ((const FsRequest *)job)->findings + ((const FsRequest *)job)->error);
}

static const JobType FS_JOB = {.work = work,
                               .conflicts = conflicts,
                               .each_use = step_each_use,
                               .again = again,
                               .digest = digest_request};

void fs_request_submit(Sim *sim, FsRequest *request, Task task, Takes takes) {
    Files *files = files_of(sim);
    begin(files, request);
    refuse_early(files, request, false);
    refuse_early(files, request, true);
    const OpenFile *file = step_file(files, request);
    files->prints_on_pool |= file ? file->inode->device == DEVICE_OUT
                                  : request->path && strcmp(request->path, STANDARD_OUTPUT) == 0;
    pool_submit(sim, &request->job, &FS_JOB, task, takes);
}

void fs_request_run(Sim *sim, FsRequest *request) {
    request->is_synchronous = true;
    request->job.type = &FS_JOB;
    begin(files_of(sim), request);
    request->shares_trip = false;
    do {
        SIM_EMIT(sim, .kind = EVENT_CALL, .call = CALL_FILE, .job = &request->job);
        pool_work_here(sim, &request->job);
        fs_request_seen(sim, request);
    } while (again(sim, &request->job));
}

void fs_request_seen(Sim *sim, const FsRequest *request) {
    sim_saw(sim, request->findings + request->error);
}

void fs_request_clear(Sim *sim, FsRequest *request) {
    sim_free(sim, request->path);
    sim_free(sim, request->target);
    request->path = request->target = nullptr;
    bytes_free(sim, &request->data);
}

void fs_saw_clock_time(Sim *sim) {
    sim->needs |= NEEDS_ABSOLUTE_TIME | NEEDS_FILE_TIMES;
}
