/* The rules for servers, sockets and remote peers. */
#include "base/text.h"
#include "scenario/parser.h"

enum { HIGHEST_PORT = 65535 };

/* ---- Opening ---- */

static void parse_port(Parser *parser, Statement *statement, Thing defines) {
    statement->number = reader_count(&parser->reader, 1, HIGHEST_PORT, statement_example(statement));
    VEC_PUSH(&parser->ports,
             (Mention){.token = parser->reader.previous, .statement = statement, .defines = defines});
}

/* Who knows what answers on any other port? */
void check_ports(Parser *parser) {
    if (!parser->ports.count) return;
    bool is_served[HIGHEST_PORT + 1] = {};
    VEC_EACH (port, &parser->ports) is_served[port->statement->number] |= port->defines != 0;
    VEC_EACH (port, &parser->ports)
        if (!is_served[port->statement->number])
            reader_fail(&parser->reader, port->token,
                        "add a `listen`; or connect to a peer elsewhere, such as `remote db { refuses }`",
                        "nothing in this file listens on port %d", (int)port->statement->number);
}

/* subject = [ "as" name ] [ block ] */
static void parse_subject(Parser *parser, Statement *statement, Thing thing, bool has_server) {
    if (reader_accept(&parser->reader, "as")) names_define(parser, statement, thing);
    if (reader_at_statement_end(&parser->reader)) return;
    Scope scope = function_scope(parser, false);
    scope.subject = thing;
    scope.has_server = has_server;
    statement->body = parse_block(parser, statement, scope);
}

/* listen = "listen" port subject */
void parse_listen(Parser *parser, Statement *statement) {
    parse_port(parser, statement, THING_SERVER);
    parse_subject(parser, statement, THING_SERVER, true);
}

/* connection-listener = subject */
void parse_connection_listener(Parser *parser, Statement *statement) {
    parse_subject(parser, statement, THING_SOCKET, true);
}

/* connect = "connect" ( port | name ) subject */
void parse_connect(Parser *parser, Statement *statement) {
    if (parser->reader.token.kind == TOKEN_WORD)
        names_use(parser, statement, THING_REMOTE);
    else
        parse_port(parser, statement, NO_THING);
    parse_subject(parser, statement, THING_SOCKET, false);
}

/* ---- Using ---- */

/* target = [ name ] */
static void parse_target(Parser *parser, Statement *statement, Thing thing) {
    Reader *reader = &parser->reader;
    if (reader->token.kind == TOKEN_WORD)
        names_use(parser, statement, thing);
    else if (thing == THING_SERVER && !parser->scope.has_server)
        reader_fail(reader, reader->previous,
                    "name one, as in `close server`; a socket has `end` and `destroy`",
                    "there is no server here to close");
    else if (thing == THING_SOCKET && parser->scope.subject != THING_SOCKET)
        reader_fail(reader, reader->previous,
                    "put it inside the block of `connect` or of `on connection`, or name a socket after it",
                    "there is no socket here for `%s`", statement_keyword(statement));
}

static LsText parse_data(Reader *reader, const char *example) {
    if (reader->token.kind == TOKEN_STRING && reader->token.text.size == strlen("\"\""))
        reader_fail(reader, reader->token, "give it at least one character", "there is nothing to send");
    return reader_string(reader, example);
}

/* write = "write" target string callback */
void parse_write(Parser *parser, Statement *statement) {
    parse_target(parser, statement, THING_SOCKET);
    statement->text = parse_data(&parser->reader, statement_example(statement));
    parse_callback(parser, statement);
}

/* end = "end" target [ string ] */
void parse_end(Parser *parser, Statement *statement) {
    parse_target(parser, statement, THING_SOCKET);
    if (parser->reader.token.kind == TOKEN_STRING)
        statement->text = parse_data(&parser->reader, statement_example(statement));
}

/* destroy = "destroy" target */
void parse_destroy(Parser *parser, Statement *statement) {
    parse_target(parser, statement, THING_SOCKET);
}

/* close = "close" target */
void parse_close(Parser *parser, Statement *statement) {
    parse_target(parser, statement, THING_SERVER);
}

/* ---- Remote peers ---- */

static RemoteAction parse_awaited(Reader *reader) {
    if (reader_accept(reader, "data")) return REMOTE_AWAITS_DATA;
    if (!reader_accept(reader, "end")) reader_expected(reader, "`data` or `end`", "awaits data");
    return REMOTE_AWAITS_END;
}

