#include "js/late_files.h"

#include <string.h>

#include "base/text.h"
#include "js/host.h"
#include "js/library.h"
#include "js/script.h"

JSValue code_read(JSContext *js, LsText bytecode) {
    js_sim(js)->work += bytecode.size / BYTECODE_BYTES_PER_WORK;
    return JS_ReadObject(js, (const uint8_t *)bytecode.bytes, bytecode.size, JS_READ_OBJ_BYTECODE);
}

static LsText copy_of(JSContext *js, JSValueConst string) {
    LsText text;
    text.bytes = JS_ToCStringLen(js, &text.size, string);
    LsText copy = text_copy(text);
    JS_FreeCString(js, text.bytes);
    return copy;
}

void late_file_note(JSContext *js, JSValueConst name, JSValueConst source, Unit unit) {
    Script *script = js_sim(js)->program->code;
    if (!script->is_rehearsing || !js_sim(js)->choices) return;
    VEC_EACH (file, &script->late_files)
        if (file->bytecode.bytes == unit.bytecode.bytes) return;
    VEC_PUSH(&script->late_files,
             (LateFile){(char *)copy_of(js, name).bytes, copy_of(js, source), unit.bytecode});
}

void late_files_prepare(JSContext *js) {
    Sim *sim = js_sim(js);
    const Script *script = sim->program->code;
    Host *host = host_of(sim);
    host->ready_files = sim_alloc(sim, script->late_files.count * sizeof *host->ready_files);
    VEC_EACH (file, &script->late_files) {
        host->ready_files[host->ready_count++] = (ReadyFile){
            JS_NewString(js, file->name), JS_NewStringLen(js, file->source.bytes, file->source.size),
            code_read(js, file->bytecode)};
    }
}

JSValue late_file_text(JSContext *js, LsText text) {
    const Script *script = js_sim(js)->program->code;
    const Host *host = host_of(js_sim(js));
    for (uint32_t i = 0; i < host->ready_count; i++) {
        LsText known = script->late_files.items[i].source;
        if (known.size == text.size && !memcmp(known.bytes, text.bytes, text.size))
            return JS_DupValue(js, host->ready_files[i].source);
    }
    return JS_NewStringLen(js, text.bytes, text.size);
}

JSValueConst late_file_code(JSContext *js, JSValueConst name, JSValueConst source) {
    const Host *host = host_of(js_sim(js));
    for (const ReadyFile *file = host->ready_files; file < host->ready_files + host->ready_count; file++) {
        if (JS_VALUE_GET_PTR(file->source) == JS_VALUE_GET_PTR(source) && JS_StrictEq(js, file->name, name))
            return file->code;
    }
    return JS_UNDEFINED;
}
