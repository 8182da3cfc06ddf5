/* POSIX paths, by their text alone. */
#include <stdio.h>
#include <string.h>

#include "js/host.h"
#include "js/string_builder.h"

static bool is_absolute(LsText path) {
    return path.size && *path.bytes == '/';
}

static LsText without_end_slashes(LsText path) {
    while (path.size && path.bytes[path.size - 1] == '/') path.size--;
    return path;
}

/* Where the last name starts, in a path that has no slash at its end. */
static size_t start_of_name(LsText path) {
    while (path.size && path.bytes[path.size - 1] != '/') path.size--;
    return path.size;
}

static LsText last_name(LsText path) {
    path = without_end_slashes(path);
    size_t start = start_of_name(path);
    return (LsText){path.bytes + start, path.size - start};
}

/* Takes out dots and spare slashes, the last one too. Only a relative path keeps `..`, at its head. */
static void tidy(StringBuilder *path) {
    char *bytes = path->bytes;
    size_t root = is_absolute(builder_text(path)), floor = root, end = root;
    for (size_t at = 0, size; at < path->size; at += size + 1) {
        for (size = 0; at + size < path->size && bytes[at + size] != '/';) size++;
        if (!size || (size == 1 && bytes[at] == '.')) continue;
        bool goes_up = size == 2 && bytes[at] == '.' && bytes[at + 1] == '.';
        if (goes_up && (end > floor || root)) {
            while (end > floor && bytes[--end] != '/') continue;
            continue;
        }
        if (end > root) bytes[end++] = '/';
        memmove(bytes + end, bytes + at, size);
        end += size;
        if (goes_up) floor = end;
    }
    path->size = end;
}

static JSValue normal_form(JSContext *js, StringBuilder *path) {
    bool names_folder = path->size && path->bytes[path->size - 1] == '/';
    tidy(path);
    if (!path->size) builder_add_literal(path, ".");
    if (names_folder && path->bytes[path->size - 1] != '/') builder_add_literal(path, "/");
    return builder_string(js, path);
}

static bool is_string(JSContext *js, JSValueConst value, const char *name) {
    if (!JS_IsString(value)) js_throw_wrong_type(js, name, "string", value);
    return JS_IsString(value);
}

static bool take(JSContext *js, StringBuilder *path, JSValueConst value, const char *name) {
    return is_string(js, value, name) && builder_add_value(js, path, value);
}

/* Parts are read from the last, and only as far as one that is absolute. */
static bool resolve_into(JSContext *js, StringBuilder *path, int count, JSValueConst *parts) {
    int first = count;
    while (first && !is_absolute(builder_text(path))) {
        if (!JS_IsString(parts[--first])) {
            char name[sizeof "paths[-2147483648]"];
            snprintf(name, sizeof name, "paths[%d]", first);
            return is_string(js, parts[first], name);
        }
        path->size = 0;
        builder_add_value(js, path, parts[first]);
    }
    if (is_absolute(builder_text(path))) {
        first++;
    } else {
        /* Packages and tests replace it. */
        OWNED folder = JS_Invoke(js, host_of(js_sim(js))->process, ATOM(cwd), 0, nullptr);
        path->size = 0;
        if (JS_IsException(folder) || !builder_add_value(js, path, folder)) return false;
    }
    for (; first < count; first++) {
        if (path->size) builder_add_literal(path, "/");
        builder_add_value(js, path, parts[first]);
    }
    tidy(path);
    if (!path->size) builder_add_literal(path, ".");
    return true;
}

NATIVE(resolve) {
    STRING_BUILDER(path);
    return resolve_into(js, &path, argc, argv) ? builder_string(js, &path) : JS_EXCEPTION;
}

NATIVE(normalize) {
    STRING_BUILDER(path);
    return take(js, &path, argv[0], "path") ? normal_form(js, &path) : JS_EXCEPTION;
}

