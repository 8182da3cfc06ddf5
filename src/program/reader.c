#include "program/reader.h"

#include <ctype.h>
#include <math.h>

#include "base/text.h"
#include "base/utf8.h"

enum {
    HINT_SIZE = 200,
    SHOWN_BYTES = 40,
    NO_BREAK_SPACE = 0xa0,
    THIN_NO_BREAK_SPACE = 0x202f,
    WIDE_SPACE = 0x3000,
    BYTE_ORDER_MARK = 0xfeff
};

void reader_init(Reader *reader, const Source *source, size_t start, size_t end, char **error) {
    *reader = (Reader){.source = source,
                       .at = source->text + start,
                       .end = source->text + end,
                       .line = source_line_at(source, start),
                       .error = error};
}

/* ---- Mistakes ---- */

void reader_fail(Reader *reader, Token at, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = new_text_v(format, arguments);
    va_end(arguments);
    *reader->error = source_message(reader->source, (size_t)(at.text.bytes - reader->source->text),
                                    at.text.size, message, hint);
    free(message);
    longjmp(reader->on_error, 1);
}

void reader_expected(Reader *reader, const char *what, const char *example) {
    char hint[HINT_SIZE];
    snprintf(hint, sizeof hint, "for example: %s", example);
    reader_fail(reader, reader->token, hint, "expected %s", what);
}

void reader_unknown(Reader *reader, Token at, const char *what, const Spelling *spelling, const char *hint) {
    char guess[HINT_SIZE];
    if (spelling->best) snprintf(guess, sizeof guess, "did you mean `%s`?", spelling->best);
    if (spelling->best) hint = guess;
    if (at.text.size > SHOWN_BYTES) reader_fail(reader, at, hint, "unknown %s", what);
    reader_fail(reader, at, hint, "unknown %s `%.*s`", what, (int)at.text.size, at.text.bytes);
}

[[noreturn]] static void fail_here(Reader *reader, size_t size, const char *message, const char *hint) {
    reader_fail(reader, (Token){.text = {reader->at, size}}, hint, "%s", message);
}

/* ---- Tokens ---- */

static size_t peek_character(Reader *reader, uint32_t *code) {
    size_t length = utf8_decode(reader->at, (size_t)(reader->end - reader->at), code);
    if (!length || !*code) fail_here(reader, 1, "this is not UTF-8 text", "save the file as UTF-8");
    return length;
}

static bool is_curly_quote(uint32_t code) {
    return code >= 0x2018 && code <= 0x201f;
}

static bool is_full_width_sign(uint32_t code) {
    return code >= 0xff01 && code <= 0xff5e;
}

/* Not the joiners, which words in some scripts and emoji need. */
static bool is_invisible(uint32_t code) {
    return code == 0xad || code == 0x200b || code == 0x200e || code == 0x200f ||
           (code >= 0x202a && code <= 0x202e) || code == 0x2060;
}

static bool is_typeset_dash_or_dots(uint32_t code) {
    return (code >= 0x2010 && code <= 0x2015) || code == 0x2026 || code == 0x2212;
}

Stray stray_of(uint32_t code) {
    if (is_invisible(code))
        return (Stray){"there is an invisible character here", "delete it, or type the line again"};
    if (is_typeset_dash_or_dots(code))
        return (Stray){"this is a typeset dash or ellipsis", "type plain - and . signs"};
    if (is_curly_quote(code)) return (Stray){"this is a curly quote", "use straight quotes: \"text\""};
    if (is_full_width_sign(code))
        return (Stray){"this is a full-width character", "type it with a Latin keyboard layout"};
    if (code == '\033') return (Stray){"this is a terminal's colour code", "save the file as plain text"};
    return (Stray){};
}

/* As in JavaScript. Joining files leaves a byte-order mark in the middle. */
static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\t' || code == '\f' || code == NO_BREAK_SPACE ||
           (code >= 0x2000 && code <= 0x200a) || code == THIN_NO_BREAK_SPACE || code == WIDE_SPACE ||
           code == BYTE_ORDER_MARK;
}

static bool is_letter(uint32_t code) {
    if (code < 0x80) return isalpha((int)code) || code == '_' || code == '$';
    return !is_blank(code) && !stray_of(code).cause;
}

static void skip_blanks_and_comments(Reader *reader) {
    for (uint32_t code; reader->at < reader->end;) {
        size_t length = peek_character(reader, &code);
        if (code == '#' || (code == '/' && reader->at[1] == '/'))
            while (reader->at < reader->end && *reader->at != '\n') reader->at++;
        else if (is_blank(code))
            reader->at += length;
        else
            return;
    }
}

