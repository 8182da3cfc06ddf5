#include "js/wording.h"

#include <ctype.h>
#include <string.h>

/* In the engine's message a star stands for any text. In V8's, a star stands for that text, and an at sign
 * for the function that was called. */
typedef struct Wording {
    const char *engine, *v8;
    bool is_range_error;
} Wording;

static const Wording WORDINGS[] = {
    {"cannot read property '*' of undefined", "Cannot read properties of undefined (reading '*')", false},
    {"cannot read property '*' of null", "Cannot read properties of null (reading '*')", false},
    {"cannot read property of *", "Cannot read properties of *", false},
    {"cannot set property '*' of undefined", "Cannot set properties of undefined (setting '*')", false},
    {"cannot set property '*' of null", "Cannot set properties of null (setting '*')", false},
    {"'*' is not defined", "* is not defined", false},
    {"* is not initialized", "Cannot access '*' before initialization", false},
    {"not a function", "@ is not a function", false},
    {"cannot convert to object", "Cannot convert undefined or null to object", false},
    {"circular reference", "Converting circular structure to JSON", false},
    {"cannot convert symbol to *", "Cannot convert a Symbol value to a *", false},
    {"empty array", "Reduce of empty array with no initial value", false},
    {"invalid array length", "Invalid array length", false},
    {"Date value is NaN", "Invalid time value", false},
    {"promise self resolution", "Chaining cycle detected for promise #<Promise>", false},
    {"stack overflow", "Maximum call stack size exceeded", true},
    {"string too long", "Invalid string length", true},
};

static bool matches(const char *pattern, const char *message, LsText *starred) {
    const char *star = strchr(pattern, '*');
    if (!star) return !strcmp(pattern, message);
    size_t before = (size_t)(star - pattern), after = strlen(star + 1), size = strlen(message);
    if (size < before + after || strncmp(pattern, message, before) != 0 ||
        strcmp(star + 1, message + size - after) != 0)
        return false;
    *starred = (LsText){message + before, size - before - after};
    return true;
}

static bool is_in_path(char byte) {
    return isalnum((unsigned char)byte) || byte & 0x80 || byte == '_' || byte == '$' || byte == '.';
}

/* A call's position is its opening parenthesis. */
static LsText callee(Position position) {
    const char *start, *end, *at = position.code ? engine_source(position, &start, &end) : NULL;
    const char *name = at;
    while (at && name > start && is_in_path(name[-1])) name--;
    if (name == at || *at != '(') return (LsText){"value", strlen("value")};
    name += *name == '.';
    return (LsText){name, (size_t)(at - name)};
}

static JSValue reworded(JSContext *js, const char *v8, LsText starred, Position position) {
    size_t before = strcspn(v8, "*@");
    if (!v8[before]) return JS_NewString(js, v8);
    LsText part = v8[before] == '*' ? starred : callee(position);
    char *text =
        sim_text(js_sim(js), "%.*s%.*s%s", (int)before, v8, (int)part.size, part.bytes, v8 + before + 1);
    JSValue message = JS_NewString(js, text);
    sim_free(js_sim(js), text);
    return message;
}

void wording_follow_v8(JSContext *js, JSValueConst error, Position position) {
    const Host *host = host_of(js_sim(js));
    JSValue message = JS_GetProperty(js, error, host->atoms.message);
    const char *text = JS_IsString(message) ? JS_ToCString(js, message) : NULL;
    for (const Wording *wording = WORDINGS; text && wording < WORDINGS + COUNT_OF(WORDINGS); wording++) {
        LsText starred = {0};
        if (!matches(wording->engine, text, &starred)) continue;
        JS_SetProperty(js, error, host->atoms.message, reworded(js, wording->v8, starred, position));
        if (wording->is_range_error) JS_SetPrototype(js, error, host->range_error_prototype);
        break;
    }
    JS_FreeCString(js, text);
    JS_FreeValue(js, message);
}
