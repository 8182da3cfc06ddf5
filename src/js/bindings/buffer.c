/* Text to bytes and back, and the searches of Buffer. Encodings are numbered as in
 * lib/internal/buffer/encodings.js. */
#include <string.h>

#include "js/binding.h"

typedef enum Encoding { UTF8, LATIN1, ASCII, UTF16LE, HEX, BASE64, BASE64URL } Encoding;

static const char HEX_DIGITS[] = "0123456789abcdef";
static const char BASE64_DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char BASE64URL_DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
enum { REPLACEMENT = 0xfffd };

/* ---- UTF-8. The engine takes and gives half of a surrogate pair as three bytes. ---- */

static uint8_t *put_unit(uint8_t *out, unsigned unit) {
    if (unit >= 0x800) *out++ = (uint8_t)(0xe0 | unit >> 12);
    if (unit >= 0x80) *out++ = (uint8_t)(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3f) : 0xc0 | unit >> 6);
    *out++ = (uint8_t)(unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit);
    return out;
}

static unsigned take_unit(const uint8_t **at) {
    unsigned unit = *(*at)++;
    if (unit < 0x80) return unit;
    if (unit >= 0xe0)
        unit = (unit & 0x0f) << 6 | (*(*at)++ & 0x3f);
    else
        unit &= 0x1f;
    return unit << 6 | (*(*at)++ & 0x3f);
}

/* The size of the character at `in`; or, negated, that of the broken one, which one U+FFFD stands for. */
static int character_size(const uint8_t *in, size_t left) {
    if (*in < 0x80) return 1;
    if (*in < 0xc2 || *in > 0xf4) return -1;
    int size = *in < 0xe0 ? 2 : *in < 0xf0 ? 3 : 4;
    uint8_t low = *in == 0xe0 ? 0xa0 : *in == 0xf0 ? 0x90 : 0x80;
    uint8_t high = *in == 0xed ? 0x9f : *in == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < size; i++, low = 0x80, high = 0xbf)
        if ((size_t)i >= left || in[i] < low || in[i] > high) return -i;
    return size;
}

static bool is_sound(const uint8_t *in, size_t size) {
    for (size_t at = 0; at < size;) {
        int step = character_size(in + at, size - at);
        if (step < 0) return false;
        at += (size_t)step;
    }
    return true;
}

/* ---- Bytes to text. Each writes at most three bytes for one, and four more. ---- */

static uint8_t *write_mended(uint8_t *out, const uint8_t *in, size_t size) {
    for (size_t at = 0; at < size;) {
        int step = character_size(in + at, size - at);
        out = step < 0 ? put_unit(out, REPLACEMENT) : mempcpy(out, in + at, (size_t)step);
        at += (size_t)(step < 0 ? -step : step);
    }
    return out;
}

static uint8_t *write_base64(uint8_t *out, const uint8_t *in, size_t size, bool for_url) {
    const char *digits = for_url ? BASE64URL_DIGITS : BASE64_DIGITS;
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        unsigned group = 0;
        for (size_t i = 0; i < count; i++) group |= (unsigned)in[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++) *out++ = (uint8_t)digits[group >> (18 - 6 * i) & 63];
        for (size_t i = count; i < 3 && !for_url; i++) *out++ = '=';
    }
    return out;
}

static uint8_t *write_text(uint8_t *out, const uint8_t *in, size_t size, Encoding encoding) {
    switch (encoding) {
    case UTF8: return write_mended(out, in, size);
    case BASE64:
    case BASE64URL: return write_base64(out, in, size, encoding == BASE64URL);
    case LATIN1:
    case ASCII:
        for (size_t i = 0; i < size; i++) out = put_unit(out, encoding == ASCII ? in[i] & 0x7f : in[i]);
        break;
    case UTF16LE:
        for (size_t i = 0; i + 1 < size; i += 2) out = put_unit(out, (unsigned)(in[i] | in[i + 1] << 8));
        break;
    case HEX:
        for (size_t i = 0; i < size; i++) {
            *out++ = (uint8_t)HEX_DIGITS[in[i] >> 4];
            *out++ = (uint8_t)HEX_DIGITS[in[i] & 15];
        }
    }
    return out;
}

/* (bytes, encoding) */
NATIVE(decode) {
    size_t size;
    const uint8_t *in = js_bytes(js, argv[0], &size);
    if (!in) return JS_EXCEPTION;
    Encoding encoding = (Encoding)JS_VALUE_GET_INT(argv[1]);
    if (encoding == UTF8 && is_sound(in, size)) return JS_NewStringLen(js, (const char *)in, size);
    uint8_t *text = js_malloc(js, 3 * size + 4);
    JSValue string = JS_NewStringLen(js, (char *)text, (size_t)(write_text(text, in, size, encoding) - text));
    js_free(js, text);
    return string;
}

/* ---- Text to bytes ---- */

static int hex_digit(unsigned c) {
    if (c >= '0' && c <= '9') return (int)c - '0';
    c |= 0x20;
    return c >= 'a' && c <= 'f' ? (int)c - 'a' + 10 : -1;
}