static void scan_word(Reader *reader) {
    for (uint32_t code; reader->at < reader->end;) {
        size_t length = peek_character(reader, &code);
        bool joins = (code == '.' || code == '-') && isalnum((unsigned char)reader->at[1]);
        if (!is_letter(code) && !(code >= '0' && code <= '9') && !joins) return;
        reader->at += length;
    }
}

static bool digit_at(const Reader *reader, int ahead) {
    return reader->at + ahead < reader->end && isdigit((unsigned char)reader->at[ahead]);
}

static void scan_number(Reader *reader) {
    while (digit_at(reader, 0) || (*reader->at == '_' && digit_at(reader, 1))) reader->at++;
    if (*reader->at == '.' && digit_at(reader, 1))
        for (reader->at++; digit_at(reader, 0);) reader->at++;
    else if (*reader->at == ',' && digit_at(reader, 1))
        fail_here(reader, 1, "a comma in a number can mean two things", "write 1500 or 1.5");
}

static void scan_string(Reader *reader) {
    const char *start = reader->at++;
    for (uint32_t code; reader->at < reader->end && *reader->at != '\n' && *reader->at != *start;) {
        if (*reader->at == '\\' && reader->at + 1 < reader->end && reader->at[1] != '\n') reader->at++;
        reader->at += peek_character(reader, &code);
    }
    if (reader->at == reader->end || *reader->at == '\n')
        reader_fail(reader, (Token){.text = {start, 1}},
                    "end it with the same straight quote, on the same line", "this string is never closed");
    reader->at++;
}

static TokenKind scan(Reader *reader) {
    if (reader->at >= reader->end) return TOKEN_END;
    uint32_t code;
    size_t length = peek_character(reader, &code);
    Stray stray = stray_of(code);
    if (stray.cause) fail_here(reader, length, stray.cause, stray.remedy);
    if (is_letter(code)) return scan_word(reader), TOKEN_WORD;
    if (digit_at(reader, 0)) return scan_number(reader), TOKEN_NUMBER;
    if (code == '"' || code == '\'') return scan_string(reader), TOKEN_STRING;
    if (code == '/' && reader->at[1] == '*')
        fail_here(reader, 2, "there are no block comments", "begin each line with # or //");
    reader->at += length;
    if (code == '.' && *reader->at == '.') return reader->at++, TOKEN_RANGE;
    reader->line += code == '\n';
    return code == '{'                   ? TOKEN_OPEN
           : code == '}'                 ? TOKEN_CLOSE
           : code == '\n' || code == ';' ? TOKEN_SEPARATOR
                                         : TOKEN_OTHER;
}

Token reader_take(Reader *reader) {
    reader->previous = reader->token;
    skip_blanks_and_comments(reader);
    Token token = {.text.bytes = reader->at, .line = reader->line};
    token.kind = scan(reader);
    token.text.size = (size_t)(reader->at - token.text.bytes);
    reader->token = token;
    return reader->previous;
}

/* ---- Values ---- */

bool token_is(Token token, const char *keyword) {
    return token.kind == TOKEN_WORD && token.text.size == strlen(keyword) &&
           !strncasecmp(token.text.bytes, keyword, token.text.size);
}

bool reader_accept(Reader *reader, const char *keyword) {
    if (!token_is(reader->token, keyword)) return false;
    reader_take(reader);
    return true;
}

void reader_keyword(Reader *reader, const char *keyword, const char *example) {
    char what[HINT_SIZE];
    snprintf(what, sizeof what, "`%s`", keyword);
    if (!reader_accept(reader, keyword)) reader_expected(reader, what, example);
}

bool reader_at_statement_end(const Reader *reader) {
    TokenKind kind = reader->token.kind;
    return kind == TOKEN_SEPARATOR || kind == TOKEN_CLOSE || kind == TOKEN_END;
}

void reader_statement_end(Reader *reader) {
    if (!reader_at_statement_end(reader))
        reader_fail(reader, reader->token, "a statement ends at a new line or `;`",
                    "expected the end of the statement");
}

bool read_statements(const Source *source, size_t start, size_t end,
                     void (*read)(void *context, Reader *reader), void *context, char **error) {
    Reader reader;
    reader_init(&reader, source, start, end, error);
    if (setjmp(reader.on_error)) return false;
    for (reader_take(&reader); reader.token.kind != TOKEN_END; reader_take(&reader)) {
        if (reader.token.kind == TOKEN_SEPARATOR) continue;
        read(context, &reader);
        reader_statement_end(&reader);
    }
    return true;
}

