/* explore, sweep, run, trace and explain, as users call them. */
#include "../support/support.h"

#define RACE "timeout 0ms { log \"timeout\" }\nimmediate { log \"immediate\" }\n"
#define CROWD                                                                                                   \
    "fs.readFile { log \"a\" }\nfs.readFile { log \"b\" }\nfs.writeFile { log \"c\" }\nfs.stat { log \"d\" }\n" \
    "timeout 1ms { log \"e\" }\ntimeout 2ms { log \"f\" }\nimmediate { log \"g\" }\n"
#define SLOW_SAVE "timeout 10ms as check { throw \"not saved\" }\nfs.writeFile { clear check }\n"

static Result on(const char *scenario, const char *command) {
    write_file("a.loop", scenario);
    return shell("loopsim %s", command);
}

START_TEST(the_default_command_lists_orders_with_reasons) {
    Result result = on(RACE, "a.loop");
    ck_assert_int_eq(result.exit_code, 0);
    assert_contains(
        result.out,
        "2 orders on Node 24, under any lag\n\n1. no lag    immediate, timeout\n2. 1 ms lag  timeout, immediate\n");
    assert_contains(result.out,
                    "so the timeout 0ms at line 1 was already due and ran before the immediate at line 2.");
    ck_assert_str_eq(shell("$(loopsim a.loop | sed -n 's/loopsim trace/loopsim run/p')").out,
                     "timeout\nimmediate\n");
    ck_assert_ptr_null(strchr(result.out, '\033'));
}
END_TEST

START_TEST(the_benchmark_has_33_orders) {
    assert_contains(shell("loopsim $ROOT/tools/peers/mixed.loop").out, "33 orders on Node 24, under any lag");
}
END_TEST

START_TEST(a_verdict_names_its_bounds) {
    const char *far = "timeout 40ms { log \"timer\" }\nfs.stat { log \"stat\" }\n";
    Result result = on(far, "a.loop");
    assert_contains(result.out, "1 order on Node 24, up to 25 ms of lag");
    assert_contains(result.out, "timer at a.loop:1. To test that, add --max-lag 40.");
    assert_contains(on(far, "a.loop --max-lag 40").out, "2 orders on Node 24, under any lag");
    assert_contains(on(RACE, "a.loop --jitter 0").out, "1 order on Node 24, with no stalls");
}
END_TEST

START_TEST(sweep_finds_both_orders_unless_nothing_stalls) {
    assert_contains(on(RACE, "sweep a.loop --seeds 100").out, "2 orders on Node 24, in 100 sampled seeds");
    assert_contains(on(RACE, "sweep a.loop --seeds 100 --jitter 0").out, "1 order on");
    assert_contains(on(RACE, "sweep a.loop --seeds 7..9 --json").out, "\"runs\":3,");
    ck_assert_int_eq(on(RACE, "sweep a.loop --time 50ms").exit_code, 0);
}
END_TEST

START_TEST(a_budget_ends_a_search_with_what_it_has) {
    Result result = on(CROWD, "a.loop --budget 1");
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.out, "At least ");
    assert_contains(result.out, "The budget ran out");
    assert_contains(on(CROWD, "a.loop --budget 1 --json").out, "\"complete\":false");
    assert_contains(on(CROWD, "a.loop --memory 1").out, "filled its 1 MiB");
}
END_TEST

START_TEST(the_number_of_jobs_changes_no_byte) {
    write_file("a.loop", CROWD);
    const char *const searches[] = {"explore a.loop --budget 20", "sweep a.loop --seeds 30000"};
    for (size_t i = 0; i < COUNT_OF(searches); i++)
        ck_assert_str_eq(
            shell("for j in 1 2 5; do loopsim %s --json --jobs $j | cksum; done | uniq | wc -l", searches[i])
                .out,
            "1\n");
}
END_TEST

