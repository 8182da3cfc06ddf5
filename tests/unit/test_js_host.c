/* Running scripts: what they are given, their clocks, their comments, and how they end. */
#include "../support/support.h"

enum { EXIT_BAD_INPUT = 2, EXIT_RUN_WITHOUT_VERDICT = 125 };

static Result run(const char *source, const char *flags) {
    write_file("a.js", source);
    return shell("loopsim run a.js %s", flags);
}

START_TEST(a_busy_read_makes_the_timer_late) {
    Result result = run("// loopsim: fs.readFile takes 95ms\n"
                        "const start = Date.now();\n"
                        "setTimeout(() => console.log(Date.now() - start), 100);\n"
                        "require('fs').readFile(__filename, () => {\n"
                        "  for (const from = Date.now(); Date.now() - from < 10; );\n"
                        "});\n",
                        "");
    ck_assert_str_eq(result.out, "105\n");
}
END_TEST

START_TEST(a_trace_names_the_awaits_that_never_resumed) {
    write_file(
        "a.js",
        "(async () => { await null; await 1;\n"
        "  await new Promise(() => {}); })();\n"
        "(async () => { await new Promise((resolve) => (globalThis.kept = resolve)); })();\n"
        "(async () => { try { await Promise.reject(1); } catch {} await new Promise(setImmediate); })();\n");
    ck_assert_str_eq(shell("loopsim trace a.js | grep resumed").out,
                     "The await at a.js:2 never resumed.\nThe await at a.js:3 never resumed.\n");
}
END_TEST

START_TEST(an_expectation_in_a_block_comment_is_not_passed_over) {
    Result result = run("/**\n * loopsim: expect never \"a\"\n */\nconsole.log('a');\n", "");
    ck_assert_int_eq(result.exit_code, EXIT_BAD_INPUT);
    assert_contains(result.err, "a.js:2:4");
    ck_assert_str_eq(run("console.log('/* loopsim: x */');\n", "").out, "/* loopsim: x */\n");
}
END_TEST

START_TEST(an_expectation_without_its_colon_is_not_passed_over) {
    assert_contains(run("// loopsim expect never 'a'\n", "").err, "a plain colon must follow");
    assert_contains(run("// loopsim：max-lag 5ms\n", "").err, "a plain colon must follow");
    assert_contains(run("// loopsim - fs.stat takes 5ms\n", "").err, "a plain colon must follow");
    assert_contains(run("// loopsim : expect nevr 'a'\n", "").err, "did you mean `never`");
    ck_assert_int_eq(run("// loopsim expects two orders\n// loopsim\n// loopsim's node 20\n", "").exit_code,
                     0);
}
END_TEST

START_TEST(all_clocks_agree_and_a_wait_is_exact) {
    Result result = run("const start = [Date.now(), performance.now(), process.hrtime.bigint()];\n"
                        "for (const end = performance.now() + 7; performance.now() < end; );\n"
                        "console.log(new Date() - start[0], performance.now() - start[1],\n"
                        "            String(process.hrtime.bigint() - start[2]));\n",
                        "");
    ck_assert_str_eq(result.out, "7 7 7000000\n");
}
END_TEST

START_TEST(a_thousand_reads_leave_the_clock_alone) {
    Result result =
        run("const reads = (n) => { let last; while (n--) last = performance.now(); return last; };\n"
            "console.log(reads(1009));\n"
            "setImmediate(() => console.log(reads(1010)));\n",
            "");
    ck_assert_str_eq(result.out, "20\n21\n");
}
END_TEST

START_TEST(random_values_follow_the_seed) {
    const char *source = "console.log(Math.random());";
    ck_assert_str_eq(run(source, "--seed 5").out, run(source, "--seed 5").out);
    ck_assert_str_ne(run(source, "--seed 5").out, run(source, "--seed 6").out);
}
END_TEST

START_TEST(a_script_sees_only_what_it_is_given) {
    write_file("a.js", "console.log(JSON.stringify([process.env, process.argv.slice(2)]));\n"
                       "process.stdin.on('data', (bytes) => console.log(String(bytes)));\n");
    write_file("input", "typed");
    Result result = shell("export REAL=1; loopsim run a.js --env GIVEN=a=b --stdin input -- one --two");
    ck_assert_str_eq(result.out, "[{\"GIVEN\":\"a=b\"},[\"one\",\"--two\"]]\ntyped\n");
}
END_TEST

START_TEST(only_real_comments_are_directives) {
    Result result = run("const text = `\n// loopsim: node 18\n` + '// loopsim: nonsense';\n"
                        "/* // loopsim: nonsense */ // see // loopsim: nonsense\n"
                        "console.log(process.version.slice(0, 3)); //loopsim: node 20\n",
                        "");
    ck_assert_str_eq(result.out, "v20\n");
}
END_TEST

START_TEST(a_syntax_error_is_bad_input) {
    Result result = run("import 'fs';\nconst = 1;\n", "");
    ck_assert_int_eq(result.exit_code, EXIT_BAD_INPUT);
    assert_contains(result.err, "a.js:2:7");
}
END_TEST

START_TEST(a_file_may_have_a_mark_a_shebang_and_carriage_returns) {
    write_file("b.js", "\xef\xbb\xbf#!/usr/bin/env node\r\nexports.text = `你\r\n好`;\r\n");
    ck_assert_str_eq(run("#!/usr/bin/env node\r\nconsole.log(require('./b').text);", "").out, "你\n好\n");
}
END_TEST