Token reader_name(Reader *reader, const char *example) {
    if (reader->token.kind != TOKEN_WORD) reader_expected(reader, "a name", example);
    return reader_take(reader);
}

static double number_of(Token token) {
    double value = 0, scale = 0;
    for (size_t i = 0; i < token.text.size; i++) {
        char c = token.text.bytes[i];
        if (c == '.') scale = 1;
        if (!isdigit((unsigned char)c)) continue;
        value = value * 10 + (c - '0');
        scale *= 10;
    }
    return scale ? value / scale : value;
}

int64_t reader_count(Reader *reader, int64_t least, int64_t most, const char *example) {
    if (reader->token.kind != TOKEN_NUMBER) reader_expected(reader, "a number", example);
    double value = number_of(reader->token);
    if (value != floor(value) || value < (double)least || value > (double)most) {
        char what[HINT_SIZE];
        snprintf(what, sizeof what, "a whole number from %lld to %lld", (long long)least, (long long)most);
        reader_expected(reader, what, example);
    }
    reader_take(reader);
    return (int64_t)value;
}

/* Milliseconds per unit, or 0 where none is written. */
static double accept_unit(Reader *reader) {
    if (reader_accept(reader, "ms")) return 1;
    if (reader_accept(reader, "s") || reader_accept(reader, "sec")) return 1000;
    return reader_accept(reader, "min") ? 60000 : 0;
}

static Token take_number(Reader *reader, const char *example) {
    if (reader->token.kind != TOKEN_NUMBER) reader_expected(reader, "a time", example);
    return reader_take(reader);
}

static Millis time_of(Reader *reader, Token number, double unit, Millis most) {
    if (!unit && number_of(number) != 0)
        reader_fail(reader, number, "write ms or s after it, as in 5ms or 1.5s", "this time has no unit");
    double exact = number_of(number) * unit;
    if (!(exact <= (double)most))
        reader_fail(reader, number, nullptr, "this time is longer than the limit of %lld ms",
                    (long long)most);
    if (fabs(exact - round(exact)) > 1e-6)
        reader_fail(reader, number, "Node's loop counts whole milliseconds",
                    "this time has a fraction of a millisecond");
    return (Millis)round(exact);
}

Millis reader_time(Reader *reader, Millis most, const char *example) {
    Token number = take_number(reader, example);
    return time_of(reader, number, accept_unit(reader), most);
}

Takes reader_range(Reader *reader, const char *example) {
    Token low = take_number(reader, example), high = low;
    double low_unit = accept_unit(reader), high_unit = low_unit;
    if (text_equal(reader->token.text, text_of("-")))
        reader_fail(reader, reader->token, "for example: 1..5ms", "a range is written with two dots");
    if (reader->token.kind == TOKEN_RANGE) {
        reader_take(reader);
        high = take_number(reader, example);
        high_unit = accept_unit(reader);
    }
    Millis most = time_of(reader, high, high_unit, LONGEST_TIME_MS);
    Millis least = time_of(reader, low, low_unit ? low_unit : high_unit, LONGEST_TIME_MS);
    if (least > most) reader_fail(reader, low, "put the shorter time first", "this range runs backwards");
    return (Takes){least, most};
}

LsText reader_string(Reader *reader, const char *example) {
    static const char ESCAPES[] = "nrt\\\"'", MEANINGS[] = "\n\r\t\\\"'";
    if (reader->token.kind != TOKEN_STRING) reader_expected(reader, "text in quotes", example);
    LsText quoted = reader_take(reader).text;
    char *text = new_zeroed(quoted.size);
    size_t size = 0;
    for (const char *at = quoted.bytes + 1; at < quoted.bytes + quoted.size - 1; at++) {
        if (*at != '\\') {
            text[size++] = *at;
        } else if (strchr(ESCAPES, at[1])) {
            text[size++] = MEANINGS[strchr(ESCAPES, *++at) - ESCAPES];
        } else if (at[1] == 'x' && isxdigit((unsigned char)at[2]) && isxdigit((unsigned char)at[3])) {
            text[size++] = (char)strtol((char[]){at[2], at[3], 0}, nullptr, 16);
            at += 3;
        } else {
            free(text);
            reader_fail(reader, (Token){.text = {at, 2}},
                        "the escapes are \\n, \\r, \\t, \\x1b, \\\", \\' and \\\\", "unknown escape");
        }
    }
    return (LsText){text, size};
}
