#include "js/compiler.h"

#include <search.h>
#include <string.h>
#include <sys/resource.h>

#include "js/library.h"

enum { COMPILER_STACK_SIZE = 4 << 20 };

typedef struct Cached {
    XXH128_hash_t key;
    Unit unit;
} Cached;

struct Compiler {
    JSRuntime *runtime;
    JSContext *js;
    void *cache;
};

/* The engine wants a module's imports as soon as it has compiled it. Here they are all one empty module. */
static char *name_any_import(JSContext *js, const char *importer, const char *specifier, void *unused) {
    return js_strdup(js, "");
}

static int export_nothing(JSContext *js, JSModuleDef *module) {
    return 0;
}

static JSModuleDef *load_any_import(JSContext *js, const char *name, void *unused) {
    return JS_NewCModule(js, name, export_nothing);
}

Compiler *compiler_new(void) {
    Compiler *compiler = new_zeroed(sizeof *compiler);
    compiler->runtime = must_have(JS_NewRuntime());
    compiler->js = must_have(JS_NewContext(compiler->runtime));
    struct rlimit stack = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &stack);
    JS_SetMaxStackSize(compiler->runtime, LESSER(COMPILER_STACK_SIZE, stack.rlim_cur / 2));
    JS_SetModuleLoaderFunc(compiler->runtime, name_any_import, load_any_import, nullptr);
    library_init(compiler->js);
    return compiler;
}

static void free_cached(void *item) {
    Cached *cached = item;
    free((char *)cached->unit.bytecode.bytes);
    free(cached->unit.error);
    free(cached);
}

void compiler_free(Compiler *compiler) {
    tdestroy(compiler->cache, free_cached);
    JS_FreeContext(compiler->js);
    JS_FreeRuntime(compiler->runtime);
    free(compiler);
}

static int number_of(JSContext *js, JSValueConst object, const char *property) {
    JSValue value = JS_GetPropertyStr(js, object, property);
    int32_t number = 0;
    JS_ToInt32(js, &number, value);
    JS_FreeValue(js, value);
    return number;
}

static Unit failure(JSContext *js, int head_size) {
    JSValue error = JS_GetException(js), message = JS_GetPropertyStr(js, error, "message");
    const char *text = JS_ToCString(js, message);
    Unit unit = {.error = new_text("%s", text ? text : "out of memory"),
                 .line = number_of(js, error, "lineNumber"),
                 .column = number_of(js, error, "columnNumber")};
    if (unit.line == 1) unit.column -= head_size;
    unit.line = GREATER(unit.line, 1);
    unit.column = GREATER(unit.column, 1);
    JS_FreeCString(js, text);
    JS_FreeValue(js, message);
    JS_FreeValue(js, error);
    return unit;
}

/* Calls a function of internal/compiler/transform, from text to text. The caller frees the result. */
static bool transform(JSContext *js, const char *function, LsText *text, unsigned flags) {
    JSValue arguments[] = {JS_NewStringLen(js, text->bytes, text->size), JS_NewUint32(js, flags)};
    JSValue result = js_call_export(js, "internal/compiler/transform", function, 2, arguments);
    JS_FreeValue(js, arguments[0]);
    const char *bytes = JS_IsException(result) ? nullptr : JS_ToCStringLen(js, &text->size, result);
    if (bytes) text->bytes = new_copy(bytes, text->size);
    JS_FreeCString(js, bytes);
    JS_FreeValue(js, result);
    return bytes != nullptr;
}

