/* One function for each rule of the grammar. */
#include <ctype.h>

#include "base/text.h"
#include "loop/timers.h"
#include "program/calls.h"
#include "scenario/parser.h"

enum { MOST_ROUNDS = 1000000000, HIGHEST_EXIT_CODE = 255 };

#define EVENT_ROW(event, word, emitters) {word, emitters},
static const struct {
    const char *word;
    unsigned emitters;
} EVENTS[] = {SCENARIO_EVENTS(EVENT_ROW)};

const char *event_name(EventName event) {
    return EVENTS[event].word;
}

Scope function_scope(const Parser *parser, bool may_await) {
    Scope scope = parser->scope;
    scope.may_await = may_await;
    scope.is_in_function = true;
    return scope;
}

void require_top_level(Parser *parser, const Statement *statement) {
    if (parser->scope.depth)
        reader_fail(&parser->reader, parser->reader.previous,
                    "move it out of the braces; its name is known everywhere",
                    "`%s` cannot be inside a block", statement_keyword(statement));
}

/* Takes the keyword even if it is on a later line. */
static bool accept_below(Reader *reader, const char *keyword) {
    Reader before = *reader;
    while (reader->token.kind == TOKEN_SEPARATOR) reader_take(reader);
    if (reader_accept(reader, keyword)) return true;
    *reader = before;
    return false;
}

/* ---- Actions and control ---- */

/* log = "log" string */
void parse_log(Parser *parser, Statement *statement) {
    LsText line = reader_string(&parser->reader, statement_example(statement));
    char *ended = new_copy(line.bytes, line.size + 1);
    ended[line.size] = '\n';
    statement->text = (LsText){ended, line.size + 1};
    free((char *)line.bytes);
}

/* busy = "busy" time */
void parse_busy(Parser *parser, Statement *statement) {
    statement->time = reader_time(&parser->reader, LONGEST_TIME_MS, statement_example(statement));
}

/* repeat = "repeat" count [ "times" ] block */
void parse_repeat(Parser *parser, Statement *statement) {
    statement->number = reader_count(&parser->reader, 0, MOST_ROUNDS, statement_example(statement));
    reader_accept(&parser->reader, "times");
    statement->body = parse_block(parser, statement, parser->scope);
}

/* first = "first" ( "time" | count ( "times" | "time" ) ) block [ "else" block ] */
void parse_first(Parser *parser, Statement *statement) {
    Reader *reader = &parser->reader;
    const char *example = statement_example(statement);
    statement->number = token_is(reader->token, "time") ? 1 : reader_count(reader, 0, MOST_ROUNDS, example);
    if (!reader_accept(reader, "time")) reader_keyword(reader, "times", example);
    statement->slot = names_new_slot(parser->scenario, nullptr);
    statement->body = parse_block(parser, statement, parser->scope);
    if (accept_below(reader, "else")) statement->otherwise = parse_block(parser, statement, parser->scope);
}

/* function = "function" name block */
void parse_function(Parser *parser, Statement *statement) {
    require_top_level(parser, statement);
    names_define(parser, statement, THING_FUNCTION);
    statement->body = parse_block(parser, statement, function_scope(parser, false));
}

/* use = ( "call" | "clear" | "refresh" | "ref" | "unref" ) name */
void parse_use(Parser *parser, Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_CALL: names_use(parser, statement, THING_FUNCTION); break;
    case STATEMENT_REFRESH: names_use(parser, statement, THING_TIMER); break;
    case STATEMENT_CLEAR: names_use(parser, statement, THING_TIMER | THING_IMMEDIATE); break;
    default: names_use(parser, statement, THING_TIMER | THING_IMMEDIATE | THING_CHANNEL);
    }
}

/* throw = "throw" [ string ] */
void parse_throw(Parser *parser, Statement *statement) {
    statement->text = reader_at_statement_end(&parser->reader)
                          ? text_copy(text_of("thrown"))
                          : reader_string(&parser->reader, statement_example(statement));
}

/* try = "try" block "catch" block */
void parse_try(Parser *parser, Statement *statement) {
    statement->body = parse_block(parser, statement, parser->scope);
    if (!accept_below(&parser->reader, "catch"))
        reader_expected(&parser->reader, "`catch`", statement_example(statement));
    statement->otherwise = parse_block(parser, statement, parser->scope);
}

/* exit = "exit" [ count ] */
void parse_exit(Parser *parser, Statement *statement) {
    if (!reader_at_statement_end(&parser->reader))
        statement->number = reader_count(&parser->reader, 0, HIGHEST_EXIT_CODE, statement_example(statement));
}

/* ---- Scheduling ---- */

/* callback = [ block ] */
void parse_callback(Parser *parser, Statement *statement) {
    Reader *reader = &parser->reader;
    if (reader_at_statement_end(reader)) return;
    if (statement->is_awaited)
        reader_fail(reader, reader->token, "what comes after it goes on the next line",
                    "what is awaited takes no name and no block");
    statement->body = parse_block(parser, statement, function_scope(parser, false));
}

static void parse_named_callback(Parser *parser, Statement *statement, Thing thing) {
    if (!statement->is_awaited && reader_accept(&parser->reader, "as"))
        names_define(parser, statement, thing);
    parse_callback(parser, statement);
}

