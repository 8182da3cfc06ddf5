#include "program/directives.h"

#include "base/text.h"
#include "program/calls.h"

static const char *const KEYWORDS[] = {"node", "jitter", "max-lag", "pool-size", "expect", "tcp"};

void directives_init(Directives *directives) {
    *directives =
        (Directives){.node = LS_UNSET, .jitter = LS_UNSET, .max_lag = LS_UNSET, .pool_threads = LS_UNSET};
}

void directives_free(Directives *directives) {
    VEC_EACH (expectation, &directives->expectations) {
        VEC_EACH (line, &expectation->lines) free((char *)line->bytes);
        free(expectation->lines.items);
        free(expectation->written);
    }
    free(directives->expectations.items);
    VEC_EACH (time, &directives->times) free(time->call);
    free(directives->times.items);
}

bool is_directive(Token word) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (token_is(word, KEYWORDS[i])) return true;
    return false;
}

void directives_offer_keywords(Spelling *spelling) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) spelling_offer(spelling, KEYWORDS[i]);
}

/* ---- Expectations ---- */

static void read_line(Reader *reader, Expectation *expectation, const char *example) {
    Token token = reader->token;
    LsText line = reader_string(reader, example);
    VEC_PUSH(&expectation->lines, line);
    if (memchr(line.bytes, '\n', line.size))
        reader_fail(reader, token, "give each line its own quotes",
                    "an expectation speaks of single lines of output");
}

/* pair = string [ ( "before" | "after" ) string ] */
static void read_pair(Reader *reader, Expectation *expectation) {
    const char *example = "expect always \"a\" before \"b\"";
    read_line(reader, expectation, example);
    if (reader_at_statement_end(reader)) return;
    bool reversed = reader_accept(reader, "after");
    if (!reversed) reader_keyword(reader, "before", example);
    read_line(reader, expectation, example);
    LsText *lines = expectation->lines.items, first = lines[reversed];
    lines[1] = lines[!reversed];
    lines[0] = first;
}

/* timed = string "at" range */
static void read_timed(Directives *directives, Reader *reader, Expectation *expectation) {
    const char *example = "expect \"timer\" at 100..110ms";
    if (directives->timed_count == MOST_TIMED_EXPECTATIONS)
        reader_fail(reader, reader->token, nullptr, "a file may have at most %d expectations with `at`",
                    MOST_TIMED_EXPECTATIONS);
    expectation->kind = EXPECT_AT;
    expectation->timed_bit = (uint64_t)1 << directives->timed_count++;
    read_line(reader, expectation, example);
    reader_keyword(reader, "at", example);
    expectation->when = reader_range(reader, example);
}

static ExpectationKind read_kind(Reader *reader) {
    static const char *const KINDS[] = {[EXPECT_ORDER] = "order",
                                        [EXPECT_ALWAYS] = "always",
                                        [EXPECT_SOMETIMES] = "sometimes",
                                        [EXPECT_NEVER] = "never",
                                        [EXPECT_EXIT] = "exit"};
    Spelling spelling = {.wrong = reader->token.text};
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        if (!KINDS[kind]) continue;
        if (reader_accept(reader, KINDS[kind])) return (ExpectationKind)kind;
        spelling_offer(&spelling, KINDS[kind]);
    }
    if (reader->token.kind != TOKEN_WORD)
        reader_expected(reader, "an expectation", "expect always \"a\" before \"b\"");
    reader_unknown(reader, reader->token, "expectation", &spelling,
                   "there are order, always, sometimes, never, exit, and \"line\" at TIME");
}

/* expectation = "expect" ( "order" { string } | ( "always" | "sometimes" | "never" ) pair | timed | "exit"
 * count ) */
