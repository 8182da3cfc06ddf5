/* Files, blocks and the choice of a statement's rule. The rules themselves are in rules.c. */
#include "program/calls.h"
#include "scenario/parser.h"

#define STATEMENT_ROW(kind, keyword, parse, run, example) {keyword, example, parse},
static const struct {
    const char *keyword, *example;
    void (*parse)(Parser *parser, Statement *statement);
} RULES[] = {STATEMENTS(STATEMENT_ROW)};

const char *statement_keyword(const Statement *statement) {
    return statement->call ? statement->call : RULES[statement->kind].keyword;
}

const char *statement_example(const Statement *statement) {
    return RULES[statement->kind].example;
}

static StatementKind kind_of(Parser *parser) {
    Token word = parser->reader.token;
    for (StatementKind kind = 0; kind < STATEMENT_KIND_COUNT; kind++)
        if (token_is(word, RULES[kind].keyword)) return kind;
    if (!pool_call_name(word)) fail_unknown_statement(parser);
    return STATEMENT_REQUEST;
}

Statement *parse_statement(Parser *parser) {
    StatementKind kind = kind_of(parser);
    Statement *statement = new_zeroed(sizeof *statement);
    *statement = (Statement){.kind = kind,
                             .slot = NO_SLOT,
                             .is_awaited = token_is(parser->reader.previous, "await"),
                             .plain.statement = statement};
    VEC_PUSH(&parser->scenario->statements, statement);
    statement->line = reader_take(&parser->reader).line;
    RULES[kind].parse(parser, statement);
    return statement;
}

static bool is_start_up(Token word) {
    return token_is(word, "module") || token_is(word, "commonjs");
}

/* start-up = "module" | "commonjs" */
static void parse_start_up(Parser *parser) {
    Token word = reader_take(&parser->reader);
    if (parser->has_start_up)
        reader_fail(&parser->reader, word, "keep one of the two", "the kind of start-up is already set");
    if (parser->has_statements)
        reader_fail(&parser->reader, word, "move it to the top of the file",
                    "`%.*s` must come before the first statement", (int)word.text.size, word.text.bytes);
    parser->has_start_up = true;
    parser->scope.may_await = parser->scenario->is_module = token_is(word, "module");
}

/* setting = start-up | directive */
static bool accept_setting(Parser *parser) {
    Token word = parser->reader.token;
    if (!is_directive(word) && !is_start_up(word)) return false;
    if (parser->scope.depth)
        reader_fail(&parser->reader, word, "it speaks of the whole file, so move it out of the braces",
                    "`%.*s` cannot be inside a block", (int)word.text.size, word.text.bytes);
    if (!directives_accept(parser->directives, &parser->reader)) parse_start_up(parser);
    return true;
}

Token open_block(Reader *reader, const Statement *owner) {
    if (reader->token.kind != TOKEN_OPEN) reader_expected(reader, "`{`", statement_example(owner));
    return reader_take(reader);
}

bool block_goes_on(Reader *reader) {
    while (reader->token.kind == TOKEN_SEPARATOR) reader_take(reader);
    return !reader_at_statement_end(reader);
}

void close_block(Reader *reader, Token open) {
    if (reader->token.kind != TOKEN_CLOSE)
        reader_fail(reader, open, "add a `}` where it should end", "this block is never closed");
    reader_take(reader);
}

/* statements = { [ setting | statement ] ( newline | ";" ) } */
static const Statement *parse_statements(Parser *parser) {
    const Statement *first = nullptr, **last = &first;
    for (; block_goes_on(&parser->reader); reader_statement_end(&parser->reader)) {
        if (accept_setting(parser)) continue;
        parser->has_statements = true;
        Statement *statement = parse_statement(parser);
        *last = statement;
        last = &statement->next;
    }
    return first;
}

/* block = "{" statements "}" */
const Statement *parse_block(Parser *parser, const Statement *owner, Scope scope) {
    Reader *reader = &parser->reader;
    Token open = open_block(reader, owner);
    if (++scope.depth > DEEPEST_NESTING)
        reader_fail(reader, open, "move the inner ones into a `function`", "blocks nest more than %d deep",
                    DEEPEST_NESTING);
    Scope outer = parser->scope;
    parser->scope = scope;
    const Statement *body = parse_statements(parser);
    parser->scope = outer;
    close_block(reader, open);
    return body;
}

static bool parse_file(Parser *parser) {
    Reader *reader = &parser->reader;
    if (setjmp(reader->on_error)) return false;
    reader_take(reader);
    Statement *main = &parser->scenario->main;
    *main =
        (Statement){.line = 1, .slot = NO_SLOT, .body = parse_statements(parser), .plain.statement = main};
    main->kind = parser->scenario->is_module ? STATEMENT_ASYNC : STATEMENT_FUNCTION;
    if (reader->token.kind != TOKEN_END)
        reader_fail(reader, reader->token, "remove it, or add the `{` that it belongs to",
                    "this `}` closes nothing");
    names_resolve(parser);
    check_ports(parser);
    return true;
}

bool scenario_parse(Scenario *scenario, LsProgram *program, char **error) {
    Parser parser = {.scenario = scenario, .directives = &program->directives};
    reader_init(&parser.reader, &program->source, 0, program->source.size, error);
    bool parsed = parse_file(&parser);
    free(parser.mentions.items);
    free(parser.ports.items);
    return parsed;
}

void scenario_free(Scenario *scenario) {
    VEC_EACH (statement, &scenario->statements) {
        free((char *)(*statement)->text.bytes);
        const RemoteScript *script = &(*statement)->script;
        for (uint32_t i = 0; i < script->step_count; i++) free((char *)script->steps[i].text.bytes);
        free((RemoteStep *)script->steps);
        free(*statement);
    }
    VEC_EACH (name, &scenario->names) {
        free((*name)->text);
        free(*name);
    }
    free(scenario->statements.items);
    free(scenario->names.items);
    free(scenario->slots.items);
    free(scenario);
}
