/* The whole script: settings and expectations as comments, what the statements need, and then those. */
#include "export/exporter.h"

static const char BUSY[] = "function busy(ms) {\n"
                           "  const end = process.hrtime.bigint() + BigInt(ms * 1e6);\n"
                           "  while (process.hrtime.bigint() < end);\n"
                           "}\n";

static const char SCRATCH[] =
    "// Each call that changes something gets a path of its own, in a temporary folder.\n"
    "const scratch = fs.mkdtempSync(`${os.tmpdir()}/loopsim-`);\n"
    "let paths = 0;\n"
    "function newPath(make) {\n"
    "  if (!fs.existsSync(scratch)) fs.mkdirSync(scratch); // in an 'exit' listener\n"
    "  const path = `${scratch}/${++paths}`;\n"
    "  if (make) make(path);\n"
    "  return path;\n"
    "}\n"
    "const newFile = () => newPath((path) => fs.writeFileSync(path, 'text'));\n"
    "const newFolder = () => newPath((path) => fs.mkdirSync(path));\n"
    "const newLink = () => newPath((path) => fs.symlinkSync('target', path));\n"
    "process.on('exit', () => {\n"
    "  try {\n"
    "    fs.rmSync(scratch, { recursive: true });\n"
    "  } catch (error) {\n"
    "    // Node 10 has no rmSync, and a call may still be out.\n"
    "  }\n"
    "});\n";

void export_refuse(Exporter *exporter, int line, const char *hint, const char *format, ...) {
    if (exporter->error) return;
    va_list arguments;
    va_start(arguments, format);
    char *what = new_text_v(format, arguments), *message = new_text("%s cannot be exported", what);
    va_end(arguments);
    const Source *source = &exporter->program->source;
    size_t offset = source_offset(source, line, 1);
    offset += strspn(source->text + offset, " \t");
    exporter->error = source_message(source, offset, strcspn(source->text + offset, "\n"), message, hint);
    free(what);
    free(message);
}

/* ---- Comments ---- */

static void put_time(FILE *to, const char *call, Takes takes) {
    if (takes.least < 0) return;
    fprintf(to, "// loopsim: %s takes %lld", call, (long long)takes.least);
    if (takes.most > takes.least) fprintf(to, "..%lld", (long long)takes.most);
    fputs("ms\n", to);
}

static void put_settings(Exporter *exporter) {
    const LsProgram *program = exporter->program;
    FILE *to = exporter->to;
    if (exporter->scenario->is_module) fputs("// An ES module: save it as .mjs\n", to);
    fprintf(to, "// loopsim: node %d\n", program->node->major);
    if (program->max_lag != LS_DEFAULT_MAX_LAG_MS)
        fprintf(to, "// loopsim: max-lag %lldms\n", (long long)program->max_lag);
    if (program->jitter != NEVER) fprintf(to, "// loopsim: jitter %lldms\n", (long long)program->jitter);
    if (program->pool_threads != DEFAULT_POOL_THREADS)
        fprintf(to, "// loopsim: pool-size %d\n", (int)program->pool_threads);
    VEC_EACH (time, &program->directives.times) put_time(to, time->call, time->takes);
    VEC_EACH (time, &exporter->times) put_time(to, time->call, time->takes);
}

/* To JavaScript, U+2028 and U+2029 end a comment, and what follows would be code. */
static void put_expectations(Exporter *exporter) {
    const Directives *directives = &exporter->program->directives;
    if (directives->expectations.count) fputc('\n', exporter->to);
    VEC_EACH (expectation, &directives->expectations) {
        if (strstr(expectation->written, "\u2028") || strstr(expectation->written, "\u2029"))
            export_refuse(exporter, expectation->line, "remove the character, U+2028 or U+2029",
                          "an expectation with a line separator in it");
        fprintf(exporter->to, "// loopsim: %s\n", expectation->written);
    }
}

/* ---- What the statements need ---- */

static void put_imports(Exporter *exporter) {
    static const char *const MODULES[] = {"crypto", "dns", "fs", "net", "os", "zlib"}; /* as in Supply */
    bool is_module = exporter->scenario->is_module;
    fputs(is_module ? "export {};\n" : "'use strict';\n", exporter->to);
    for (size_t i = 0; i < COUNT_OF(MODULES); i++)
        if (exporter->supplies & 1U << i)
            fprintf(exporter->to, is_module ? "import %s from 'node:%s';\n" : "const %s = require('%s');\n",
                    MODULES[i], MODULES[i]);
    if (is_module && exporter->supplies & SUPPLY_OWN_PATH)
        fputs("const __filename = process.argv[1];\n", exporter->to);
}

static void put_pool_size(Exporter *exporter) {
    const LsProgram *program = exporter->program;
    if (program->pool_threads == DEFAULT_POOL_THREADS) return;
    if (exporter->scenario->is_module && !program->node->sync_modules)
        export_refuse(exporter, 1, "the pool has started by the time that a module runs",
                      "on Node %d, a module with `pool-size`", program->node->major);
    fprintf(exporter->to, "process.env.UV_THREADPOOL_SIZE = '%d';\n", (int)program->pool_threads);
}

static void put_supplies(Exporter *exporter) {
    FILE *to = exporter->to;
    put_imports(exporter);
    put_pool_size(exporter);
    for (size_t slot = 0; slot < exporter->scenario->slots.count; slot++) {
        fputs("let ", to);
        export_slot(exporter, (int32_t)slot);
        fputs(exporter->scenario->slots.items[slot] ? ";\n" : " = 0;\n", to);
    }
    if (exporter->supplies & SUPPLY_BUSY) fprintf(to, "\n%s", BUSY);
    if (exporter->supplies & SUPPLY_SCRATCH) fprintf(to, "\n%s", SCRATCH);
}

static bool may_throw(const Scenario *scenario) {
    VEC_EACH (statement, &scenario->statements)
        if ((*statement)->kind == STATEMENT_THROW) return true;
    return false;
}

bool ls_export_is_module(const LsProgram *program) {
    return program->front == &SCENARIO_FRONT_END && ((const Scenario *)program->code)->is_module;
}

char *ls_export_script(const LsProgram *program, char **error) {
    if (program->front != &SCENARIO_FRONT_END) {
        *error = new_text("%s is a script already\n  hint: export takes a scenario (.loop)\n",
                          program->source.name);
        return nullptr;
    }
    Builder statements, script;
    Exporter exporter = {
        .program = program, .scenario = program->code, .may_throw = may_throw(program->code)};
    exporter.to = builder_open(&statements);
    export_block(&exporter, exporter.scenario->main.body);
    char *body = builder_close(&statements);

    exporter.to = builder_open(&script);
    put_settings(&exporter);
    put_supplies(&exporter);
    fprintf(exporter.to, "%s\n", body);
    put_expectations(&exporter);
    char *text = builder_close(&script);
    free(body);
    free(exporter.times.items);
    if (!exporter.error) return text;
    free(text);
    *error = exporter.error;
    return nullptr;
}
