/* Matches each use of a name with its definition. All names belong to the whole file. */
#include "base/text.h"
#include "scenario/parser.h"

enum { LONGEST_NAME = 60, HINT_SIZE = 120 };
/* These are defined once, and a run keeps nothing for them. */
enum { FIXED_THINGS = THING_FUNCTION | THING_REMOTE };

static void take_mention(Parser *parser, Mention mention) {
    mention.token = reader_name(&parser->reader, statement_example(mention.statement));
    if (mention.token.text.size > LONGEST_NAME)
        reader_fail(&parser->reader, mention.token, "choose a shorter one",
                    "this name is longer than %d bytes", LONGEST_NAME);
    VEC_PUSH(&parser->mentions, mention);
}

void names_define(Parser *parser, Statement *statement, Thing thing) {
    take_mention(parser, (Mention){.statement = statement, .defines = thing});
}

void names_use(Parser *parser, Statement *statement, unsigned accepts) {
    take_mention(parser, (Mention){.statement = statement, .accepts = accepts});
}

int32_t names_new_slot(Scenario *scenario, const Name *name) {
    VEC_PUSH(&scenario->slots, name);
    return (int32_t)scenario->slots.count - 1;
}

static const char *in_words(Thing thing) {
    switch (thing) {
    case THING_FUNCTION: return "a function";
    case THING_TIMER: return "a timer";
    case THING_IMMEDIATE: return "an immediate";
    case THING_SERVER: return "a server";
    case THING_REMOTE: return "a remote peer";
    default: return "a socket";
    }
}

/* Equal names come together: their definitions first, and each group in the order of the text. */
static int by_name(const void *left, const void *right) {
    const Mention *a = left, *b = right;
    LsText x = a->token.text, y = b->token.text;
    if (x.size != y.size) return x.size < y.size ? -1 : 1;
    int order = memcmp(x.bytes, y.bytes, x.size);
    if (!order) order = !a->defines - !b->defines;
    return order ? order : (x.bytes > y.bytes) - (x.bytes < y.bytes);
}

static void define(Parser *parser, const Mention *mention) {
    Scenario *scenario = parser->scenario;
    LsText text = mention->token.text;
    Name *name = scenario->names.count ? VEC_LAST(&scenario->names) : nullptr;
    if (!name || !text_equal(text_of(name->text), text)) {
        name = new_zeroed(sizeof *name);
        *name = (Name){new_copy(text.bytes, text.size), mention->defines, mention->statement, NO_SLOT, false};
        VEC_PUSH(&scenario->names, name);
    } else if (name->thing != mention->defines || name->thing & FIXED_THINGS) {
        reader_fail(&parser->reader, mention->token, "give one of the two another name",
                    "`%s` is already %s, on line %d", name->text, in_words(name->thing),
                    name->definition->line);
    }
    mention->statement->name = name;
}

[[noreturn]] static void fail_undefined(Parser *parser, const Mention *mention) {
    Spelling spelling = {.wrong = mention->token.text};
    VEC_EACH (name, &parser->scenario->names)
        if ((*name)->thing & mention->accepts) spelling_offer(&spelling, (*name)->text);
    if (mention->accepts == THING_REMOTE)
        reader_unknown(&parser->reader, mention->token, "remote peer", &spelling,
                       "define it with `remote NAME { }`, or connect to a port, as in `connect 8000`");
    bool is_call = mention->accepts == THING_FUNCTION;
    reader_unknown(&parser->reader, mention->token, is_call ? "function" : "name", &spelling,
                   is_call ? "define it with `function NAME { }`"
                           : "give something this name with `as`, as in `timeout 5ms as NAME { }`");
}

static void use(Parser *parser, const Mention *mention, Name *name) {
    Statement *statement = mention->statement;
    if (!(name->thing & mention->accepts)) {
        char hint[HINT_SIZE];
        snprintf(hint, sizeof hint, "it gets its name on line %d", name->definition->line);
        reader_fail(&parser->reader, mention->token, hint, "`%s` does not apply to %s",
                    statement_keyword(statement), in_words(name->thing));
    }
    *(name->thing == THING_REMOTE ? &statement->remote : &statement->name) = name;
    name->is_refreshed |= statement->kind == STATEMENT_REFRESH;
    if (name->slot == NO_SLOT && !(name->thing & FIXED_THINGS))
        name->slot = names_new_slot(parser->scenario, name);
}

void names_resolve(Parser *parser) {
    Scenario *scenario = parser->scenario;
    if (!parser->mentions.count) return;
    qsort(parser->mentions.items, parser->mentions.count, sizeof(Mention), by_name);
    const Mention *undefined = nullptr;
    VEC_EACH (mention, &parser->mentions) {
        Name *last = scenario->names.count ? VEC_LAST(&scenario->names) : nullptr;
        if (mention->defines)
            define(parser, mention);
        else if (last && text_equal(text_of(last->text), mention->token.text))
            use(parser, mention, last);
        else if (!undefined || mention->token.text.bytes < undefined->token.text.bytes)
            undefined = mention;
    }
    if (undefined) fail_undefined(parser, undefined);
    VEC_EACH (mention, &parser->mentions)
        if (mention->statement->name) mention->statement->slot = mention->statement->name->slot;
}
