/* Real arguments for each pool call. No two calls touch the same thing, as in a scenario. */
#include "export/exporter.h"

#define MISSING "`${__filename}.missing/file`"
#define OPEN_FILE "fs.openSync(newFile(), 'r+')"
#define OWNERS ", process.getuid(), process.getgid()"

static const struct {
    const char *call;
    const char *first, *failing; /* the first argument; and one that makes it fail, or nullptr */
    const char *rest;
} CALLS[] = {
    {"crypto.pbkdf2", "'secret'", nullptr, ", 'salt', 1, 16, 'sha256'"},
    {"crypto.randomBytes", "16", nullptr, ""},
    {"crypto.scrypt", "'secret'", nullptr, ", 'salt', 16, { N: 2 }"},
    {"dns.lookup", "'localhost'", nullptr, ""},
    {"fs.access", "__filename", MISSING, ""},
    {"fs.appendFile", "newPath()", MISSING, ", 'text'"},
    {"fs.chmod", "newFile()", MISSING, ", 0o600"},
    {"fs.chown", "newFile()", MISSING, OWNERS},
    {"fs.close", OPEN_FILE, nullptr, ""},
    {"fs.copyFile", "__filename", MISSING, ", newPath()"},
    {"fs.fchmod", OPEN_FILE, nullptr, ", 0o600"},
    {"fs.fchown", OPEN_FILE, nullptr, OWNERS},
    {"fs.fdatasync", OPEN_FILE, nullptr, ""},
    {"fs.fstat", OPEN_FILE, nullptr, ""},
    {"fs.fsync", OPEN_FILE, nullptr, ""},
    {"fs.ftruncate", OPEN_FILE, nullptr, ", 0"},
    {"fs.futimes", OPEN_FILE, nullptr, ", 1, 1"},
    {"fs.lchown", "newFile()", MISSING, OWNERS},
    {"fs.link", "newFile()", MISSING, ", newPath()"},
    {"fs.lstat", "__filename", MISSING, ""},
    {"fs.lutimes", "newFile()", MISSING, ", 1, 1"},
    {"fs.mkdir", "newPath()", MISSING, ""},
    {"fs.mkdtemp", "`${newFolder()}/`", MISSING, ""},
    {"fs.open", "__filename", MISSING, ", 'r'"},
    {"fs.opendir", "newFolder()", MISSING, ""},
    {"fs.read", OPEN_FILE, nullptr, ", Buffer.alloc(4), 0, 4, 0"},
    {"fs.readFile", "__filename", MISSING, ""},
    {"fs.readdir", "newFolder()", MISSING, ""},
    {"fs.readlink", "newLink()", MISSING, ""},
    {"fs.rename", "newFile()", MISSING, ", newPath()"},
    {"fs.rm", "newFile()", MISSING, ""},
    {"fs.rmdir", "newFolder()", MISSING, ""},
    {"fs.stat", "__filename", MISSING, ""},
    {"fs.symlink", "'target', newPath()", "'target', " MISSING, ""},
    {"fs.truncate", "newFile()", MISSING, ", 0"},
    {"fs.unlink", "newFile()", MISSING, ""},
    {"fs.utimes", "newFile()", MISSING, ", 1, 1"},
    {"fs.write", OPEN_FILE, nullptr, ", 'text'"},
    {"fs.writeFile", "newPath()", MISSING, ", 'text'"},
    {"zlib.deflate", "'text'", nullptr, ""},
    {"zlib.gunzip", "zlib.gzipSync('text')", "'not gzip'", ""},
    {"zlib.gzip", "'text'", nullptr, ""},
    {"zlib.inflate", "zlib.deflateSync('text')", "'not deflate'", ""},
};

/* A script declares a time for all the calls of one name. */
static void note_time(Exporter *exporter, const Statement *request, const char *call) {
    VEC_EACH (time, &exporter->times) {
        if (strcmp(time->call, call) != 0) continue;
        if (time->takes.least != request->takes.least || time->takes.most != request->takes.most)
            export_refuse(exporter, request->line,
                          "in a script, all the calls of one name take the same time",
                          "`%s` with two different times", call);
        return;
    }
    VEC_PUSH(&exporter->times, (DeclaredTime){(char *)call, request->takes});
}

static void note_supplies(Exporter *exporter, const char *text) {
    static const struct {
        const char *sign;
        unsigned supplies;
    } SIGNS[] = {{"crypto.", SUPPLY_CRYPTO},
                 {"dns.", SUPPLY_DNS},
                 {"fs.", SUPPLY_FS},
                 {"zlib.", SUPPLY_ZLIB},
                 {"__filename", SUPPLY_OWN_PATH},
                 {"new", SUPPLY_SCRATCH | SUPPLY_OS}};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (strstr(text, SIGNS[i].sign)) exporter->supplies |= SIGNS[i].supplies;
}

void export_call(Exporter *exporter, const Statement *request) {
    const char *call = strcmp(request->call, "job") ? request->call : "crypto.pbkdf2";
    size_t row = 0;
    while (row < COUNT_OF(CALLS) && strcmp(CALLS[row].call, call) != 0) row++;
    if (row == COUNT_OF(CALLS)) {
        export_refuse(exporter, request->line, nullptr, "`%s`", call);
        return;
    }
    const char *first = request->fails ? CALLS[row].failing : CALLS[row].first;
    if (!first || (request->fails && strcmp(request->text.bytes, usual_error_code(call)) != 0)) {
        export_refuse(exporter, request->line, "a script can make a path missing, or compressed data bad",
                      "`%s` failing with %s", request->call, request->text.bytes);
        return;
    }
    note_time(exporter, request, call);
    char *text = new_text("%s(%s%s, ", call, first, CALLS[row].rest);
    note_supplies(exporter, text);
    fputs(text, exporter->to);
    free(text);
}
