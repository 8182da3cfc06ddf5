/* Verdicts of the searches on scripts. */
#include "../support/support.h"

#define FLAKY_TEST                                                                                           \
    "require('node:test')('saves (2ms)', async () => {\n"                                                    \
    "  let isSaved = false;\n"                                                                               \
    "  require('fs').stat('.', () => (isSaved = true));\n"                                                   \
    "  await new Promise((resolve) => setTimeout(resolve, 5));\n"                                            \
    "  require('assert').ok(isSaved);\n"                                                                     \
    "});\n"
#define COUNTS                                                                                               \
    "ℹ tests 1\nℹ suites 0\nℹ pass 0\nℹ fail 1\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 81.2\n"  \
    "\n✖ failing tests:\n\ntest at a.js:1:21\n"

static Result explain_log(const char *script, const char *log) {
    write_file("a.js", script);
    write_file("log", log);
    return shell("loopsim explain a.js --output log --seeds 200");
}

START_TEST(a_real_report_of_node_test_is_found) {
    Result result = explain_log(FLAKY_TEST, "✖ saves (2ms) (46.992064ms)\n" COUNTS);
    ck_assert_int_eq(result.exit_code, 0);
    assert_contains(result.out, "on Node 24, 5 ms lag");
    const char *talkative = FLAKY_TEST "require('node:test').after(() => console.log('closed'));\n";
    ck_assert_int_eq(explain_log(talkative, "closed\n✖ saves (2ms) (4ms)\n" COUNTS).exit_code, 0);
    result = explain_log(FLAKY_TEST, "✔ saves (2ms) (4ms)\n" COUNTS);
    ck_assert_int_eq(result.exit_code, 1);
    assert_contains(result.out, "log:4: here it becomes impossible");
}
END_TEST

START_TEST(what_a_test_report_cannot_settle_is_not_called_impossible) {
    ck_assert_int_eq(explain_log(FLAKY_TEST, "own line\n✖ saves (2ms) (4ms)\n" COUNTS).exit_code, 3);
    Result result = explain_log(FLAKY_TEST, "TAP version 13\nnot ok 1 - saves\n1..1\n# duration_ms 8.1\n");
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.err, "--test-reporter=spec");
}
END_TEST

START_TEST(a_log_that_needs_other_random_values_is_sampled) {
    const char *coin = "console.log(Math.random() < 0.5);\n";
    ck_assert_int_eq(explain_log(coin, "true\n").exit_code, 0);
    ck_assert_int_eq(explain_log(coin, "false\n").exit_code, 0);
    Result result = explain_log(coin, "edge\n");
    ck_assert_int_eq(result.exit_code, 3);
    ck_assert_ptr_null(strstr(result.out, "impossible"));
}
END_TEST

START_TEST(a_sample_does_not_hide_a_run_with_no_verdict) {
    write_file("a.js", "let order = '';\n"
                       "for (let i = 0; i < 6; i++)\n"
                       "  require('fs').readFile(__filename, () => {\n"
                       "    if ((order += i) === '012354') require('child_process').execSync('ls');\n"
                       "  });\n");
    ck_assert_int_eq(shell("loopsim sweep a.js --seeds 1").exit_code, 0);
    Result result = shell("loopsim check a.js --budget 30 --seeds 1");
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.out, "execSync is not simulated");
}
END_TEST

START_TEST(a_request_can_come_after_sockets_that_a_timer_makes) {
    write_file("a.js",
               "const net = require('net');\n"
               "const server = net.createServer((socket) => (server.close(), socket.resetAndDestroy()));\n"
               "const connect = () => net.connect(server.address().port, '127.0.0.1')\n"
               "  .on('error', () => console.log('error')).on('close', () => console.log('close'));\n"
               "setTimeout(() => server.listen(0, connect), 1);\n"
               "require('fs').stat('.', () => console.log('stat'));\n");
    assert_contains(orders("a.js"), "error stat close @1");
}
END_TEST

START_TEST(an_open_port_is_named_when_the_program_never_ends) {
    write_file("a.js", "new MessageChannel().port1.on('message', () => {})");
    assert_contains(shell("loopsim a.js").out, "the open message port keeps the loop alive");
}
END_TEST

START_TEST(a_script_sizes_the_pool_until_its_first_job) {
    const char *size = "process.env.UV_THREADPOOL_SIZE = 1;", *first = "stat('.', () => console.log('a'));";
    const char *start = "const { stat } = require('fs');", *second = "stat('.', () => console.log('b'));";
    write_file("a.js", until_test_ends(new_text("%s %s %s %s", start, size, first, second)));
    ck_assert_str_eq(orders("a.js"), "a b @0");
    assert_contains(shell("loopsim view a.js -o -").out, "\"threads\":1,");
    write_file("a.js", until_test_ends(new_text("%s %s %s %s", start, first, size, second)));
    ck_assert_str_eq(orders("a.js"), "a b @0 | b a @0");
}
END_TEST

START_TEST(changing_the_fields_of_a_timer_is_refused) {
    write_file(
        "a.js",
        "'use strict'; const t = setTimeout(() => {}); t.mine = 1; console.log(t.mine); t._repeat = 5");
    Result result = shell("loopsim run a.js");
    ck_assert_str_eq(result.out, "1\n");
    assert_contains(result.err, "changing a timer's _repeat is not simulated");
}
END_TEST

START_TEST(shards_must_have_loaded_the_same_modules) {
    write_file("one/a.js",
               "require('./lib');\nsetImmediate(() => Math.random() < 0.01 && require('./rare'));\n");
    write_file("one/lib.js", "setTimeout(() => console.log('a'));\n");
    write_file("one/rare.js", "console.log('rare');\n");
    shell("mkdir far; cp -r one far/two\n"
          "(cd one; loopsim sweep a.js --json > ../whole; loopsim sweep a.js --json --shard 1/2 > ../1)");
    const char *second = "(cd far/two; loopsim sweep a.js --json --shard 2/2) | loopsim merge 1 -";
    ck_assert_str_eq(shell("%s", second).out, shell("cat whole").out);
    Result changed = shell("echo 'setImmediate(() => {})' >> far/two/lib.js; %s", second);
    ck_assert_int_eq(changed.exit_code, 2);
    assert_contains(changed.err, "another state of the modules");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, shards_must_have_loaded_the_same_modules);
    tcase_add_test(tests, a_script_sizes_the_pool_until_its_first_job);
    tcase_add_test(tests, changing_the_fields_of_a_timer_is_refused);
    tcase_add_test(tests, an_open_port_is_named_when_the_program_never_ends);
    tcase_add_test(tests, a_real_report_of_node_test_is_found);
    tcase_add_test(tests, what_a_test_report_cannot_settle_is_not_called_impossible);
    tcase_add_test(tests, a_log_that_needs_other_random_values_is_sampled);
    tcase_add_test(tests, a_sample_does_not_hide_a_run_with_no_verdict);
    tcase_add_test(tests, a_request_can_come_after_sockets_that_a_timer_makes);
}
