#include "search/token.h"

#include <ctype.h>

#include "base/text.h"
#include "program/program.h"

static const char DIGITS[] = "0123456789abcdefghjkmnpqrstvwxyz";

/* A number takes four bits per digit, lowest first; the fifth bit says that more follow. */
enum { FORMAT = 1, BASE = 32, MORE = 16, SOURCE_DIGITS = 4, MOST_ANSWERS = 1 << 24 };
/* An entry is the gap since the last answer, with these flags, then the fields that they announce. */
enum { HAS_COUNT = 1, HAS_VALUE = 2, FLAG_BITS = 2 };

typedef VEC(char) Digits;

static uint64_t source_mark(const LsProgram *program) {
    return source_hash(&program->source) % ((uint64_t)1 << (5 * SOURCE_DIGITS));
}

static char check_digit(const char *digits, size_t count) {
    return (char)(hash_bytes(0, digits, count) % BASE);
}

static void put_number(Digits *digits, uint64_t number) {
    for (; number >= MORE; number /= MORE) VEC_PUSH(digits, (char)(number % MORE + MORE));
    VEC_PUSH(digits, (char)number);
}

static uint64_t gap_before(const Answers *answers, size_t i) {
    return answers->items[i].index - (i ? answers->items[i - 1].index + 1 : 0);
}

char *token_write(const LsProgram *program, const Answers *answers) {
    Digits digits = {};
    put_number(&digits, FORMAT);
    put_number(&digits, (uint64_t)program->node->major / 2);
    uint64_t mark = source_mark(program);
    for (int i = 0; i < SOURCE_DIGITS; i++, mark /= BASE) VEC_PUSH(&digits, (char)(mark % BASE));
    for (size_t i = 0, count; i < answers->count; i += count) {
        uint64_t gap = gap_before(answers, i);
        uint32_t value = answers->items[i].value;
        for (count = 1; i + count < answers->count && gap_before(answers, i + count) == gap &&
                        answers->items[i + count].value == value;)
            count++;
        put_number(&digits, gap << FLAG_BITS | (value > 1 ? HAS_VALUE : 0) | (count > 1 ? HAS_COUNT : 0));
        if (value > 1) put_number(&digits, value);
        if (count > 1) put_number(&digits, count);
    }
    char check = check_digit(digits.items, digits.count);
    VEC_PUSH(&digits, check);
    VEC_EACH (digit, &digits) *digit = DIGITS[(int)*digit];
    VEC_PUSH(&digits, '\0');
    return digits.items;
}

typedef struct Cursor {
    const char *at, *end;
    bool failed;
} Cursor;

static uint64_t take_digit(Cursor *cursor) {
    cursor->failed |= cursor->at == cursor->end;
    return cursor->failed ? 0 : (uint64_t)*cursor->at++;
}

static uint64_t take_number(Cursor *cursor, uint64_t most) {
    uint64_t number = 0, digit = MORE;
    for (int shift = 0; digit >= MORE && shift < 60; shift += 4)
        number |= ((digit = take_digit(cursor)) % MORE) << shift;
    cursor->failed |= digit >= MORE || number > most;
    return cursor->failed ? 0 : number;
}

static void take_answers(Cursor *cursor, Answers *answers) {
    for (uint64_t index = 0; cursor->at < cursor->end && !cursor->failed;) {
        uint64_t head = take_number(cursor, (uint64_t)UINT32_MAX << FLAG_BITS);
        uint64_t value = head & HAS_VALUE ? take_number(cursor, UINT32_MAX) : 1;
        uint64_t count = head & HAS_COUNT ? take_number(cursor, MOST_ANSWERS) : 1;
        cursor->failed |= !value || answers->count + count > MOST_ANSWERS;
        for (; count && !cursor->failed; count--, index++)
            VEC_PUSH(answers, (Answer){index += head >> FLAG_BITS, (uint32_t)value});
    }
}

static char *read_digits(const LsProgram *program, const char *digits, size_t count, Answers *answers) {
    const char *damaged =
        "this is not a whole replay token\n  hint: copy it from the output of explore, sweep or check\n";
    if (!count || digits[count - 1] != check_digit(digits, count - 1)) return new_text("%s", damaged);
    Cursor cursor = {digits, digits + count - 1, false};
    uint64_t format = take_number(&cursor, UINT16_MAX), major = take_number(&cursor, UINT16_MAX) * 2,
             mark = 0;
    if (format > FORMAT)
        return new_text("this replay token is of format %d, which needs a newer loopsim\n", (int)format);
    for (int i = 0; i < SOURCE_DIGITS; i++) mark |= take_digit(&cursor) << (5 * i);
    take_answers(&cursor, answers);
    if (cursor.failed || !format) return new_text("%s", damaged);
    if (mark != source_mark(program))
        return new_text(
            "this replay token is for another program, or %s has changed since\n  hint: search again for a new token\n",
            program->source.name);
    if (major != (uint64_t)program->node->major)
        return new_text("this replay token is for Node %d, not %d\n  hint: add --node %d\n", (int)major,
                        program->node->major, (int)major);
    return nullptr;
}

bool token_read(const LsProgram *program, const char *token, Answers *answers, char **error) {
    size_t count = strlen(token);
    char *digits = new_zeroed(count);
    for (size_t i = 0; i < count; i++) {
        const char *digit = strchr(DIGITS, tolower((unsigned char)token[i]));
        if (digit)
            digits[i] = (char)(digit - DIGITS);
        else
            count = 0;
    }
    *error = read_digits(program, digits, count, answers);
    free(digits);
    return !*error;
}
