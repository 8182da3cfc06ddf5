/* The `// loopsim:` comments of a script. Each line of the input is one, unless the input begins with `!`. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Builder script;
    FILE *to = builder_open(&script);
    bool is_whole_script = size && *bytes == '!';
    for (LsText rest = {(const char *)bytes, size}, line; text_next_line(&rest, &line);) {
        if (!is_whole_script) fputs("// loopsim: ", to);
        fwrite(line.bytes, 1, line.size, to);
        if (rest.size) fputc('\n', to);
    }
    builder_close(&script);

    LsOptions options = ls_default_options();
    char *error = nullptr;
    LsProgram *program = ls_load_text("fuzz.js", (LsText){script.bytes, script.size}, &options, &error);
    if (!program) take_refusal(error);
    ls_program_free(program);
    free(script.bytes);
    return 0;
}