NATIVE(join) {
    STRING_BUILDER(path);
    for (int i = 0; i < argc; i++) {
        size_t before = path.size;
        if (before) builder_add_literal(&path, "/");
        if (!take(js, &path, argv[i], "path")) return JS_EXCEPTION;
        if (before && path.size == before + 1) path.size = before;
    }
    return normal_form(js, &path);
}

NATIVE(relative) {
    STRING_BUILDER(from);
    STRING_BUILDER(to);
    STRING_BUILDER(way);
    if (!is_string(js, argv[0], "from") || !is_string(js, argv[1], "to") ||
        !resolve_into(js, &from, 1, argv) || !resolve_into(js, &to, 1, argv + 1))
        return JS_EXCEPTION;
    if (from.size > 1) builder_add_literal(&from, "/");
    if (to.size > 1) builder_add_literal(&to, "/");
    size_t shared = 0;
    for (size_t i = 0; i < LESSER(from.size, to.size) && from.bytes[i] == to.bytes[i]; i++)
        if (from.bytes[i] == '/') shared = i + 1;
    for (size_t i = shared; i < from.size; i++)
        if (from.bytes[i] == '/') builder_add_literal(&way, "../");
    builder_add(&way, to.bytes + shared, to.size - shared);
    return JS_NewStringLen(js, way.bytes, way.size - (way.size > 0));
}

NATIVE(starts_at_root) {
    STRING_BUILDER(path);
    return take(js, &path, argv[0], "path") ? JS_NewBool(js, is_absolute(builder_text(&path))) : JS_EXCEPTION;
}

NATIVE(folder_name) {
    STRING_BUILDER(path);
    if (!take(js, &path, argv[0], "path")) return JS_EXCEPTION;
    size_t name = start_of_name(without_end_slashes(builder_text(&path)));
    bool has_root = is_absolute(builder_text(&path));
    if (name < 2) return JS_NewString(js, has_root ? "/" : ".");
    return JS_NewStringLen(js, path.bytes, has_root && name == 2 ? 2 : name - 1);
}

NATIVE(base_name) {
    STRING_BUILDER(path);
    STRING_BUILDER(suffix);
    if ((!JS_IsUndefined(argv[1]) && !take(js, &suffix, argv[1], "suffix")) ||
        !take(js, &path, argv[0], "path"))
        return JS_EXCEPTION;
    LsText name = last_name(builder_text(&path));
    size_t overlap = LESSER(suffix.size, name.size);
    bool matches = suffix.size && suffix.size <= path.size &&
                   !memcmp(name.bytes + name.size - overlap, suffix.bytes + suffix.size - overlap, overlap);
    /* As in Node, only a whole path is cut down to nothing, and a name shorter than its match keeps its
     * slashes. */
    if (suffix.size == path.size && !memcmp(suffix.bytes, path.bytes, path.size))
        name.size = 0;
    else if (matches && suffix.size != name.size)
        name.size =
            suffix.size < name.size ? name.size - suffix.size : (size_t)(path.bytes + path.size - name.bytes);
    return JS_NewStringLen(js, name.bytes, name.size);
}

NATIVE(extension) {
    STRING_BUILDER(path);
    if (!take(js, &path, argv[0], "path")) return JS_EXCEPTION;
    LsText name = last_name(builder_text(&path));
    const char *dot = memrchr(name.bytes, '.', name.size);
    if (!dot || dot == name.bytes || (name.size == 2 && *name.bytes == '.')) return JS_NewString(js, "");
    return JS_NewStringLen(js, dot, (size_t)(name.bytes + name.size - dot));
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("resolve", 0, resolve),           JS_CFUNC_DEF("normalize", 1, normalize),
    JS_CFUNC_DEF("isAbsolute", 1, starts_at_root), JS_CFUNC_DEF("join", 0, join),
    JS_CFUNC_DEF("relative", 2, relative),         JS_CFUNC_DEF("dirname", 1, folder_name),
    JS_CFUNC_DEF("basename", 2, base_name),        JS_CFUNC_DEF("extname", 1, extension),
};

const Binding path_binding = BINDING(FUNCTIONS);