/* Of either alphabet. */
static int base64_digit(unsigned c) {
    if (c >= 'A' && c <= 'Z') return (int)c - 'A';
    if (c >= 'a' && c <= 'z') return (int)c - 'a' + 26;
    if (c >= '0' && c <= '9') return (int)c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

static uint8_t *write_bytes(uint8_t *out, const uint8_t *in, size_t size, Encoding encoding) {
    const uint8_t *end = in + size;
    switch (encoding) {
    case UTF8:
        memcpy(out, in, size);
        for (uint8_t *at = out; (at = memchr(at, 0xed, (size_t)(out + size - at))); at++)
            if (at[1] >= 0xa0) put_unit(at, REPLACEMENT);
        return out + size;
    case LATIN1:
    case ASCII:
    case UTF16LE:
        while (in < end) {
            unsigned unit = take_unit(&in);
            *out++ = (uint8_t)unit;
            if (encoding == UTF16LE) *out++ = (uint8_t)(unit >> 8);
        }
        break;
    case HEX: /* ends at the first pair that is not one */
        for (; end - in >= 2 && hex_digit(in[0]) >= 0 && hex_digit(in[1]) >= 0; in += 2)
            *out++ = (uint8_t)(hex_digit(in[0]) << 4 | hex_digit(in[1]));
        break;
    case BASE64:
    case BASE64URL: /* skips what is not a digit, and ends at the padding */
        for (unsigned group = 0, bits = 0; in < end;) {
            uint8_t character = (uint8_t)take_unit(&in);
            if (character == '=') break;
            int digit = base64_digit(character);
            if (digit < 0) continue;
            group = group << 6 | (unsigned)digit;
            if ((bits += 6) >= 8) *out++ = (uint8_t)(group >> (bits -= 8));
        }
    }
    return out;
}

static void free_memory(JSRuntime *runtime, void *opaque, void *bytes) {
    js_free_rt(runtime, bytes);
}

/* (text, encoding): an ArrayBuffer. */
NATIVE(encode) {
    Encoding encoding = (Encoding)JS_VALUE_GET_INT(argv[1]);
    size_t size;
    const char *text = JS_ToCStringLen2(js, &size, argv[0], encoding != UTF8);
    if (!text) return JS_EXCEPTION;
    uint8_t *bytes = js_malloc(js, (encoding == UTF16LE ? 2 * size : size) + 1);
    size = (size_t)(write_bytes(bytes, (const uint8_t *)text, size, encoding) - bytes);
    JS_FreeCString(js, text);
    return JS_NewArrayBuffer(js, bytes, size, free_memory, nullptr, false);
}

/* ---- Questions ---- */

NATIVE(utf8_length) {
    size_t size;
    const char *text = JS_ToCStringLen(js, &size, argv[0]);
    if (!text) return JS_EXCEPTION;
    JS_FreeCString(js, text);
    return JS_NewInt64(js, (int64_t)size);
}

NATIVE(is_utf8) {
    size_t size;
    const uint8_t *bytes = js_bytes(js, argv[0], &size);
    return bytes ? JS_NewBool(js, is_sound(bytes, size)) : JS_EXCEPTION;
}

NATIVE(compare) {
    size_t left_size, right_size;
    const uint8_t *left = js_bytes(js, argv[0], &left_size), *right = js_bytes(js, argv[1], &right_size);
    if (!left || !right) return JS_EXCEPTION;
    int order = memcmp(left, right, left_size < right_size ? left_size : right_size);
    return JS_NewInt32(js, order ? (order > 0) - (order < 0)
                                 : (left_size > right_size) - (left_size < right_size));
}

/* (haystack, needle, start, forward). `start` is within the haystack, or at its end. */
NATIVE(search) {
    size_t size, needle_size;
    int64_t start;
    if (JS_ToInt64(js, &start, argv[2])) return JS_EXCEPTION;
    const uint8_t *bytes = js_bytes(js, argv[0], &size), *needle = js_bytes(js, argv[1], &needle_size);
    if (!bytes || !needle) return JS_EXCEPTION;
    int64_t last = (int64_t)size - (int64_t)needle_size;
    if (JS_ToBool(js, argv[3])) {
        const uint8_t *found =
            start > last ? nullptr : memmem(bytes + start, size - (size_t)start, needle, needle_size);
        return JS_NewInt64(js, found ? found - bytes : -1);
    }
    int64_t at = start < last ? start : last;
    while (at >= 0 && memcmp(bytes + at, needle, needle_size) != 0) at--;
    return JS_NewInt64(js, at < 0 ? -1 : at);
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("decode", 2, decode),          JS_CFUNC_DEF("encode", 2, encode),
    JS_CFUNC_DEF("utf8Length", 1, utf8_length), JS_CFUNC_DEF("isUtf8", 1, is_utf8),
    JS_CFUNC_DEF("compare", 2, compare),        JS_CFUNC_DEF("search", 4, search),
};

const Binding buffer_binding = BINDING(FUNCTIONS);
