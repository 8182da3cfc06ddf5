#include "js/last_match.h"

#include <string.h>

#include "js/host.h"

/* The engine's matcher, whose header is not installed. */
int lre_exec(uint8_t **captures, const uint8_t *code, const uint8_t *characters, int from, int length,
             int is_wide, void *js);
int lre_get_capture_count(const uint8_t *code);

static const EngineFrame *compiled_caller(JSContext *js) {
    const EngineFrame *frame = engine_frame(js);
    while (frame && !engine_frame_position(frame).code) frame = engine_caller(frame);
    return frame;
}

static void set_part(LastMatch *match, int part, int start, int end) {
    match->parts[part].start = start;
    match->parts[part].end = end;
}

/* The engine's calls of lre_exec come here. */
int engine_match(uint8_t **captures, const uint8_t *code, const uint8_t *characters, int from, int length,
                 int is_wide, void *js) {
    int result = lre_exec(captures, code, characters, from, length, is_wide, js);
    Host *host = JS_GetContextOpaque(js);
    const EngineFrame *frame = result == 1 && host ? compiled_caller(js) : nullptr;
    if (!frame || engine_file_starts_with(js, engine_frame_position(frame), "node:")) return result;

    LastMatch *match = &host->last_match;
    JS_FreeValue(js, match->subject);
    *match = (LastMatch){.subject = JS_DupValue(js, engine_string_of(characters)), .maker = frame};
    for (int group = 0, count = lre_get_capture_count(code); group < count; group++, captures += 2) {
        if (!captures[0] || !captures[1]) continue;
        int start = (int)(captures[0] - characters) >> is_wide,
            end = (int)(captures[1] - characters) >> is_wide;
        if (group < MATCH_LAST_GROUP) set_part(match, group, start, end);
        if (group && group == count - 1) set_part(match, MATCH_LAST_GROUP, start, end);
    }
    set_part(match, MATCH_BEFORE, 0, match->parts[MATCH_WHOLE].start);
    set_part(match, MATCH_AFTER, match->parts[MATCH_WHOLE].end, length);
    set_part(match, MATCH_INPUT, 0, length);
    return result;
}

static bool is_replacer(JSContext *js, const EngineFrame *frame) {
    const EngineFrame *caller = frame ? engine_caller(frame) : nullptr;
    if (!caller || engine_frame_position(caller).code) return false;
    OWNED name = JS_GetProperty(js, engine_frame_function(caller), ATOM(name));
    const char *text = JS_ToCString(js, name);
    bool is = text && !strcmp(text, "[Symbol.replace]");
    JS_FreeCString(js, text);
    return is;
}

static JSValue get_part(JSContext *js, JSValueConst self, int part) {
    const LastMatch *match = &host_of(js_sim(js))->last_match;
    if (!match->maker) return JS_NewString(js, "");
    /* The engine finds every match before it calls the function for the first. */
    const EngineFrame *reader = compiled_caller(js);
    if (reader != match->maker && is_replacer(js, reader))
        sim_refuse(js_sim(js), "RegExp.$1 or its kin in the function given to replace()");
    OWNED slice = JS_GetPropertyStr(js, match->subject, "slice");
    JSValue bounds[] = {JS_NewInt32(js, match->parts[part].start), JS_NewInt32(js, match->parts[part].end)};
    return JS_Call(js, slice, match->subject, COUNT_OF(bounds), bounds);
}

static JSValue ignore(JSContext *js, JSValueConst self, JSValueConst value, int part) {
    return JS_UNDEFINED;
}

#define PART(name, part) JS_CGETSET_MAGIC_DEF(name, get_part, ignore, part)

void last_match_init(JSContext *js) {
    /* clang-format off */
    static const JSCFunctionListEntry STATICS[] = {
        PART("$1", 1), PART("$2", 2), PART("$3", 3), PART("$4", 4), PART("$5", 5), PART("$6", 6), PART("$7", 7),
        PART("$8", 8), PART("$9", 9),
        PART("lastMatch", MATCH_WHOLE), PART("$&", MATCH_WHOLE),
        PART("lastParen", MATCH_LAST_GROUP), PART("$+", MATCH_LAST_GROUP),
        PART("leftContext", MATCH_BEFORE), PART("$`", MATCH_BEFORE),
        PART("rightContext", MATCH_AFTER), PART("$'", MATCH_AFTER),
        PART("input", MATCH_INPUT), PART("$_", MATCH_INPUT),
    };
    /* clang-format on */
    OWNED global = JS_GetGlobalObject(js);
    OWNED constructor = JS_GetPropertyStr(js, global, "RegExp");
    JS_SetPropertyFunctionList(js, constructor, STATICS, COUNT_OF(STATICS));
}