static Unit compile_as_is(JSContext *js, const char *name, LsText source, unsigned flags) {
    size_t head = flags & UNIT_MODULE ? 0 : COMMONJS_HEAD_SIZE;
    const char *tail = flags & UNIT_MODULE ? "" : "\n})";
    size_t size = head + source.size + strlen(tail);
    char *text = new_zeroed(size + 1);
    memcpy(text, COMMONJS_HEAD, head);
    memcpy(text + head, source.bytes, source.size);
    memcpy(text + head + source.size, tail, strlen(tail) + 1);
    if (!strncmp(text + head, "#!", 2)) text[head] = text[head + 1] = '/';
    JSValue code = JS_Eval(js, text, size, name,
                           JS_EVAL_FLAG_COMPILE_ONLY | (flags & UNIT_MODULE ? JS_EVAL_TYPE_MODULE : 0));
    free(text);
    uint8_t *bytes = JS_IsException(code) ? nullptr : JS_WriteObject(js, &size, code, JS_WRITE_OBJ_BYTECODE);
    JS_FreeValue(js, code);
    if (!bytes) return failure(js, (int)head);
    Unit unit = {.bytecode = {new_copy(bytes, size), size}};
    js_free(js, bytes);
    return unit;
}

/* The engine cannot parse `using`, which is no fault of the script's: it is refused where it runs. */
static Unit compile_plain(JSContext *js, const char *name, LsText source, unsigned flags) {
    Unit unit = compile_as_is(js, name, source, flags);
    if (!unit.error || !memmem(source.bytes, source.size, "using ", strlen("using "))) return unit;
    free(unit.error);
    if (!transform(js, "refuseUsing", &source, flags)) return failure(js, 0);
    unit = compile_as_is(js, name, source, flags);
    free((char *)source.bytes);
    return unit;
}

/* Whether the two words follow each other, with only spaces between. */
static bool has_words(LsText text, const char *first, const char *second) {
    const char *at = text.bytes, *end = at + text.size;
    while ((at = memmem(at, (size_t)(end - at), first, strlen(first)))) {
        for (at += strlen(first); at < end && (unsigned char)*at <= ' ';) at++;
        if ((size_t)(end - at) >= strlen(second) && !memcmp(at, second, strlen(second))) return true;
    }
    return false;
}

/* Loading the parser takes longer than most runs, so it is only done for a file that may need it. */
static bool may_need_rewriting(LsText source, unsigned flags) {
    if (flags & UNIT_CHECK_ONLY) return false;
    return has_words(source, "for", "await") ||
           (flags & UNIT_OLD_DELEGATION && has_words(source, "yield", "*"));
}

static Unit compile(JSContext *js, const char *name, LsText source, unsigned flags) {
    bool strips = flags & UNIT_TYPESCRIPT;
    if (!strips && !may_need_rewriting(source, flags)) return compile_plain(js, name, source, flags);
    if (!transform(js, strips ? "stripTypes" : "rewriteAwaits", &source, flags)) return failure(js, 0);
    Unit unit = strips ? compile(js, name, source, flags & ~(unsigned)UNIT_TYPESCRIPT)
                       : compile_plain(js, name, source, flags);
    free((char *)source.bytes);
    return unit;
}

static Unit list_exports(JSContext *js, const char *name, LsText source, unsigned flags) {
    return transform(js, "listExports", &source, flags) ? (Unit){.bytecode = source} : failure(js, 0);
}

static Unit remembered(Compiler *compiler, Unit (*make)(JSContext *, const char *, LsText, unsigned),
                       const char *name, LsText source, unsigned flags) {
    Cached wanted = {
        .key = XXH3_128bits_withSeed(source.bytes, source.size, hash_bytes(flags, name, strlen(name)))};
    Cached **found = tfind(&wanted, &compiler->cache, XXH128_cmp);
    if (found) return (*found)->unit;
    /* It is called on the caller's stack and on those of runs. */
    JS_UpdateStackTop(compiler->runtime);
    wanted.unit = make(compiler->js, name, source, flags);
    must_have(tsearch(new_copy(&wanted, sizeof wanted), &compiler->cache, XXH128_cmp));
    return wanted.unit;
}

Unit compiler_compile(Compiler *compiler, const char *name, LsText source, unsigned flags) {
    return remembered(compiler, compile, name, source, flags);
}

Unit compiler_list_exports(Compiler *compiler, LsText source) {
    return remembered(compiler, list_exports, "", source, 0);
}
