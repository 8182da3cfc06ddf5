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
    bool may_await;
} Scope;

typedef struct Parser {
    Reader reader;
    Scenario *scenario;
    Directives *directives;
    Scope scope;
    VEC(Mention) mentions;
    bool has_start_up, has_statements;
} Parser;

/* Each rule is called with its keyword just taken. */
#define DECLARE_RULE(kind, keyword, parse, ...) void parse(Parser *parser, Statement *statement);
STATEMENTS(DECLARE_RULE)

const char *statement_example(const Statement *statement);
Statement *parse_statement(Parser *parser);
const Statement *parse_block(Parser *parser, const Statement *owner, Scope scope);

/* Each of these takes a name. */
void names_define(Parser *parser, Statement *statement, Thing thing);
void names_use(Parser *parser, Statement *statement, unsigned accepts);
void names_resolve(Parser *parser);
int32_t names_new_slot(Scenario *scenario, const Name *name);

/* The next word begins no statement. */
_Noreturn void fail_unknown_statement(Parser *parser);

#endif
