/* Standard output and error, and the quick way of console.log. A descriptor is 1 or 2. */
#include <math.h>
#include <string.h>

#include "js/host.h"
#include "kernel/files/files.h"

static Stream stream_of(JSValueConst descriptor) {
    return JS_VALUE_GET_INT(descriptor) == 2 ? STREAM_ERR : STREAM_OUT;
}

/* The engine encodes half of a surrogate pair as it stands, where Node writes U+FFFD. */
static void mend_surrogates(char *bytes, size_t size) {
    for (char *at = bytes; (at = memchr(at, 0xed, size - (size_t)(at - bytes))); at++)
        if ((unsigned char)at[1] >= 0xa0) memcpy(at, (char[]){'\xef', '\xbf', '\xbd'}, 3);
}

/* One write, since a trace shows each. */
static JSValue write_words(JSContext *js, Stream stream, int count, JSValueConst *words, bool ends_line) {
    Sim *sim = js_sim(js);
    char small[256], *line = small;
    size_t size = 0, capacity = sizeof small;
    for (int i = 0; i < count; i++) {
        size_t added;
        const char *text = JS_ToCStringLen(js, &added, words[i]);
        if (!text) return JS_EXCEPTION;
        if (size + added + 2 > capacity) {
            capacity = size + added + sizeof small;
            line = line == small ? memcpy(sim_alloc(sim, capacity), small, size)
                                 : sim_resize(sim, line, capacity);
        }
        if (i) line[size++] = ' ';
        memcpy(line + size, text, added);
        size += added;
        JS_FreeCString(js, text);
    }
    if (ends_line) line[size++] = '\n';
    mend_surrogates(line, size);
    if (stream == STREAM_OUT) files_before_printing(sim);
    output_write(sim, stream, line, size);
    if (line != small) sim_free(sim, line);
    return JS_UNDEFINED;
}

NATIVE(write_chunk) {
    if (JS_IsString(argv[1])) return write_words(js, stream_of(argv[0]), 1, argv + 1, false);
    size_t size;
    const uint8_t *bytes = js_bytes(js, argv[1], &size);
    if (!bytes) return JS_EXCEPTION;
    if (stream_of(argv[0]) == STREAM_OUT) files_before_printing(js_sim(js));
    output_write(js_sim(js), stream_of(argv[0]), (const char *)bytes, size);
    return JS_UNDEFINED;
}

NATIVE(bytes_written) {
    return JS_NewInt64(js, (int64_t)output_text(js_sim(js), stream_of(argv[0])).size);
}

NATIVE(ignores_stderr) {
    return JS_NewBool(js, js_sim(js)->driver->ignores_stderr);
}

/* Whether console.log shows it as String() does. */
static bool is_plain(JSValueConst value) {
    if (JS_VALUE_GET_TAG(value) == JS_TAG_FLOAT64)
        return JS_VALUE_GET_FLOAT64(value) != 0 || !signbit(JS_VALUE_GET_FLOAT64(value));
    return JS_IsString(value) || JS_IsNumber(value) || JS_IsBool(value) || JS_IsNull(value) ||
           JS_IsUndefined(value);
}

static bool is_format(JSContext *js, JSValueConst value) {
    if (!JS_IsString(value)) return false;
    size_t size;
    const char *text = JS_ToCStringLen(js, &size, value);
    bool is = memchr(text, '%', size);
    JS_FreeCString(js, text);
    return is;
}

static bool write_is_replaced(JSContext *js, const Host *host, Stream stream) {
    const Outlet *outlet = &host->outlets[stream];
    if (!JS_IsObject(outlet->stream)) return false;
    JSValue write = JS_GetProperty(js, outlet->stream, host->atoms.write);
    JS_FreeValue(js, write);
    return JS_VALUE_GET_PTR(write) != JS_VALUE_GET_PTR(outlet->write);
}

static JSValue print(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int stream,
                     JSValue *slow) {
    const Host *host = host_of(js_sim(js));
    bool is_quick = !host->console_indents && !write_is_replaced(js, host, (Stream)stream);
    for (int i = 0; is_quick && i < argc; i++) is_quick = is_plain(argv[i]);
    if (!is_quick || (argc > 1 && is_format(js, argv[0]))) return JS_Call(js, *slow, self, argc, argv);
    return write_words(js, (Stream)stream, argc, argv, true);
}

/* (descriptor, slow): a console method that leaves to `slow` whatever needs formatting. */
NATIVE(new_printer) {
    return JS_NewCFunctionData(js, print, 0, (int)stream_of(argv[0]), 1, argv + 1);
}

/* (descriptor, stream, write) */
NATIVE(watch_stream) {
    host_of(js_sim(js))->outlets[stream_of(argv[0])] =
        (Outlet){JS_DupValue(js, argv[1]), JS_DupValue(js, argv[2])};
    return JS_UNDEFINED;
}

NATIVE(note_indenting) {
    host_of(js_sim(js))->console_indents = true;
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("write", 2, write_chunk),
    JS_CFUNC_DEF("bytesWritten", 1, bytes_written),
    JS_CFUNC_DEF("ignoresStderr", 0, ignores_stderr),
    JS_CFUNC_DEF("newPrinter", 2, new_printer),
    JS_CFUNC_DEF("watchStream", 3, watch_stream),
    JS_CFUNC_DEF("noteIndenting", 0, note_indenting),
};

const Binding output_binding = BINDING(FUNCTIONS);
