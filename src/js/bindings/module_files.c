/* The simulated file system, for the loaders and `process`. */
#include <string.h>

#include "js/late_files.h"
#include "kernel/files/files.h"

typedef enum Question { KIND, REAL_PATH, TEXT, REFUSE } Question;

static JSValue answer(JSContext *js, const char *path, Question question) {
    Sim *sim = js_sim(js);
    if (question == KIND) return JS_NewInt32(js, files_kind(sim, path));
    if (question == REFUSE) files_refuse(sim, path);
    if (question == TEXT) {
        LsText text;
        return files_read(sim, path, &text) ? late_file_text(js, text) : JS_UNDEFINED;
    }
    char *real = files_real_path(sim, path);
    JSValue value = real ? JS_NewString(js, real) : JS_UNDEFINED;
    sim_free(sim, real);
    return value;
}

static JSValue ask(JSContext *js, JSValueConst self, int argc, JSValueConst *argv, int question) {
    const char *path = JS_ToCString(js, argv[0]);
    if (!path) return JS_EXCEPTION;
    JSValue value = answer(js, path, (Question)question);
    JS_FreeCString(js, path);
    return value;
}

NATIVE(working_folder) {
    return JS_NewString(js, files_cwd(js_sim(js)));
}

NATIVE(set_umask) {
    int32_t mask;
    if (JS_ToInt32(js, &mask, argv[0])) return JS_EXCEPTION;
    return JS_NewUint32(js, files_umask(js_sim(js), mask));
}

static const JSCFunctionListEntry FUNCTIONS[] = {
    JS_CFUNC_MAGIC_DEF("kind", 1, ask, KIND),         JS_CFUNC_MAGIC_DEF("realPath", 1, ask, REAL_PATH),
    JS_CFUNC_MAGIC_DEF("read", 1, ask, TEXT),         JS_CFUNC_MAGIC_DEF("refuse", 1, ask, REFUSE),
    JS_CFUNC_DEF("workingFolder", 0, working_folder), JS_CFUNC_DEF("umask", 1, set_umask),
    JS_PROP_INT32_DEF("SEALED", FILE_SEALED, 0),      JS_PROP_INT32_DEF("FILE", FILE_PLAIN, 0),
    JS_PROP_INT32_DEF("FOLDER", FILE_FOLDER, 0),
};

const Binding module_files_binding = BINDING(FUNCTIONS);