START_TEST(an_uncaught_error_names_its_line) {
    Result result = run("setTimeout(() => {\n  throw new TypeError('late');\n});\n", "");
    ck_assert_int_eq(result.exit_code, 1);
    assert_contains(result.err, "/a.js:2\n  throw new TypeError('late');\n");
    assert_contains(shell("loopsim explore a.js --json").out, "\"TypeError: late\"");
}
END_TEST

static const char *const WITHOUT_FRAMES[] = {
    "const fs = require('fs');\nfs.readFile('missing', (error) => { throw error; });",
    "(async () => {\nawait require('fs').promises.readFile('missing');\n})();",
    "\nsetTimeout(() => { throw 'text'; });",
};

START_TEST(an_error_without_frames_names_a_line_too) {
    assert_contains(run(WITHOUT_FRAMES[_i], "").err, "/a.js:2\n");
}
END_TEST

START_TEST(a_throw_in_the_handler_exits_with_7) {
    ck_assert_int_eq(run("process.on('uncaughtException', () => { throw 2; }); throw 1;", "").exit_code, 7);
}
END_TEST

static const struct {
    const char *source, *message;
} STOPPED[] = {
    {"const { spawn } = require('child_process');\ntry { spawn('ls'); } catch {}",
     "child_process.spawn is not simulated"},
    {"\nprocess.kill(process.pid);", "process.kill with SIGTERM and no listener is not simulated"},
    {"\nfetch('https://db.invalid/a');", "tls.connect to db.invalid:443 is not simulated"},
    {"\nrequire('https').get('https://db.invalid:8443');", "https.get to db.invalid:8443 is not simulated"},
    {"\n{ using lock = null; }", "a `using` declaration is not simulated"},
    {"\nMath.max(...Array(70000));", "a call with more than 65534 arguments is not simulated"},
    {"\n'ab'.replace(/(.)/g, () => RegExp.$1);", "given to replace() is not simulated"},
    {"\nrequire('crypto').createPublicKey('-----BEGIN');", "crypto.createPublicKey is not simulated"},
    {"\nnew Intl.NumberFormat();", "Intl.NumberFormat is not simulated"},
    {"// loopsim: node 10\n(async () => await 1)();", "on Node 10, await is not simulated"},
    {"let done; setTimeout(() => (done = true));\ntry { while (!done) {} } catch {}",
     "is this loop endless?"},
    {"\ntry { new ArrayBuffer(2 ** 30); } catch {}", "more than 1024 MiB"},
};

START_TEST(no_catch_hides_a_refusal_or_a_limit) {
    Result result = run(STOPPED[_i].source, "");
    ck_assert_int_eq(result.exit_code, EXIT_RUN_WITHOUT_VERDICT);
    assert_contains(result.err, STOPPED[_i].message);
    assert_contains(result.err, "a.js:2");
}
END_TEST

START_TEST(a_module_outside_the_project_is_refused) {
    write_file("outside.js", "console.log('read');");
    write_file("project/package.json", "{}");
    write_file("project/a.js", "try { require('../outside'); } catch {}");
    Result result = shell("cd project && loopsim run a.js");
    ck_assert_int_eq(result.exit_code, EXIT_RUN_WITHOUT_VERDICT);
    ck_assert_str_eq(result.out, "");
    ck_assert_str_eq(shell("cd project && loopsim run a.js --allow-read ..").out, "read\n");
}
END_TEST

START_TEST(modules_follow_the_version) {
    write_file("b.mjs", "export const name = 'b';");
    const char *source = "try { console.log(require('./b.mjs').name); } catch (e) { console.log(e.code); }";
    ck_assert_str_eq(run(source, "--node 20").out, "ERR_REQUIRE_ESM\n");
    ck_assert_str_eq(run(source, "--node 22").out, "b\n");
    ck_assert_int_eq(run("export {};", "--node 20").exit_code, 1);
    ck_assert_int_eq(run("export {};", "--node 22").exit_code, 0);
}
END_TEST

START_TEST(console_follows_a_replaced_write) {
    Result result = run("const { write } = process.stdout;\n"
                        "process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());\n"
                        "console.log('loud');\n",
                        "");
    ck_assert_str_eq(result.out, "LOUD\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_busy_read_makes_the_timer_late);
    tcase_add_test(tests, a_trace_names_the_awaits_that_never_resumed);
    tcase_add_test(tests, an_expectation_in_a_block_comment_is_not_passed_over);
    tcase_add_test(tests, an_expectation_without_its_colon_is_not_passed_over);
    tcase_add_test(tests, all_clocks_agree_and_a_wait_is_exact);
    tcase_add_test(tests, a_thousand_reads_leave_the_clock_alone);
    tcase_add_test(tests, random_values_follow_the_seed);
    tcase_add_test(tests, a_script_sees_only_what_it_is_given);
    tcase_add_test(tests, only_real_comments_are_directives);
    tcase_add_test(tests, a_syntax_error_is_bad_input);
    tcase_add_test(tests, a_file_may_have_a_mark_a_shebang_and_carriage_returns);
    tcase_add_test(tests, an_uncaught_error_names_its_line);
    tcase_add_loop_test(tests, an_error_without_frames_names_a_line_too, 0, COUNT_OF(WITHOUT_FRAMES));
    tcase_add_test(tests, a_throw_in_the_handler_exits_with_7);
    tcase_add_loop_test(tests, no_catch_hides_a_refusal_or_a_limit, 0, COUNT_OF(STOPPED));
    tcase_add_test(tests, a_module_outside_the_project_is_refused);
    tcase_add_test(tests, modules_follow_the_version);
    tcase_add_test(tests, console_follows_a_replaced_write);
}
