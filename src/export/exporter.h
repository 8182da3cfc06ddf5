/* Writes a scenario as a Node script. The script keeps to the syntax of Node 10. */
#ifndef EXPORT_EXPORTER_H
#define EXPORT_EXPORTER_H

#include "base/text.h"
#include "scenario/syntax.h"

/* What the statements have used, and so the top of the script must supply. */
typedef enum Supply {
    SUPPLY_CRYPTO = 1 << 0,
    SUPPLY_DNS = 1 << 1,
    SUPPLY_FS = 1 << 2,
    SUPPLY_NET = 1 << 3,
    SUPPLY_OS = 1 << 4,
    SUPPLY_ZLIB = 1 << 5,
    SUPPLY_BUSY = 1 << 6,
    SUPPLY_OWN_PATH = 1 << 7,
    SUPPLY_SCRATCH = 1 << 8,
} Supply;

typedef struct Exporter {
    const LsProgram *program;
    const Scenario *scenario;
    FILE *to;
    unsigned depth;
    const char *subject; /* the variable of the server or socket whose block this is */
    unsigned supplies;
    bool may_throw;
    VEC(DeclaredTime) times; /* of each call that is used; the names are not owned */
    char *error;             /* the first refusal */
} Exporter;

void export_block(Exporter *exporter, const Statement *block);
/* The call up to its callback, as in `fs.stat(__filename, `. */
void export_call(Exporter *exporter, const Statement *request);
void export_name(Exporter *exporter, const Name *name);
/* The variable that a run keeps in this slot. */
void export_slot(Exporter *exporter, int32_t slot);
/* "... cannot be exported". The export goes on, but its text is thrown away. */
void export_refuse(Exporter *exporter, int line, const char *hint, const char *format, ...) PRINTF_LIKE(4);

#endif
