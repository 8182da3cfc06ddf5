/* zlib: a stream's state lies in the arena, and the result for a whole buffer is remembered. */
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>

#include "js/binding.h"
#include "program/memo.h"

enum { WORK_PER_BYTE = 2, RUNS_THAT_SHARE = 64, WHOLE_LIMIT = 256 << 20, WHOLE_STEP = 64 << 10 };
enum { UNIX_SYSTEM = 3, GZIP_FIRST_BYTE = 0x1f, MESSAGE_SIZE = 64 };

/* In the order of the Int32Array that lib/zlib.js passes. The window's bits also choose the format. */
typedef struct Settings {
    int32_t compresses, level, window_bits, memory_level, strategy, finish_flush;
} Settings;

typedef struct Codec {
    z_stream stream;
    gz_header header;
    Settings settings;
    LsText dictionary;
    int status;
} Codec;

static LsText bytes_of(JSContext *js, JSValueConst array) {
    size_t size = 0;
    const uint8_t *bytes = JS_IsUndefined(array) ? nullptr : js_bytes(js, array, &size);
    return bytes ? (LsText){(const char *)bytes, size} : (LsText){"", 0};
}

static Codec codec_for(JSContext *js, JSValueConst settings, JSValueConst dictionary) {
    Codec codec = {.header.os = UNIX_SYSTEM, .dictionary = bytes_of(js, dictionary)};
    memcpy(&codec.settings, bytes_of(js, settings).bytes, sizeof codec.settings);
    return codec;
}

static bool may_be_gzip(const Codec *codec) {
    return codec->settings.window_bits > MAX_WBITS;
}

static int give_dictionary(Codec *codec) {
    const Bytef *bytes = (const Bytef *)codec->dictionary.bytes;
    return (codec->settings.compresses ? deflateSetDictionary : inflateSetDictionary)(
        &codec->stream, bytes, (uInt)codec->dictionary.size);
}

static void open_codec(Codec *codec) {
    const Settings *set = &codec->settings;
    z_stream *stream = &codec->stream;
    codec->status = set->compresses ? deflateInit2(stream, set->level, Z_DEFLATED, set->window_bits,
                                                   set->memory_level, set->strategy)
                                    : inflateInit2(stream, set->window_bits);
    /* Left to itself, zlib names the system that it was built on. */
    if (set->compresses && may_be_gzip(codec)) deflateSetHeader(stream, &codec->header);
    if (codec->dictionary.size && (set->compresses || set->window_bits < 0)) give_dictionary(codec);
}

static void close_codec(Codec *codec) {
    (codec->settings.compresses ? deflateEnd : inflateEnd)(&codec->stream);
}

static int expand(Codec *codec, int flush) {
    z_stream *stream = &codec->stream;
    int status = inflate(stream, flush);
    if (status == Z_NEED_DICT && codec->dictionary.size && give_dictionary(codec) == Z_OK)
        status = inflate(stream, flush);
    /* Another member may follow. Zeros after the last are padding. */
    while (status == Z_STREAM_END && may_be_gzip(codec) && stream->avail_in &&
           (*stream->next_in == GZIP_FIRST_BYTE || (*stream->next_in && codec->settings.window_bits < 32))) {
        inflateReset(stream);
        status = inflate(stream, flush);
    }
    return status;
}

/* Fills `out` as far as it can, and returns how far. Then `status` is Z_OK unless there was an error. */
static size_t advance(Codec *codec, int flush, char *out, size_t room) {
    z_stream *stream = &codec->stream;
    stream->next_out = (Bytef *)out;
    stream->avail_out = (uInt)room;
    int status = codec->settings.compresses ? deflate(stream, flush) : expand(codec, flush);
    bool wants_more = status == Z_OK || status == Z_BUF_ERROR;
    if (wants_more && flush == Z_FINISH && stream->avail_out)
        codec->status = Z_BUF_ERROR;
    else
        codec->status = wants_more || status == Z_STREAM_END ? Z_OK : status;
    return room - stream->avail_out;
}

static const char *message_of(const Codec *codec) {
    if (codec->status == Z_NEED_DICT) return codec->dictionary.size ? "Bad dictionary" : "Missing dictionary";
    if (codec->status == Z_BUF_ERROR) return "unexpected end of file";
    return codec->stream.msg ? codec->stream.msg : "zlib error";
}

/* [status, then the bytes or an error's message, then how much input is left] */
static JSValue outcome(JSContext *js, int status, LsText text, size_t left) {
    JSValue array = JS_NewArray(js);
    JS_SetPropertyUint32(js, array, 0, JS_NewInt32(js, status));
    JS_SetPropertyUint32(js, array, 1,
                         status ? JS_NewStringLen(js, text.bytes, text.size)
                                : JS_NewArrayBufferCopy(js, (const uint8_t *)text.bytes, text.size));
    JS_SetPropertyUint32(js, array, 2, JS_NewInt64(js, (int64_t)left));
    return array;
}

