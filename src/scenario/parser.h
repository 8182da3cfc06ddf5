/* What the files of the parser share. A mistake jumps out through the reader. */
#ifndef SCENARIO_PARSER_H
#define SCENARIO_PARSER_H

#include "scenario/syntax.h"

/* The parser and the exporter recurse once for each level. */
enum { DEEPEST_NESTING = 200 };

/* A name in the text. Names are matched up at the end, so one may be used above its definition. */
typedef struct Mention {
    Token token;
    Statement *statement;
    Thing defines;    /* or 0 for a use */
    unsigned accepts; /* the things that a use may name */
} Mention;

/* What the blocks around a statement allow. */
typedef struct Scope {
    unsigned depth;
    bool may_await, is_in_function;
    Thing subject;   /* the server or socket that statements without a name speak of, or 0 */
    bool has_server; /* it is a server, or was accepted by one */
} Scope;

typedef struct Parser {
    Reader reader;
    Scenario *scenario;
    Directives *directives;
    Scope scope;
    VEC(Mention) mentions;
    VEC(Mention) ports; /* of `listen`, which defines them, and of `connect` */
    bool has_start_up, has_statements;
} Parser;

/* Each rule is called with its keyword just taken. */
#define DECLARE_RULE(kind, keyword, parse, ...) void parse(Parser *parser, Statement *statement);
STATEMENTS(DECLARE_RULE)

const char *statement_example(const Statement *statement);
Statement *parse_statement(Parser *parser);
const Statement *parse_block(Parser *parser, const Statement *owner, Scope scope);
/* The pieces of a block, for one that holds something other than statements. */
Token open_block(Reader *reader, const Statement *owner);
bool block_goes_on(Reader *reader);
void close_block(Reader *reader, Token open);

/* For a block that is a function of its own, where the `await` of the code around it does not reach. */
Scope function_scope(const Parser *parser, bool may_await);
/* The statement whose keyword was just taken defines something for the whole file. */
void require_top_level(Parser *parser, const Statement *statement);
/* What follows `on connection`. */
void parse_connection_listener(Parser *parser, Statement *statement);
/* Once the whole file is read. */
void check_ports(Parser *parser);

/* Each of these takes a name. */
void names_define(Parser *parser, Statement *statement, Thing thing);
void names_use(Parser *parser, Statement *statement, unsigned accepts);
void names_resolve(Parser *parser);
int32_t names_new_slot(Scenario *scenario, const Name *name);

/* The next word begins no statement. */
[[noreturn]] void fail_unknown_statement(Parser *parser);

#endif
