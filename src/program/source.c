#include "program/source.h"

#include <errno.h>

#include "base/hash.h"
#include "base/text.h"
#include "base/utf8.h"

enum { READ_SIZE = 16 << 10, CONTEXT_BYTES = 100 };

bool read_whole_file(const char *path, size_t limit, LsText *text, char **error) {
    bool is_piped = !strcmp(path, "-");
    FILE *file = is_piped ? stdin : fopen(path, "rb");
    VEC(char) bytes = {};
    for (size_t got = READ_SIZE; file && got == READ_SIZE && bytes.count <= limit; bytes.count += got) {
        VEC_RESERVE(&bytes, bytes.count + READ_SIZE);
        got = fread(bytes.items + bytes.count, 1, READ_SIZE, file);
    }
    bool failed = !file || ferror(file);
    if (failed && errno == ENOMEM) system_failure("get memory");
    if (failed)
        *error = new_text("%s: cannot read it: %s\n", path, strerror(errno));
    else if (bytes.count > limit)
        *error = new_text("%s: it is larger than the limit of %zu MiB\n", path, limit >> 20);
    if (file && !is_piped) fclose(file);
    if (failed || bytes.count > limit) {
        free(bytes.items);
        return false;
    }
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the last read fell short of the room that it had */
    bytes.items[bytes.count] = '\0';
    *text = (LsText){bytes.items, bytes.count};
    return true;
}

static bool is_utf16(LsText text) {
    return text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff") ||
           (text.size >= 4 && ((!text.bytes[0] && !text.bytes[2]) || (!text.bytes[1] && !text.bytes[3])));
}

bool source_init(Source *source, const char *name, LsText text, char **error) {
    if (is_utf16(text)) {
        *error = new_text("%s: this file is saved as UTF-16\n  hint: save it as UTF-8\n", name);
        return false;
    }
    if (text_starts_with(text, "\xef\xbb\xbf")) text = (LsText){text.bytes + 3, text.size - 3};
    *source = (Source){.name = new_text("%s", name), .text = new_zeroed(text.size + 1)};
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] != '\r')
            source->text[source->size++] = text.bytes[i];
        else if (i + 1 == text.size || text.bytes[i + 1] != '\n')
            source->text[source->size++] = '\n';
    }
    return true;
}

bool source_read(Source *source, const char *path, char **error) {
    LsText text;
    if (!read_whole_file(path, SOURCE_LIMIT, &text, error)) return false;
    bool is_text = source_init(source, path, text, error);
    free((char *)text.bytes);
    return is_text;
}

void source_free(Source *source) {
    free(source->name);
    free(source->text);
}

uint64_t source_hash(const Source *source) {
    size_t size = source->size;
    while (size && source->text[size - 1] == '\n') size--;
    return hash_bytes(0, source->text, size);
}

int source_line_at(const Source *source, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset; i++) line += source->text[i] == '\n';
    return line;
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

size_t source_offset(const Source *source, int line, int column) {
    size_t at = 0;
    for (; at < source->size && line > 1; at++) line -= source->text[at] == '\n';
    for (; at < source->size && source->text[at] != '\n' && column > 1; column--)
        for (at++; continues_character(source->text[at]);) at++;
    return at;
}

static void print_excerpt(FILE *to, const char *text, size_t start, size_t end) {
    for (size_t at = start; at < end;) {
        size_t length = utf8_decode(text + at, end - at, nullptr);
        if (!length || (unsigned char)text[at] < ' ')
            fputc(text[at] == '\t' ? ' ' : '?', to);
        else
            fwrite(text + at, 1, length, to);
        at += length ? length : 1;
    }
}

char *source_message(const Source *source, size_t offset, size_t size, const char *message,
                     const char *hint) {
    const char *text = source->text;
    size_t start = offset, end = offset, column = 1;
    while (start && text[start - 1] != '\n') column += !continues_character(text[--start]);
    while (end < source->size && text[end] != '\n') end++;
    if (offset - start > CONTEXT_BYTES) start = offset - CONTEXT_BYTES;
    end = LESSER(end, offset + CONTEXT_BYTES);

    Builder builder;
    FILE *to = builder_open(&builder);
    fprintf(to, "%s:%d:%zu: %s\n  ", source->name, source_line_at(source, offset), column, message);
    print_excerpt(to, text, start, end);
    fprintf(to, "\n  %*s^", (int)utf8_width(text + start, offset - start), "");
    for (size_t i = utf8_width(text + offset, LESSER(size, end - offset)); i > 1; i--) fputc('~', to);
    fputc('\n', to);
    if (hint) fprintf(to, "  hint: %s\n", hint);
    return builder_close(&builder);
}