static void read_expectation(Directives *directives, Reader *reader) {
    Token start = reader->previous;
    VEC_PUSH(&directives->expectations, (Expectation){.line = start.line});
    Expectation *expectation = &VEC_LAST(&directives->expectations);
    if (reader->token.kind == TOKEN_STRING)
        read_timed(directives, reader, expectation);
    else if ((expectation->kind = read_kind(reader)) == EXPECT_EXIT)
        expectation->exit_code = (int)reader_count(reader, 0, 255, "expect exit 1");
    else if (expectation->kind != EXPECT_ORDER)
        read_pair(reader, expectation);
    else
        while (!reader_at_statement_end(reader)) read_line(reader, expectation, "expect order \"a\" \"b\"");
    LsText last = reader->previous.text;
    expectation->written = new_copy(start.text.bytes, (size_t)(last.bytes + last.size - start.text.bytes));
}

/* ---- Settings and times ---- */

static void set_once(Reader *reader, Token keyword, int64_t *setting, int64_t value) {
    if (*setting != LS_UNSET && *setting != value)
        reader_fail(reader, keyword, "keep one of the two", "`%.*s` is already set", (int)keyword.text.size,
                    keyword.text.bytes);
    *setting = value;
}

static int64_t read_node(Reader *reader) {
    int64_t major = reader_count(reader, 0, 999, "node 24");
    if (!profile_find((int)major))
        reader_fail(reader, reader->previous, "the simulated versions are " LS_NODE_VERSIONS,
                    "Node %d is not simulated", (int)major);
    return major;
}

/* declared-time = call "takes" range */
static void read_time(Directives *directives, Reader *reader, const char *call) {
    const char *example = "fs.readFile takes 1..5ms";
    Token name = reader->previous;
    reader_keyword(reader, "takes", example);
    Takes takes = reader_range(reader, example);
    if (directives_takes(directives, call).least >= 0)
        reader_fail(reader, name, "keep one of the two", "`%s` already has a time", call);
    VEC_PUSH(&directives->times, (DeclaredTime){new_text("%s", call), takes});
}

bool directives_accept(Directives *directives, Reader *reader) {
    Token word = reader->token;
    if (!is_directive(word)) return false;
    reader_take(reader);
    if (token_is(word, "node"))
        set_once(reader, word, &directives->node, read_node(reader));
    else if (token_is(word, "jitter"))
        set_once(reader, word, &directives->jitter, reader_time(reader, LS_LONGEST_LAG_MS, "jitter 2ms"));
    else if (token_is(word, "max-lag"))
        set_once(reader, word, &directives->max_lag, reader_time(reader, LS_LONGEST_LAG_MS, "max-lag 10ms"));
    else if (token_is(word, "pool-size"))
        set_once(reader, word, &directives->pool_threads,
                 reader_count(reader, 1, MOST_POOL_THREADS, "pool-size 2"));
    else if (token_is(word, "tcp"))
        read_time(directives, reader, "tcp");
    else
        read_expectation(directives, reader);
    return true;
}

static void read_in_comment(void *directives, Reader *reader) {
    if (directives_accept(directives, reader)) return;
    Token word = reader_name(reader, "// loopsim: expect always \"a\" before \"b\"");
    if (pool_call_name(word)) {
        read_time(directives, reader, pool_call_name(word));
        return;
    }
    Spelling spelling = {.wrong = word.text};
    directives_offer_keywords(&spelling);
    pool_calls_offer(&spelling);
    reader_unknown(
        reader, word, "directive", &spelling,
        "a comment takes node, jitter, max-lag, pool-size, expect, or a time such as `fs.readFile takes 5ms`");
}

bool directives_read_comment(Directives *directives, const Source *source, size_t start, size_t end,
                             char **error) {
    return read_statements(source, start, end, read_in_comment, directives, error);
}

Takes directives_takes(const Directives *directives, const char *call) {
    VEC_EACH (time, &directives->times)
        if (strcmp(time->call, call) == 0) return time->takes;
    return UNDECLARED;
}

uint64_t directives_mistimed(const Directives *directives, LsText line, Millis now) {
    uint64_t broken = 0;
    VEC_EACH (expectation, &directives->expectations)
        if (expectation->kind == EXPECT_AT &&
            (now < expectation->when.least || now > expectation->when.most) &&
            text_equal(expectation->lines.items[0], line))
            broken |= expectation->timed_bit;
    return broken;
}
