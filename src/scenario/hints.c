/* What to say of a word that begins no statement. */
#include "base/text.h"
#include "program/calls.h"
#include "scenario/parser.h"

/* What a JavaScript programmer's fingers type, and the word for it here. */
static const struct {
    const char *habit, *keyword;
} HABITS[] = {
    {"setTimeout", "timeout"},
    {"timer", "timeout"},
    {"setInterval", "interval"},
    {"setImmediate", "immediate"},
    {"nextTick", "tick"},
    {"process.nextTick", "tick"},
    {"queueMicrotask", "microtask"},
    {"Promise.resolve", "promise"},
    {"then", "promise"},
    {"console.log", "log"},
    {"print", "log"},
    {"clearTimeout", "clear"},
    {"clearInterval", "clear"},
    {"clearImmediate", "clear"},
    {"process.on", "on"},
    {"process.once", "once"},
    {"process.exit", "exit"},
    {"sleep", "busy"},
    {"for", "repeat"},
    {"while", "repeat"},
    {"if", "first"},
    {"def", "function"},
    {"readFile", "fs.readFile"},
    {"writeFile", "fs.writeFile"},
    {"fs.promises.readFile", "await fs.readFile"},
    {"net.createServer", "listen"},
    {"net.connect", "connect"},
    {"send", "write"},
    {"esm", "module"},
};

/* Words that belong inside another statement. */
static const struct {
    const char *word, *hint;
} STRAYS[] = {
    {"else", "it follows the block of `first N times`"},
    {"catch", "it follows the block of `try`"},
    {"takes", "it follows a call on the same line, as in `fs.readFile takes 5ms { }`"},
};

static const char *keyword_for_habit(const Spelling *among_keywords) {
    Spelling spelling = *among_keywords;
    for (size_t i = 0; i < COUNT_OF(HABITS); i++) spelling_offer(&spelling, HABITS[i].habit);
    for (size_t i = 0; i < COUNT_OF(HABITS); i++)
        if (spelling.best == HABITS[i].habit) return HABITS[i].keyword;
    return spelling.best;
}

static bool is_function(const Parser *parser, Token word) {
    VEC_EACH (mention, &parser->mentions)
        if (mention->defines == THING_FUNCTION && text_equal(mention->token.text, word.text)) return true;
    return false;
}

void fail_unknown_statement(Parser *parser) {
    Reader *reader = &parser->reader;
    Token word = reader->token;
    if (word.kind == TOKEN_OPEN)
        reader_fail(reader, word, "put `{` on the line of the statement that it belongs to",
                    "this block belongs to no statement");
    if (word.kind != TOKEN_WORD) reader_expected(reader, "a statement", "timeout 5ms { log \"timer\" }");
    Spelling spelling = {.wrong = word.text};
    if (is_function(parser, word))
        reader_unknown(reader, word, "statement", &spelling, "to run a function, write `call` before it");
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++)
        if (token_is(word, STRAYS[i].word))
            reader_fail(reader, word, STRAYS[i].hint, "`%s` cannot begin a statement", STRAYS[i].word);

#define OFFER_KEYWORD(kind, keyword, ...) spelling_offer(&spelling, keyword);
    STATEMENTS(OFFER_KEYWORD)
    spelling_offer(&spelling, "module");
    spelling_offer(&spelling, "commonjs");
    directives_offer_keywords(&spelling);
    pool_calls_offer(&spelling);
    spelling.best = keyword_for_habit(&spelling);
    reader_unknown(reader, word, "statement", &spelling,
                   "the common ones are log, timeout, interval, immediate, tick, promise and fs.readFile");
}
