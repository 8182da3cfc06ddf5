/* Standard output and error, and the quick way of console.log. A descriptor is 1 or 2. */
#include <string.h>

#include "js/host.h"
#include "js/plain_data.h"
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
static JSValue write_text(JSContext *js, Stream stream, StringBuilder *text) {
    mend_surrogates(text->bytes, text->size);
    if (stream == STREAM_OUT) files_before_printing(js_sim(js));
    output_write(js_sim(js), stream, text->bytes, text->size);
    return JS_UNDEFINED;
}

NATIVE(write_chunk) {
    if (JS_IsString(argv[1])) {
        STRING_BUILDER(text);
        builder_add_value(js, &text, argv[1]);
        return write_text(js, stream_of(argv[0]), &text);
    }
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
    STRING_BUILDER(line);
    for (int i = 0; is_quick && i < argc; i++) {
        if (i) builder_add_literal(&line, " ");
        is_quick = plain_is_word(argv[i]) ? builder_add_value(js, &line, argv[i])
                                          : plain_add_data(js, &line, argv[i]);
        if (!i && argc > 1 && memchr(line.bytes, '%', line.size)) is_quick = false;
    }
    if (!is_quick) return JS_Call(js, *slow, self, argc, argv);
    builder_add_literal(&line, "\n");
    return write_text(js, (Stream)stream, &line);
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

/* (util.inspect.custom) turns on the quick way with plain data, and () turns it off. */
NATIVE(show_plain_data) {
    host_of(js_sim(js))->inspector_key = argc ? JS_ValueToAtom(js, argv[0]) : JS_ATOM_NULL;
    return JS_UNDEFINED;
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("showPlainData", 0, show_plain_data), JS_CFUNC_DEF("write", 2, write_chunk),
    JS_CFUNC_DEF("bytesWritten", 1, bytes_written),    JS_CFUNC_DEF("ignoresStderr", 0, ignores_stderr),
    JS_CFUNC_DEF("newPrinter", 2, new_printer),        JS_CFUNC_DEF("watchStream", 3, watch_stream),
    JS_CFUNC_DEF("noteIndenting", 0, note_indenting),
};

const Binding output_binding = BINDING(FUNCTIONS);
