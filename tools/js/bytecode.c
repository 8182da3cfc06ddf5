/* Compiles one built-in module: bytecode NAME SOURCE OUTPUT. */
#include <quickjs.h>
#include <stdio.h>
#include <stdlib.h>

[[noreturn]] static void fail(const char *about) {
    perror(about);
    exit(1);
}

static char *wrapped_source(const char *path, size_t *size) {
    char *text;
    FILE *in = fopen(path, "rb"), *out = open_memstream(&text, size);
    if (!in || !out) fail(path);
    fputs("(function (exports, require, module) {", out);
    for (int byte; (byte = getc(in)) != EOF;) putc(byte, out);
    fputs("\n})", out);
    if (ferror(in) || fclose(in) || fclose(out)) fail(path);
    return text;
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    JSContext *js = JS_NewContext(JS_NewRuntime());
    JS_SetStripInfo(JS_GetRuntime(js), JS_STRIP_SOURCE);

    char name[256];
    snprintf(name, sizeof name, "node:%s", arguments[1]);
    size_t size;
    char *source = wrapped_source(arguments[2], &size);
    JSValue code = JS_Eval(js, source, size, name, JS_EVAL_FLAG_COMPILE_ONLY);
    free(source);
    if (JS_IsException(code)) {
        JSValue error = JS_GetException(js);
        fprintf(stderr, "%s\n%s", JS_ToCString(js, error),
                JS_ToCString(js, JS_GetPropertyStr(js, error, "stack")));
        return 1;
    }

    uint8_t *bytes = JS_WriteObject(js, &size, code, JS_WRITE_OBJ_BYTECODE);
    FILE *out = fopen(arguments[3], "wb");
    if (!bytes || !out || fwrite(bytes, 1, size, out) != size || fclose(out)) fail(arguments[3]);
    return 0;
}