START_TEST(a_failure_is_shrunk_and_explained) {
    Result result = on(SLOW_SAVE, "sweep a.loop --stop-on-failure");
    ck_assert_int_eq(result.exit_code, 1);
    assert_contains(result.out, "shrunk to 10 ms lag");
    assert_contains(result.out, "stopped at its first failure");
    result = shell("$(loopsim sweep a.loop | grep 'loopsim explain')");
    ck_assert_int_eq(result.exit_code, 0);
    assert_contains(result.out, "the timeout 10ms (check) at line 1");
    assert_contains(result.out, "The ideal machine");
    assert_contains(result.out, "↑ from main");
}
END_TEST

START_TEST(a_log_is_found_or_shown_impossible) {
    write_file("late.log", "\xef\xbb\xbftimeout\r\nimmediate");
    Result result = on(RACE, "explain a.loop --output late.log");
    ck_assert_int_eq(result.exit_code, 0);
    assert_contains(result.out, "1 ms lag: timeout, immediate");
    write_file("wrong.log", "timeout\ntimeout\n");
    result = on(RACE, "explain a.loop --output wrong.log");
    ck_assert_int_eq(result.exit_code, 1);
    assert_contains(result.out, "wrong.log:2: here it becomes impossible");
    write_file("short.log", "timeout\n");
    assert_contains(on(RACE, "explain a.loop --output short.log").out, "the log ends here");
}
END_TEST

START_TEST(a_program_that_never_ends_is_diagnosed) {
    const char *const commands[] = {"explore a.loop", "sweep a.loop", "trace a.loop", "check a.loop"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Result result = on("interval 5ms { log \"again\" }\n", commands[i]);
        ck_assert_int_eq(result.exit_code, 3);
        assert_contains(result.out, "never ends: the interval 5ms at a.loop:1 keeps the loop alive");
    }
    ck_assert_int_eq(shell("loopsim run a.loop").exit_code, 125);
}
END_TEST

START_TEST(a_trace_shows_where_poll_sleeps) {
    Result result = shell("loopsim trace $ROOT/scenarios/late-timer.loop");
    assert_contains(result.out, "sleeps 95 ms for fs.readFile");
    assert_contains(result.out, "105 ms");
    assert_contains(result.out, "nothing was left to keep the loop alive");
    assert_contains(shell("loopsim trace $ROOT/scenarios/late-timer.loop --json").out, "\"duration_ms\":95");
}
END_TEST

START_TEST(a_trace_names_the_await_that_never_resumed) {
    Result result =
        on("async { await }\nasync { await timeout 9ms }\nimmediate { exit 0 }\n", "trace a.loop");
    assert_contains(
        result.out,
        "ended itself in the check phase.\nLeft waiting: 1 timer.\nThe await at line 2 never resumed.\n");
}
END_TEST

START_TEST(a_token_fits_one_program_on_one_version) {
    write_file("b.loop", RACE "log \"more\"\n");
    on(RACE, "a.loop | sed -n 's/.*--replay //p' > token");
    assert_contains(shell("loopsim run b.loop --replay $(cat token)").err, "for another program");
    assert_contains(shell("loopsim run a.loop --replay $(cat token) --node 18").err, "add --node 24");
    ck_assert_int_eq(shell("loopsim run a.loop --replay nonsense").exit_code, 2);
}
END_TEST

START_TEST(versions_are_compared) {
    Result result = on("timeout 1ms { log \"a\"; tick { log \"tick\" } }\ntimeout 1ms { log \"b\" }\n",
                       "a.loop --node 10,24 --max-lag 0");
    assert_contains(result.out, "no lag     never      a, b, tick");
    assert_contains(result.out, "2 orders differ");
    assert_contains(shell("loopsim a.loop --node 16").err, "10, 18, 20, 22, 24 and 26");
}
END_TEST

START_TEST(printed_commands_survive_the_shell) {
    write_file("it is $(odd).loop", RACE);
    ck_assert_str_eq(
        shell("loopsim it*.loop --env \"A=it's\" | sed -n 's/loopsim trace/loopsim run/p' | sh").out,
        "timeout\nimmediate\n");
}
END_TEST

START_TEST(ctrl_c_reports_what_it_has) {
    write_file("a.loop", RACE);
    Result result = shell("timeout --preserve-status -s INT 1 loopsim sweep a.loop --seeds 9000000000000");
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.out, "2 orders");
    assert_contains(result.out, "The search was stopped");
}
END_TEST

