/* A file's text, and messages that point into it. */
#ifndef PROGRAM_SOURCE_H
#define PROGRAM_SOURCE_H

#include "base/memory.h"
#include "loopsim/loopsim.h"

enum { SOURCE_LIMIT = 32 << 20 };

typedef struct Source {
    char *name; /* as the user gave it */
    char *text; /* UTF-8 with no byte-order mark and no carriage returns; it ends in a NUL */
    size_t size;
} Source;

/* Reads a whole file, or standard input for "-". The caller frees the bytes. */
bool read_whole_file(const char *path, size_t limit, LsText *text, char **error);

bool source_init(Source *source, const char *name, LsText text, char **error);
/* The two above, within SOURCE_LIMIT. */
bool source_read(Source *source, const char *path, char **error);
void source_free(Source *source);

/* Blank lines at the end do not count. */
uint64_t source_hash(const Source *source);

/* From 1. */
int source_line_at(const Source *source, size_t offset);
/* Both count from 1, and columns count characters. */
size_t source_offset(const Source *source, int line, int column);

/* File, line, column, the line itself, a caret under `size` bytes, and the hint unless it is nullptr. */
char *source_message(const Source *source, size_t offset, size_t size, const char *message, const char *hint);

#endif
