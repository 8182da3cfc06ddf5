/* What src/js/engine.c takes for granted about QuickJS, seen through traces and outcomes. */
#include "../support/support.h"
#include "loopsim/loopsim.h"

/* Each callback but the first, as "what name:line". */
static const char *callbacks(const char *source) {
    LsOptions options = ls_default_options();
    options.no_real_files = true;
    char *error = nullptr;
    const char *text = "";
    LsProgram *program = ls_load_text("a.js", (LsText){source, strlen(source)}, &options, &error);
    ck_assert_msg(program, "%s", error);
    LsRun *run = ls_trace(program, (LsSchedule){}, &error);
    for (const LsStep *step = run->steps + 1; step < run->steps + run->step_count; step++)
        if (step->kind == LS_STEP_CALLBACK)
            text = until_test_ends(
                new_text("%s%s%s %s:%d", text, *text ? ", " : "", step->what, step->name, step->site.line));
    ls_run_free(run);
    ls_program_free(program);
    return text;
}

START_TEST(callbacks_have_their_name_and_the_line_that_scheduled_them) {
    ck_assert_str_eq(callbacks("function later() {}\n"
                               "setTimeout(later.bind(null), 5);\n"
                               "setImmediate(later);\n"
                               "process.nextTick(later);\n"
                               "queueMicrotask(later);\n"),
                     "tick later:4, microtask later:5, immediate later:3, timeout 5ms later:2");
}
END_TEST

START_TEST(a_reaction_belongs_to_its_then_or_await) {
    ck_assert_str_eq(callbacks("function react() {}\n"
                               "const { promise, resolve } = Promise.withResolvers();\n"
                               "promise.then(react);\n"
                               "(async function waiter() {\n"
                               "  await promise;\n"
                               "})();\n"
                               "(async function* maker() {\n"
                               "  await promise;\n"
                               "})().next();\n"
                               "resolve();\n"
                               "promise.then(react);\n"),
                     "then react:3, await waiter:5, await maker:8, then react:11");
}
END_TEST

START_TEST(far_lines_are_decoded) {
    char *source =
        until_test_ends(new_text("let a;%300sa = 1;%300ssetImmediate(function far() {});", "", ""));
    memset(source + strlen("let a;"), '\n', 300);
    ck_assert_str_eq(callbacks(source), "immediate far:301");
}
END_TEST

static const char *const UNSETTLED[] = {
    "await null;\nawait new Promise(() => {});\n",
    "globalThis.held = new Promise(() => {}); await null;\nawait held;\n",
    "const inner = async () => { await new Promise(() => {}); };\nawait inner();\n",
};

START_TEST(an_unsettled_await_is_found_whether_or_not_it_is_garbage) {
    write_file("a.mjs", UNSETTLED[_i]);
    Result result = shell("loopsim run a.mjs");
    ck_assert_int_eq(result.exit_code, 13);
    assert_contains(result.err, "top-level await at a.mjs:2");
}
END_TEST

START_TEST(a_running_module_cannot_be_required) {
    write_file("a.mjs", "import './b.cjs';");
    write_file("b.cjs", "try { require('./a.mjs'); } catch (error) { console.log(error.code); }");
    ck_assert_str_eq(shell("loopsim run a.mjs").out, "ERR_REQUIRE_CYCLE_MODULE\n");
}
END_TEST

START_TEST(the_real_time_zone_is_not_seen) {
    write_file("a.js", "console.log(new Date(0).getHours(), new Date(1970, 0, 1).getTime());");
    ck_assert_str_eq(shell("export TZ=EAST-8; loopsim run a.js").out, "0 0\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, callbacks_have_their_name_and_the_line_that_scheduled_them);
    tcase_add_test(tests, a_reaction_belongs_to_its_then_or_await);
    tcase_add_test(tests, far_lines_are_decoded);
    tcase_add_loop_test(tests, an_unsettled_await_is_found_whether_or_not_it_is_garbage, 0,
                        COUNT_OF(UNSETTLED));
    tcase_add_test(tests, a_running_module_cannot_be_required);
    tcase_add_test(tests, the_real_time_zone_is_not_seen);
}