START_TEST(a_worker_that_dies_is_no_pass) {
    write_file("a.loop", RACE);
    Result result =
        shell("loopsim sweep a.loop --jobs 2 --seeds 9000000000000 & parent=$!\n"
              "until worker=$(pgrep -P $parent | head -1) && [ -n \"$worker\" ]; do sleep 0.1; done\n"
              "sleep 0.2; kill -KILL $worker; wait $parent");
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.out, "A worker died at seed ");
}
END_TEST

START_TEST(every_command_has_help_with_an_example) {
    Result result = shell(
        "for c in $(loopsim --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do\n"
        "  loopsim $c --help | grep -A1 '^Example' | grep -q \"loopsim $c\" && echo has || echo \"$c lacks\"; done | uniq");
    ck_assert_str_eq(result.out, "has\n");
}
END_TEST

START_TEST(a_pass_says_which_expectations_it_did_not_test) {
    const char *pinned = "node 24\n" RACE "expect never \"timeout\"\n";
    assert_contains(on(pinned, "a.loop --node 22").out, "expectations were not tested");
    assert_contains(on(pinned, "a.loop --node 20,22").out, "expectations were not tested");
    assert_contains(on(RACE "expect sometimes \"z\"\n", "sweep a.loop").out, "was not tested");
    assert_contains(on(RACE "expect sometimes \"z\"\n", "a.loop --max-lag 30").out, "was not tested");
    ck_assert_ptr_null(strstr(on(RACE "expect sometimes \"timeout\"\n", "a.loop").out, "not tested"));
}
END_TEST

START_TEST(unfinished_searches_do_not_prove_versions_alike) {
    assert_contains(on(CROWD, "a.loop --node 22,24 --budget 1").out, "as far as they were searched.");
}
END_TEST

START_TEST(standard_input_is_read_once) {
    ck_assert_int_eq(on(RACE, "check - - < a.loop").exit_code, 2);
    ck_assert_int_eq(on(RACE, "explain - --output - < a.loop").exit_code, 2);
}
END_TEST

START_TEST(a_race_that_needs_three_delays_in_a_row_is_found_early) {
    const char *retries = "timeout 6ms as a {\n  timeout 6ms as b {\n"
                          "    timeout 6ms as c { throw \"gave up\" }\n    fs.stat { clear c }\n"
                          "  }\n  fs.stat { clear b }\n}\nfs.stat { clear a }\n";
    ck_assert_int_eq(on(retries, "sweep a.loop --seeds 50").exit_code, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_pass_says_which_expectations_it_did_not_test);
    tcase_add_test(tests, unfinished_searches_do_not_prove_versions_alike);
    tcase_add_test(tests, standard_input_is_read_once);
    tcase_add_test(tests, a_race_that_needs_three_delays_in_a_row_is_found_early);
    tcase_add_test(tests, the_default_command_lists_orders_with_reasons);
    tcase_add_test(tests, the_benchmark_has_33_orders);
    tcase_add_test(tests, a_verdict_names_its_bounds);
    tcase_add_test(tests, sweep_finds_both_orders_unless_nothing_stalls);
    tcase_add_test(tests, a_budget_ends_a_search_with_what_it_has);
    tcase_add_test(tests, the_number_of_jobs_changes_no_byte);
    tcase_add_test(tests, a_failure_is_shrunk_and_explained);
    tcase_add_test(tests, a_log_is_found_or_shown_impossible);
    tcase_add_test(tests, a_program_that_never_ends_is_diagnosed);
    tcase_add_test(tests, a_trace_shows_where_poll_sleeps);
    tcase_add_test(tests, a_trace_names_the_await_that_never_resumed);
    tcase_add_test(tests, a_token_fits_one_program_on_one_version);
    tcase_add_test(tests, versions_are_compared);
    tcase_add_test(tests, printed_commands_survive_the_shell);
    tcase_add_test(tests, ctrl_c_reports_what_it_has);
    tcase_add_test(tests, a_worker_that_dies_is_no_pass);
    tcase_add_test(tests, every_command_has_help_with_an_example);
}