static RemoteAction parse_action(Reader *reader) {
    static const struct {
        const char *word;
        RemoteAction action;
    } ACTIONS[] = {{"accepts", REMOTE_ACCEPTS}, {"refuses", REMOTE_REFUSES}, {"sends", REMOTE_SENDS},
                   {"ends", REMOTE_ENDS},       {"resets", REMOTE_RESETS},   {"awaits", REMOTE_AWAITS_DATA}};
    if (reader->token.kind != TOKEN_WORD) reader_expected(reader, "what the peer does", "accepts after 5ms");
    Spelling spelling = {.wrong = reader->token.text};
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (reader_accept(reader, ACTIONS[i].word)) return ACTIONS[i].action;
        spelling_offer(&spelling, ACTIONS[i].word);
    }
    reader_unknown(reader, reader->token, "action", &spelling,
                   "a peer accepts, refuses, sends, awaits, ends or resets");
}

static RemoteStep *add_step(RemoteScript *script, size_t *capacity, RemoteAction action) {
    RemoteStep *steps = (RemoteStep *)script->steps;
    if (script->step_count == *capacity) steps = vec_grown(steps, capacity, *capacity + 1, sizeof *steps);
    script->steps = steps;
    steps[script->step_count] = (RemoteStep){.action = action, .after = UNDECLARED};
    return &steps[script->step_count++];
}

static bool has_ended(const RemoteScript *script) {
    for (uint32_t i = script->step_count; i > 0 && script->steps[i - 1].action != REMOTE_SENDS; i--)
        if (script->steps[i - 1].action == REMOTE_ENDS) return true;
    return false;
}

static void check_sequence(Reader *reader, const RemoteScript *script, RemoteAction action) {
    if (!script->step_count) return;
    RemoteAction last = script->steps[script->step_count - 1].action;
    if (last == REMOTE_REFUSES || last == REMOTE_REFUSES_AT_ONCE || last == REMOTE_RESETS)
        reader_fail(reader, reader->previous, "nothing can follow `refuses` or `resets`",
                    "the connection is over by now");
    if (action == REMOTE_ACCEPTS || action == REMOTE_REFUSES)
        reader_fail(reader, reader->previous, "`accepts` or `refuses` comes first, and only once",
                    "the connection is open by now");
    if ((action == REMOTE_SENDS || action == REMOTE_ENDS) && has_ended(script))
        reader_fail(reader, reader->previous, "after `ends` it can only await or reset",
                    "the peer has ended by now");
}

/* step = "refuses" "at" "once" | "awaits" ( "data" | "end" )
 *      | ( "accepts" | "refuses" | "sends" string | "ends" | "resets" ) [ "after" range ] */
static void parse_step(Reader *reader, RemoteScript *script, size_t *capacity) {
    RemoteAction action = parse_action(reader);
    check_sequence(reader, script, action);
    if (!script->step_count && action > REMOTE_REFUSES_AT_ONCE) add_step(script, capacity, REMOTE_ACCEPTS);
    RemoteStep *step = add_step(script, capacity, action);
    if (action == REMOTE_SENDS) step->text = parse_data(reader, "sends \"hello\" after 5ms");
    if (action == REMOTE_AWAITS_DATA) {
        step->action = parse_awaited(reader);
    } else if (action == REMOTE_REFUSES && reader_accept(reader, "at")) {
        reader_keyword(reader, "once", "refuses at once");
        step->action = REMOTE_REFUSES_AT_ONCE;
    } else if (reader_accept(reader, "after")) {
        step->after = reader_range(reader, "ends after 1..5ms");
    }
}

/* remote = "remote" name "{" { step ( newline | ";" ) } "}" */
void parse_remote(Parser *parser, Statement *statement) {
    Reader *reader = &parser->reader;
    require_top_level(parser, statement);
    names_define(parser, statement, THING_REMOTE);
    RemoteScript *script = &statement->script;
    script->identity = (uint32_t)parser->scenario->statements.count;
    size_t capacity = 0;
    Token open = open_block(reader, statement);
    for (; block_goes_on(reader); reader_statement_end(reader)) parse_step(reader, script, &capacity);
    close_block(reader, open);
    if (!script->step_count) add_step(script, &capacity, REMOTE_ACCEPTS);
}
