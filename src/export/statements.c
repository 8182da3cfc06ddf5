/* Each statement as JavaScript. */
#include <json.h>

#include "base/utf8.h"
#include "export/exporter.h"

static PRINTF_LIKE(2) void put(Exporter *exporter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(exporter->to, format, arguments);
    va_end(arguments);
}

static void new_line(Exporter *exporter) {
    put(exporter, "\n%*s", (int)exporter->depth * 2, "");
}

static bool is_utf8(const char *bytes, size_t size) {
    for (size_t length; size; bytes += length, size -= length)
        if (!(length = utf8_decode(bytes, size, nullptr))) return false;
    return true;
}

/* The statement's text, but for the newline that ends a log's. */
static void put_text(Exporter *exporter, const Statement *statement) {
    const char *bytes = statement->text.bytes;
    size_t size = statement->text.size - (statement->kind == STATEMENT_LOG);
    if (!is_utf8(bytes, size))
        export_refuse(exporter, statement->line, "a JavaScript string holds characters, not bytes",
                      "text that is not UTF-8");
    json_object *string = must_have(json_object_new_string_len(bytes, (int)size));
    put(exporter, "%s", json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}

/* ---- Blocks ---- */

static void open_brace(Exporter *exporter) {
    put(exporter, "{");
    exporter->depth++;
}

static void close_brace(Exporter *exporter) {
    exporter->depth--;
    new_line(exporter);
    put(exporter, "}");
}

static void put_braces(Exporter *exporter, const Statement *block) {
    if (!block) {
        put(exporter, "{}");
        return;
    }
    open_brace(exporter);
    export_block(exporter, block);
    close_brace(exporter);
}

static void put_log(Exporter *exporter, const Statement *log) {
    put(exporter, "console.log(");
    put_text(exporter, log);
    put(exporter, ")");
}

static void put_callback(Exporter *exporter, const Statement *statement) {
    const Statement *body = statement->body;
    if (statement->is_awaited) {
        put(exporter, statement->fails ? "reject" : "resolve");
        return;
    }
    put(exporter, "() => ");
    if (body && body->kind == STATEMENT_LOG && !body->next)
        put_log(exporter, body);
    else
        put_braces(exporter, body);
}

/* `as NAME`, unless nothing uses the name. */
static void put_assignment(Exporter *exporter, const Statement *statement) {
    if (statement->slot == NO_SLOT) return;
    export_name(exporter, statement->name);
    put(exporter, " = ");
}

/* The start of a method call, on something that may not be set yet. */
static void put_receiver(Exporter *exporter, const Statement *statement, const char *unnamed) {
    if (!statement->name) {
        put(exporter, "%s", unnamed);
        return;
    }
    put(exporter, "if (");
    export_name(exporter, statement->name);
    put(exporter, ") ");
    export_name(exporter, statement->name);
}

/* ---- Scheduling ---- */

/* Every call counts, even one that throws. */
static void put_counted_interval(Exporter *exporter, const Statement *statement) {
    open_brace(exporter);
    new_line(exporter);
    put(exporter, "let left = %lld;", (long long)statement->number);
    new_line(exporter);
    put(exporter, "const interval = ");
    put_assignment(exporter, statement);
    put(exporter, "setInterval(() => ");
    open_brace(exporter);
    if (exporter->may_throw) {
        new_line(exporter);
        put(exporter, "try ");
        put_braces(exporter, statement->body);
        put(exporter, " finally ");
        open_brace(exporter);
    } else {
        export_block(exporter, statement->body);
    }
    new_line(exporter);
    put(exporter, "if (--left === 0) clearInterval(interval);");
    if (exporter->may_throw) close_brace(exporter);
    close_brace(exporter);
    put(exporter, ", %lld);", (long long)statement->time);
    close_brace(exporter);
}

/* An expression, for all that can be awaited and their like. */
static void put_scheduling(Exporter *exporter, const Statement *statement) {
    static const char *const CALLS[STATEMENT_KIND_COUNT] = {[STATEMENT_TIMEOUT] = "setTimeout",
                                                            [STATEMENT_INTERVAL] = "setInterval",
                                                            [STATEMENT_IMMEDIATE] = "setImmediate",
                                                            [STATEMENT_TICK] = "process.nextTick",
                                                            [STATEMENT_PROMISE] = "Promise.resolve().then",
                                                            [STATEMENT_MICROTASK] = "queueMicrotask"};
    if (statement->kind == STATEMENT_ASYNC) {
        put(exporter, "(async () => ");
        put_braces(exporter, statement->body);
        put(exporter, ")()");
        return;
    }
    if (statement->is_awaited)
        put(exporter, "new Promise((%s) => ", statement->fails ? "resolve, reject" : "resolve");
    put_assignment(exporter, statement);
    if (statement->kind == STATEMENT_REQUEST)
        export_call(exporter, statement);
    else
        put(exporter, "%s(", CALLS[statement->kind]);
    put_callback(exporter, statement);
    if (statement->kind == STATEMENT_TIMEOUT || statement->kind == STATEMENT_INTERVAL)
        put(exporter, ", %lld", (long long)statement->time);
    put(exporter, statement->is_awaited ? "))" : ")");
}

static void put_clear(Exporter *exporter, const Name *name) {
    put(exporter, name->thing == THING_IMMEDIATE                 ? "clearImmediate("
                  : name->definition->kind == STATEMENT_INTERVAL ? "clearInterval("
                                                                 : "clearTimeout(");
    export_name(exporter, name);
    put(exporter, ")");
}

/* ---- Sockets and events ---- */

static void put_opening(Exporter *exporter, const Statement *statement) {
    if (statement->remote)
        export_refuse(exporter, statement->line, "put the other end into the scenario, with `listen`",
                      "the remote peer `%s`", statement->remote->text);
    exporter->supplies |= SUPPLY_NET;
    bool listens = statement->kind == STATEMENT_LISTEN;
    open_brace(exporter);
    new_line(exporter);
    put(exporter, "const %s = ", listens ? "server" : "socket");
    put_assignment(exporter, statement);
    put(exporter,
        listens ? "net.createServer().listen(%d, '127.0.0.1');" : "net.connect(%d, '127.0.0.1').resume();",
        (int)statement->number);
    if (listens) {
        new_line(exporter);
        put(exporter, "server.on('connection', (socket) => socket.resume());");
    }
    const char *outer = exporter->subject;
    exporter->subject = listens ? "server" : "socket";
    export_block(exporter, statement->body);
    exporter->subject = outer;
    close_brace(exporter);
}

static void put_connection_listener(Exporter *exporter, const Statement *statement) {
    put(exporter, "(socket) => ");
    open_brace(exporter);
    if (statement->slot != NO_SLOT) {
        new_line(exporter);
        put_assignment(exporter, statement);
        put(exporter, "socket;");
    }
    exporter->subject = "socket";
    export_block(exporter, statement->body);
    exporter->subject = "server";
    close_brace(exporter);
}

static void put_listener(Exporter *exporter, const Statement *statement) {
    put(exporter, "%s.%s('%s', ", statement->event <= ON_EXIT ? "process" : exporter->subject,
        statement_keyword(statement), event_name(statement->event));
    if (statement->event == ON_CONNECTION)
        put_connection_listener(exporter, statement);
    else
        put_callback(exporter, statement);
    put(exporter, ")");
}

/* The keyword is the name of the method. */
static void put_method(Exporter *exporter, const Statement *statement) {
    put_receiver(exporter, statement, statement->kind == STATEMENT_CLOSE ? "server" : "socket");
    put(exporter, ".%s(", statement_keyword(statement));
    if (statement->text.size) put_text(exporter, statement);
    if (statement->body) {
        put(exporter, ", ");
        put_callback(exporter, statement);
    }
    put(exporter, ")");
}

/* ---- Statements ---- */

/* Those that end in a brace. False for any other. */
static bool put_compound(Exporter *exporter, const Statement *statement) {
    long long number = statement->number;
    switch (statement->kind) {
    case STATEMENT_REPEAT: put(exporter, "for (let round = 0; round < %lld; round++) ", number); break;
    case STATEMENT_FIRST:
        put(exporter, "if (");
        export_slot(exporter, statement->slot);
        put(exporter, "++ < %lld) ", number);
        break;
    case STATEMENT_FUNCTION:
        put(exporter, "function ");
        export_name(exporter, statement->name);
        put(exporter, "() ");
        break;
    case STATEMENT_TRY: put(exporter, "try "); break;
    case STATEMENT_LISTEN:
    case STATEMENT_CONNECT: put_opening(exporter, statement); return true;
    case STATEMENT_INTERVAL:
        if (number) put_counted_interval(exporter, statement);
        return number;
    default: return false;
    }
    put_braces(exporter, statement->body);
    if (statement->kind != STATEMENT_TRY && !statement->otherwise) return true;
    put(exporter, statement->kind == STATEMENT_TRY ? " catch (error) " : " else ");
    put_braces(exporter, statement->otherwise);
    return true;
}

static void put_simple(Exporter *exporter, const Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_LOG: put_log(exporter, statement); break;
    case STATEMENT_BUSY:
        exporter->supplies |= SUPPLY_BUSY;
        put(exporter, "busy(%lld)", (long long)statement->time);
        break;
    case STATEMENT_CALL:
        export_name(exporter, statement->name);
        put(exporter, "()");
        break;
    case STATEMENT_THROW:
        put(exporter, "throw new Error(");
        put_text(exporter, statement);
        put(exporter, ")");
        break;
    case STATEMENT_CLEAR: put_clear(exporter, statement->name); break;
    case STATEMENT_AWAIT:
        put(exporter, statement->body ? "await " : "await null");
        if (statement->body) put_scheduling(exporter, statement->body);
        break;
    case STATEMENT_ON:
    case STATEMENT_ONCE: put_listener(exporter, statement); break;
    case STATEMENT_EXIT: put(exporter, "process.exit(%d)", (int)statement->number); break;
    case STATEMENT_REFRESH:
    case STATEMENT_REF:
    case STATEMENT_UNREF:
    case STATEMENT_WRITE:
    case STATEMENT_END:
    case STATEMENT_DESTROY:
    case STATEMENT_CLOSE: put_method(exporter, statement); break;
    default: put_scheduling(exporter, statement);
    }
    put(exporter, ";");
}

void export_block(Exporter *exporter, const Statement *block) {
    for (const Statement *statement = block; statement; statement = statement->next) {
        if (statement->kind == STATEMENT_REMOTE) continue;
        new_line(exporter);
        if (!put_compound(exporter, statement)) put_simple(exporter, statement);
    }
}
