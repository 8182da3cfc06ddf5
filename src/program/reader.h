/* The words, numbers and strings of scenarios and of `// loopsim:` comments.
 *
 * A mistake jumps to `on_error`, so whatever a parser allocates must already have an owner. */
#ifndef PROGRAM_READER_H
#define PROGRAM_READER_H

#include <setjmp.h>

#include "base/spelling.h"
#include "kernel/pool.h"
#include "program/source.h"

/* Ten days, so that no sum of times can overflow. Timers take Node's own longest delay. */
#define LONGEST_TIME_MS ((Millis)10 * 24 * 3600 * 1000)

typedef enum TokenKind {
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_RANGE,
    TOKEN_SEPARATOR, /* a new line or `;` */
    TOKEN_OTHER,
    TOKEN_END,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    LsText text;
    int line;
} Token;

typedef struct Reader {
    const Source *source;
    const char *at, *end;
    int line;
    Token token, previous; /* `token` is the next one, not yet taken */
    jmp_buf on_error;
    char **error;
} Reader;

/* Call setjmp(reader->on_error) next, and then reader_take for the first token. */
void reader_init(Reader *reader, const Source *source, size_t start, size_t end, char **error);
Token reader_take(Reader *reader);

/* For text without blocks: calls `read` for each statement from `start` to `end`. False after a mistake. */
bool read_statements(const Source *source, size_t start, size_t end,
                     void (*read)(void *context, Reader *reader), void *context, char **error);

/* What a word processor, an input method or a terminal leaves in code. Any other character gives NULLs. */
typedef struct Stray {
    const char *cause, *remedy;
} Stray;

Stray stray_of(uint32_t code);

/* Keywords match in any letter case. */
bool token_is(Token token, const char *keyword);
bool reader_accept(Reader *reader, const char *keyword);
bool reader_at_statement_end(const Reader *reader);

/* Each of these takes one thing or fails, with `example` in the hint. */
void reader_keyword(Reader *reader, const char *keyword, const char *example);
Token reader_name(Reader *reader, const char *example);
int64_t reader_count(Reader *reader, int64_t least, int64_t most, const char *example);
Millis reader_time(Reader *reader, Millis most, const char *example); /* 5ms, 5 ms, 1.5s */
Takes reader_range(Reader *reader, const char *example);              /* 5ms, 1..5ms, 500ms..2s */
LsText reader_string(Reader *reader, const char *example);            /* the caller frees it */
void reader_statement_end(Reader *reader);

/* `hint` may be nullptr. */
[[noreturn]] void reader_fail(Reader *reader, Token at, const char *hint, const char *format, ...)
    PRINTF_LIKE(4);
[[noreturn]] void reader_expected(Reader *reader, const char *what, const char *example);
/* "unknown statement `x`", with the nearest known word, or else with `hint`. */
[[noreturn]] void reader_unknown(Reader *reader, Token at, const char *what, const Spelling *spelling,
                                 const char *hint);

#endif
