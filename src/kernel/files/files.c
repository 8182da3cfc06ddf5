#include "kernel/files/files.h"

#include "kernel/files/request.h"

const char *files_main_path(Sim *sim) {
    return files_of(sim)->disk->main_path;
}

const char *files_cwd(Sim *sim) {
    return files_of(sim)->working_path;
}

/* The request borrows the path, so it must not be cleared. */
static bool ask(Sim *sim, FsRequest *request, FsCall call, const char *path) {
    *request = (FsRequest){.call = call, .path = (char *)path, .is_quiet = true};
    fs_request_run(sim, request);
    return !request->error;
}

FileKind files_kind(Sim *sim, const char *path) {
    FsRequest request;
    if (!ask(sim, &request, FS_STAT, path)) return request.met_seal ? FILE_SEALED : FILE_MISSING;
    uint32_t kind = request.status.mode & MODE_KIND;
    return kind == MODE_FOLDER ? FILE_FOLDER : kind == MODE_FILE ? FILE_PLAIN : FILE_MISSING;
}

char *files_real_path(Sim *sim, const char *path) {
    FsRequest request;
    return ask(sim, &request, FS_REALPATH, path) ? request.data.bytes : nullptr;
}

bool files_read(Sim *sim, const char *path, LsText *text) {
    FsRequest request;
    bool found = ask(sim, &request, FS_PEEK, path);
    *text = (LsText){request.data.bytes, request.data.size};
    return found;
}

void files_refuse(Sim *sim, const char *path) {
    sim_refuse(
        sim,
        "access to %.600s, outside the project and the working folder (--allow-read DIR opens a folder),",
        path);
}

void files_before_printing(Sim *sim) {
    if (!sim->kernel.pool.count || !sim->kernel.parts[PART_FILES] || !files_of(sim)->prints_on_pool) return;
    fs_request_run(sim, &(FsRequest){.call = FS_WRITE, .fd = 1, .position = AT_POSITION});
}

unsigned files_umask(Sim *sim, int mask) {
    Files *files = files_of(sim);
    unsigned before = files->umask;
    if (mask >= 0) files->umask = (unsigned)mask & 0777;
    return before;
}
