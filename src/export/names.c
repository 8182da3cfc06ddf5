/* A scenario's names as JavaScript identifiers. Only those that the exporter makes up hold a `$`. */
#include <ctype.h>

#include "base/utf8.h"
#include "export/exporter.h"

enum { FIRST_IDEOGRAPH = 0x4e00, LAST_IDEOGRAPH = 0x9fa5 };

/* The words of the language, and those that the script uses itself. */
static const char TAKEN[] =
    " arguments async await break case catch class const continue debugger default delete do else enum eval"
    " export extends false finally for function if implements import in instanceof interface let new null"
    " package private protected public return static super switch this throw true try typeof undefined var"
    " void while with yield"
    " __dirname __filename BigInt Buffer busy clearImmediate clearInterval clearTimeout console crypto dns Error"
    " error exports fs interval left module net newFile newFolder newLink newPath os paths process Promise"
    " queueMicrotask reject require resolve round scratch server setImmediate setInterval setTimeout socket"
    " zlib ";

static bool is_identifier(const char *text) {
    for (size_t size = strlen(text), length; size; text += length, size -= length) {
        uint32_t code = 0;
        length = utf8_decode(text, size, &code);
        bool is_plain = code < 0x80 && (isalnum((int)code) || code == '_');
        if (!is_plain && (code < FIRST_IDEOGRAPH || code > LAST_IDEOGRAPH)) return false;
    }
    return true;
}

void export_name(Exporter *exporter, const Name *name) {
    if (!is_identifier(name->text)) {
        fputc('$', exporter->to);
        for (const unsigned char *at = (const unsigned char *)name->text; *at; at++)
            fprintf(exporter->to, *at < 0x80 && isalnum(*at) ? "%c" : "_%02x", *at);
        return;
    }
    char *spaced = new_text(" %s ", name->text);
    fprintf(exporter->to, "%s%s", name->text, strstr(TAKEN, spaced) ? "$" : "");
    free(spaced);
}

void export_slot(Exporter *exporter, int32_t slot) {
    const Name *name = exporter->scenario->slots.items[slot];
    if (name)
        export_name(exporter, name);
    else
        fprintf(exporter->to, "times$%d", slot + 1);
}