/* timer = ( "timeout" time | "interval" time [ "times" count ] ) [ "as" name ] callback */
void parse_timer(Parser *parser, Statement *statement) {
    Reader *reader = &parser->reader;
    statement->time = reader_time(reader, LONGEST_DELAY_MS, statement_example(statement));
    if (statement->kind == STATEMENT_INTERVAL && reader_accept(reader, "times"))
        statement->number = reader_count(reader, 1, MOST_ROUNDS, statement_example(statement));
    parse_named_callback(parser, statement, THING_TIMER);
}

/* immediate = "immediate" [ "as" name ] callback */
void parse_immediate(Parser *parser, Statement *statement) {
    parse_named_callback(parser, statement, THING_IMMEDIATE);
}

const char *usual_error_code(const char *call) {
    if (!strncmp(call, "fs.", strlen("fs."))) return "ENOENT";
    if (!strncmp(call, "zlib.", strlen("zlib."))) return "Z_DATA_ERROR";
    return strcmp(call, "dns.lookup") ? "EFAILED" : "ENOTFOUND";
}

static LsText parse_error_code(Reader *reader, const char *call) {
    if (reader->token.kind != TOKEN_WORD || token_is(reader->token, "takes"))
        return text_copy(text_of(usual_error_code(call)));
    Token word = reader_take(reader);
    char *code = new_copy(word.text.bytes, word.text.size);
    for (char *at = code; *at; at++) *at = (char)toupper((unsigned char)*at);
    return (LsText){code, word.text.size};
}

/* request = call { "takes" range | "fails" [ code ] } callback */
void parse_request(Parser *parser, Statement *statement) {
    Reader *reader = &parser->reader;
    statement->call = pool_call_name(reader->previous);
    statement->takes = UNDECLARED;
    for (;;) {
        if (statement->takes.least < 0 && reader_accept(reader, "takes")) {
            statement->takes = reader_range(reader, statement_example(statement));
        } else if (!statement->fails && reader_accept(reader, "fails")) {
            statement->fails = true;
            statement->text = parse_error_code(reader, statement->call);
        } else {
            break;
        }
    }
    parse_callback(parser, statement);
}

/* async = "async" block */
void parse_async(Parser *parser, Statement *statement) {
    statement->body = parse_block(parser, statement, function_scope(parser, true));
}

static bool can_be_awaited(Token word) {
    return token_is(word, "async") || token_is(word, "timeout") || token_is(word, "immediate") ||
           token_is(word, "tick") || pool_call_name(word);
}

/* await = "await" [ async | "timeout" time | "immediate" | "tick" | request ] */
void parse_await(Parser *parser, Statement *statement) {
    Reader *reader = &parser->reader;
    if (!parser->scope.may_await)
        reader_fail(reader, reader->previous,
                    "put `async { }` around it, inside the callback if it is in one; or begin the file with "
                    "`module` for a top-level await",
                    "`await` is outside an async block");
    parser->scenario->has_top_level_await |= !parser->scope.is_in_function;
    if (reader_at_statement_end(reader)) return;
    if (!can_be_awaited(reader->token))
        reader_fail(reader, reader->token,
                    "await takes nothing, `async { }`, `timeout 5ms`, `immediate`, `tick`, or a call such as "
                    "`fs.readFile`",
                    "this cannot be awaited");
    statement->body = parse_statement(parser);
}

/* ---- Events ---- */

static const char *events_here(const Parser *parser) {
    if (parser->scope.subject == THING_SERVER) return "a server has listening, connection, error and close";
    if (parser->scope.subject == THING_SOCKET)
        return "a socket has connect, data, end, finish, error and close";
    return "the process has uncaughtException, unhandledRejection, beforeExit and exit";
}

static EventName parse_event(Parser *parser, const Statement *statement) {
    Reader *reader = &parser->reader;
    if (reader->token.kind != TOKEN_WORD) reader_expected(reader, "an event", statement_example(statement));
    Spelling spelling = {.wrong = reader->token.text};
    for (EventName event = 0; event < EVENT_NAME_COUNT; event++) {
        bool is_emitted = EVENTS[event].emitters & (THING_PROCESS | parser->scope.subject);
        if (is_emitted) spelling_offer(&spelling, EVENTS[event].word);
        if (!reader_accept(reader, EVENTS[event].word)) continue;
        if (is_emitted) return event;
        reader_fail(reader, reader->previous,
                    EVENTS[event].emitters == THING_SERVER
                        ? "put it inside the block of `listen`"
                        : "put it inside the block of `connect` or of `on connection`",
                    "nothing here emits `%s`", EVENTS[event].word);
    }
    reader_unknown(reader, reader->token, "event", &spelling, events_here(parser));
}

/* listener = ( "on" | "once" ) ( "connection" connection-listener | event callback ) */
void parse_listener(Parser *parser, Statement *statement) {
    statement->event = parse_event(parser, statement);
    if (statement->event == ON_CONNECTION)
        parse_connection_listener(parser, statement);
    else
        parse_callback(parser, statement);
}