/* ---- Whole buffers ---- */

/* The result is a byte of status, then the bytes or the message. */
static void work_out_whole(const void *arguments, MemoBytes *result) {
    Codec codec = *(const Codec *)arguments;
    open_codec(&codec);
    result->count = 1;
    for (size_t made = WHOLE_STEP; made == WHOLE_STEP && !codec.status && result->count <= WHOLE_LIMIT;
         result->count += made) {
        VEC_RESERVE(result, result->count + WHOLE_STEP);
        made = advance(&codec, codec.settings.finish_flush, result->items + result->count, WHOLE_STEP);
    }
    if (codec.status) {
        VEC_RESERVE(result, MESSAGE_SIZE + 1);
        result->count = 1 + LESSER(strlen(message_of(&codec)), MESSAGE_SIZE);
        memcpy(result->items + 1, message_of(&codec), result->count - 1);
    }
    result->items[0] = (char)codec.status;
    close_codec(&codec);
}

/* whole(settings, dictionary, input) */
NATIVE(whole) {
    Sim *sim = js_sim(js);
    Codec codec = codec_for(js, argv[0], argv[1]);
    LsText input = bytes_of(js, argv[2]);
    codec.stream = (z_stream){.next_in = (const Bytef *)input.bytes, .avail_in = (uInt)input.size};
    uint64_t key = hash_bytes(ZLIB_VERNUM, &codec.settings, sizeof codec.settings);
    key = hash_bytes(hash_bytes(key, codec.dictionary.bytes, codec.dictionary.size), input.bytes, input.size);
    LsText result = memo_call(sim->program, key, work_out_whole, &codec);
    if (result.size > WHOLE_LIMIT)
        sim_limit(sim, sim->front->where(sim).site, "a result of zlib is larger than %d MiB",
                  WHOLE_LIMIT >> 20);
    sim->work += (input.size + result.size) * WORK_PER_BYTE / RUNS_THAT_SHARE;
    return outcome(js, (signed char)result.bytes[0], (LsText){result.bytes + 1, result.size - 1}, 0);
}

/* ---- Streams ---- */

static void *allocate(void *sim, uInt count, uInt size) {
    return sim_alloc(sim, (size_t)count * size);
}

static void give_back(void *sim, void *memory) {
    sim_free(sim, memory);
}

static void finalize(Sim *sim, void *codec) {
    close_codec(codec);
    sim_free(sim, codec);
}

static const WrapType CODEC = {finalize};

/* open(settings, dictionary) */
NATIVE(open_stream) {
    Sim *sim = js_sim(js);
    Codec given = codec_for(js, argv[0], argv[1]),
          *codec = sim_alloc(sim, sizeof *codec + given.dictionary.size);
    *codec = given;
    codec->dictionary.bytes = memcpy(codec + 1, given.dictionary.bytes, given.dictionary.size);
    codec->stream = (z_stream){.zalloc = allocate, .zfree = give_back, .opaque = sim};
    open_codec(codec);
    return js_wrap(js, &CODEC, codec);
}

/* step(stream, flush, input, room) */
NATIVE(step) {
    Sim *sim = js_sim(js);
    Codec *codec = js_unwrap(js, argv[0], &CODEC);
    int32_t flush, room;
    if (!codec || JS_ToInt32(js, &flush, argv[1]) || JS_ToInt32(js, &room, argv[3])) return JS_EXCEPTION;
    LsText input = bytes_of(js, argv[2]);
    codec->stream.next_in = (const Bytef *)input.bytes;
    codec->stream.avail_in = (uInt)input.size;
    char *out = sim_alloc(sim, (size_t)room);
    LsText made = {out, advance(codec, flush, out, (size_t)room)};
    sim->work += (input.size - codec->stream.avail_in + made.size) * WORK_PER_BYTE;
    if (codec->status) made = (LsText){message_of(codec), strlen(message_of(codec))};
    JSValue result = outcome(js, codec->status, made, codec->stream.avail_in);
    sim_free(sim, out);
    return result;
}

/* checksum(bytes, so far) */
NATIVE(checksum) {
    uint32_t so_far = 0;
    JS_ToUint32(js, &so_far, argv[1]);
    LsText data = bytes_of(js, argv[0]);
    js_sim(js)->work += data.size / 16;
    return JS_NewInt64(js, (int64_t)crc32_z(so_far, (const Bytef *)data.bytes, data.size));
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_DEF("whole", 3, whole),
    JS_CFUNC_DEF("open", 2, open_stream),
    JS_CFUNC_DEF("step", 4, step),
    JS_CFUNC_DEF("checksum", 2, checksum),
};
const Binding zlib_binding = BINDING(FUNCTIONS);
