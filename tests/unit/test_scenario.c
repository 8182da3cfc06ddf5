/* Each statement of the scenario language, by the orders that it gives. */
#include "../support/support.h"
#include "loopsim/search.h"

typedef struct Case {
    const char *text, *flags, *orders;
} Case;

#define HANDLED "on uncaughtException { log 'handled' }\n"
#define THREE_JOBS "promise { log '1'; promise { log '2'; promise { log '3' } } }\n"
#define SIX_JOBS                                                                                             \
    "promise { promise { promise { log '3'; promise { log '4'; promise { promise { log '6' } } } } } }\n"

static const Case CONTROL[] = {
    {"", "", "@0"},
    {"LOG \"a\"; Log 'b' # c\r\n\tlog \"\xe4\xb8\xad\" // d", "", "a b \xe4\xb8\xad @0"},
    {"log 'a\\nb\\'c'", "", "a b'c @0"},
    {"repeat 2 times { log 'a'; repeat 2 { log 'b' } }; repeat 0 { log 'no' }", "", "a b b a b b @0"},
    {"repeat 3 { first 2 times { log 'early' }\nelse { log 'late' } }", "", "early early late @0"},
    {"repeat 2 { first time { log 'a' }; first 0 times { log 'no' } }", "", "a @0"},
    {"call f; function f { first 2 times { log 'in'; call f; log 'out' } }", "", "in in out out @0"},
    {"log 'a'; throw 'boom'; log 'no'", "", "a exit=1 @0"},
    {"function f { repeat 2 { throw } }\ntry { call f; log 'no' }\ncatch { log 'caught' }; log 'on'", "",
     "caught on @0"},
    {"try { try { throw } catch { log 'a'; throw } } catch { log 'b' }", "", "a b @0"},
    {"try { tick { throw } } catch { log 'no' }", "", "exit=1 @0"},
    {"timeout 2ms { log 't' }; busy 2ms; immediate { log 'i' }", "", "t i @0"},
};

static const Case SCHEDULING[] = {
    {"timeout 0ms { log 't' }; immediate { log 'i' }", "", "i t @0 | t i @1"},
    {"timeout 0 { log 'a' }; timeout 3ms { log 'b' }; immediate { log 'i' }", "",
     "i a b @0 | a i b @1 | a b i @3"},
    {"interval 1ms times 3 { log 'a' }", "", "a a a @0"},
    {HANDLED "interval 1ms times 2 { throw }", "", "handled handled @0"},
    {"interval 1ms as i { log 'a'; first time { } else { clear i } }", "", "a a @0"},
    {"clear t; timeout 1ms as t { log 't' }", "", "t @0"},
    {"timeout 1ms as t { log 'no' }; immediate as i { log 'no' }; clear t; clear i", "", "@0"},
    {"timeout 1ms as t { log 'a' }; timeout 1ms as t { log 'b' }; clear t", "", "a @0"},
    {"timeout 1ms as t { log 't' }; timeout 50ms { refresh t }", "", "t t @0"},
    {"timeout 9ms as t { log 't' }; timeout 5ms { refresh t }; timeout 12ms { log 'u' }", "--jitter 0",
     "u t @0"},
    {"timeout 1s as t { log 'no' }; unref t", "", "@0"},
    {"timeout 1s as t { log 't' }; unref t; ref t", "", "t @0"},
    {"immediate as i { log 'no' }; unref i", "", "@0"},
    {"timeout 1s as t { log 't' }; unref t; timeout 2s", "", "t @0"},
    {"promise { log 'p' }; microtask { log 'm' }; tick { log 't' }", "", "t p m @0"},
    {"module\ntick { log 't' }; promise { log 'p' }", "", "p t @0"},
    {"commonjs\ntick { log 't' }; promise { log 'p' }", "", "t p @0"},
    {"module\ntimeout 0 { log 't' }; immediate { log 'i' }", "--node 20", "i t @0"},
    {"module\ntimeout 0 { log 't' }; immediate { log 'i' }", "--node 22", "i t @0 | t i @1"},
};

static const Case AWAITING[] = {
    {"async { log 'a'; await; log 'b' }; " THREE_JOBS, "", "a b 1 2 3 @0"},
    {"async { await; log 'b' }; " THREE_JOBS, "--node 10", "b 1 2 3 @0"},
    {"async { await async { }; log 'b' }; " THREE_JOBS, "", "b 1 2 3 @0"},
    {"async { await async { }; log 'b' }; " THREE_JOBS, "--node 10", "1 2 b 3 @0"},
    {"async { await async { await }; log 'b' }; " THREE_JOBS, "", "1 b 2 3 @0"},
    {"async { await tick; log 'b' }; " THREE_JOBS, "", "1 b 2 3 @0"},
    {"async { repeat 2 { await immediate; log 'i' }; await timeout 1ms; log 't' }", "", "i i t @0"},
    {"async { await fs.stat; tick { log 't' }; promise { log 'p' } }", "", "p t @0"},
    {"async { try { await fs.stat fails; log 'no' } catch { log 'caught' } }", "", "caught @0"},
    {"async { try { await async { await; throw } } catch { log 'caught' } }", "", "caught @0"},
    {"try { async { throw } } catch { log 'no' }; log 'on'", "", "on exit=1 @0"},
    {"module\nawait timeout 1ms; log 'a'", "", "a @0"},
};

/* As measured on real Node. */
static const Case PROCESS[] = {
    {"promise { throw }; immediate { log 'no' }", "", "exit=1 @0"},
    {"promise { throw }; immediate { log 'i' }", "--node 10", "i @0"},
    {"on unhandledRejection { log 'r' }; promise { throw }; " THREE_JOBS, "", "1 2 3 r @0"},
    {HANDLED "microtask { throw }; " THREE_JOBS, "", "handled 1 2 3 @0"},
    {"once uncaughtException { log 'once' }; tick { throw }; tick { throw }", "", "once exit=1 @0"},
    {"on uncaughtException { throw }; on exit { log 'no' }; throw", "", "exit=7 @0"},
    {"once beforeExit { log 'b'; immediate { log 'i' } }; on beforeExit { log 'c' }", "", "b c i c @0"},
    {"on exit { log 'e'; tick { log 'no' }; promise { log 'p' } }", "", "e p @0"},
    {HANDLED "on exit { promise { log 'no' }; throw }", "", "handled @0"},
    {"on exit { promise { throw } }", "", "exit=1 @0"},
    {"on unhandledRejection { log 'r'; tick { log 'no' } }; on exit { promise { throw } }", "", "r @0"},
    {"on exit { throw }", "", "exit=1 @0"},
    {"on exit { log 'e'; promise { log 'no' } }; exit 3; log 'no'", "", "e exit=3 @0"},
    {"on exit { exit 4 }; throw", "", "exit=4 @0"},
    {"timeout 1s { log 'no' }; exit", "", "@0"},
    {HANDLED "on unhandledRejection { throw }; repeat 2 { promise { throw } }", "--node 20",
     "handled handled @0"},
    {HANDLED "on unhandledRejection { throw }; repeat 2 { promise { throw } }", "--node 22", "handled @0"},
    {"module\n" HANDLED SIX_JOBS "throw", "--node 18", "3 4 6 handled @0"},
    {"module\n" HANDLED SIX_JOBS "throw", "--node 20", "3 handled 4 6 @0"},
    {"module\n" HANDLED SIX_JOBS "throw", "--node 24", "3 4 handled 6 @0"},
};

#define THIRD_TURN "immediate { immediate { immediate { log 'i' } } }\n"

static const Case REQUESTS[] = {
    {"fs.stat { log 's' }; immediate { log 'i' }", "", "s i @0 | i s @0"},
    {THIRD_TURN "fs.readFile { log 'r' }", "", "i r @0"},
    {THIRD_TURN "fs.readFile { log 'r' }", "--node 26", "r i @0 | i r @0"},
    {THIRD_TURN "fs.readFile fails EACCES { log 'r' }", "", "r i @0 | i r @0"},
    {"fs.stat takes 1..9ms { log 's' }; timeout 5ms { log 't' }", "--jitter 0", "s t @0 | t s @0"},
    {"fs.stat fails takes 9ms { log 's' }; timeout 5ms { log 't' }", "--jitter 0", "t s @0"},
    {"pool-size 1\njob takes 9ms { log 'a' }; zlib.gzip takes 1ms { log 'b' }", "--jitter 0", "a b @0"},
    {"repeat 2 { dns.lookup takes 9ms }; dns.lookup takes 1ms { log 'd' }; timeout 5ms { log 't' }",
     "--jitter 0", "t d @0"},
};

#define EVENTS                                                                                               \
    "on connect { log 'connect' }; on data { log 'data' }; on end { log 'end' }; on finish { log 'finish' }; on error { log 'error' }; on close { log 'close' }\n"

static const Case SOCKETS[] = {
    {"listen 80 { on connection { close; on data { end 'pong' } } }\nconnect 80 { write 'ping' { log 'written' }\n" EVENTS
     "}",
     "", "written connect data end finish close @0"},
    {"listen 80 { on connection { close } }; connect 80 { end\n" EVENTS "}", "",
     "connect finish end close @0"},
    {"listen 80 as s; unref s; connect 80 { end; write 'x'\n" EVENTS "}", "", "error close @0"},
    {"listen 80 as s; connect 80 as c { write 'x' { log 'given up' }\n" EVENTS "}; destroy c; unref s", "",
     "given up close @0"},
    {"listen 80 { on listening { close; connect 80 { " EVENTS "} } }", "", "error close @0"},
    {"listen 80 { on listening { close; connect 80 } }", "", "exit=1 @0"},
    {"listen 80 as s; listen 80 { on error { log 'in use'; close s } }", "", "in use @0"},
    {"listen 80 { on listening { log 'l'; close }; on close { log 'c' }; close }", "--node 20", "c l c @0"},
    {"listen 80 { on listening { log 'l'; close }; on close { log 'c' }; close }", "--node 22", "c @0"},
    {"listen 80 { on connection as peer { close }; on close { log 'server' } }\n"
     "connect 80 { on connect { immediate { destroy peer } }; on end { log 'end' } }",
     "", "server end @0"},
    {"remote r { sends 'a' after 5ms; ends after 50ms }; connect r { " EVENTS "}", "",
     "connect data end finish close @0"},
    {"remote r { accepts after 5ms; resets after 50ms }; connect r { " EVENTS "}", "",
     "connect error close @0"},
    {"remote r { awaits end; sends 'a'; ends }; connect r { end\n" EVENTS "}", "",
     "connect finish data end close @0"},
    {"remote r { refuses after 1..9ms }; connect r { on error { log 'e' } }; timeout 5ms { log 't' }",
     "--jitter 0", "e t @0 | t e @0"},
    {"remote r { awaits data; ends }; connect r { repeat 500000 { write '0123456789' }; write 'x' { log 'all' } }",
     "--max-lag 0", "all @0"},
};

/* Outcomes of equal lag may be listed in any order. */
static void expect_orders(const Case *expected) {
    const char *found = scenario_orders(expected->text, expected->flags);
    ck_assert_msg(strlen(found) == strlen(expected->orders), "%s\ngives %s", expected->text, found);
    char *listed = until_test_ends(new_text(" %s |", found));
    for (char *rest = until_test_ends(new_text(" %s ", expected->orders)), *order;
         (order = strsep(&rest, "|"));)
        ck_assert_msg(strstr(listed, order), "%s\ngives %s", expected->text, found);
}

#define CASES(name, table)                                                                                   \
    START_TEST(name) {                                                                                       \
        expect_orders(&(table)[_i]);                                                                         \
    }                                                                                                        \
    END_TEST

CASES(control, CONTROL)
CASES(scheduling, SCHEDULING)
CASES(awaiting, AWAITING)
CASES(process, PROCESS)
CASES(requests, REQUESTS)
CASES(sockets, SOCKETS)

static const struct {
    const char *text, *message;
} UNFINISHED[] = {
    {"node 10\nmicrotask { }", "test.loop:2: no verdict: on Node 10, queueMicrotask is not simulated"},
    {"node 10\nmodule", "on Node 10, an ES module is not simulated"},
    {"node 10\nfs.rm", "on Node 10, fs.rm is not simulated"},
    {"node 10\nlisten 80", "on Node 10, a socket is not simulated"},
    {"function f { call f }\ncall f", "test.loop:1: no verdict: calls and blocks nest more than 10000 deep"},
    {"function f { async { call f } }\ncall f", "nest more than 10000 deep"},
    {"repeat 1000000000 { busy 0ms }", "has not ended after 300 million statements"},
    {"function f { tick { call f } }\ncall f\ntimeout 1ms", "the timeout 1ms at test.loop:3 never runs"},
    {"interval 5ms as beat", "never ends: the interval 5ms (beat) at test.loop:1 keeps the loop alive"},
    {"listen 80", "the listening server (port 80) at test.loop:1 keeps the loop alive"},
};

START_TEST(a_run_without_a_verdict_says_why) {
    write_file("test.loop", UNFINISHED[_i].text);
    Result result = shell("loopsim run test.loop");
    ck_assert_int_eq(result.exit_code, 125);
    assert_contains(result.err, UNFINISHED[_i].message);
}
END_TEST

START_TEST(a_long_chain_is_not_taken_for_an_endless_one) {
    ck_assert_str_eq(
        scenario_orders("function g { first 100000 times { tick { call g } } else { log 'long' } }\n"
                        "call g",
                        ""),
        "long @0");
    ck_assert_str_eq(
        scenario_orders("function f { first 4000 times { call f } else { log 'deep' } }; call f", ""),
        "deep @0");
}
END_TEST

START_TEST(an_uncaught_error_names_its_line) {
    write_file("test.loop", "tick {\n  throw 'boom'\n}");
    ck_assert_str_eq(shell("loopsim run test.loop").err, "test.loop:2: Error: boom\n");
    assert_contains(shell("loopsim trace test.loop").out, "Error: boom");
}
END_TEST

static uint64_t runs_to_explore(const char *text) {
    char *error = nullptr;
    LsOptions options = ls_default_options();
    LsProgram *program = ls_load_text("test.loop", (LsText){text, strlen(text)}, &options, &error);
    ck_assert_msg(program, "%s", error);
    LsReport *report = ls_explore(program, &(LsSearch){.jobs = 1});
    uint64_t runs = report->runs;
    ck_assert(report->complete && runs > 1);
    ls_report_free(report);
    ls_program_free(program);
    return runs;
}

#define FOUR_TIMES(text) text text text text

START_TEST(equal_callbacks_merge_wherever_they_are_written) {
    ck_assert_uint_eq(runs_to_explore(FOUR_TIMES("fs.stat { timeout 1ms { log 'a' } }\n")),
                      runs_to_explore("repeat 4 { fs.stat { timeout 1ms { log 'a' } } }"));
}
END_TEST

START_TEST(a_name_that_nothing_can_read_any_more_does_not_split_states) {
    ck_assert_uint_eq(
        runs_to_explore("clear t; fs.stat { timeout 1ms as t }; fs.stat { timeout 2ms as t }; timeout 9ms"),
        runs_to_explore("fs.stat { timeout 1ms }; fs.stat { timeout 2ms }; timeout 9ms"));
}
END_TEST

START_TEST(a_live_name_does_split_states) {
    const Case rivals = {
        "fs.stat { timeout 80ms as t { log 'a' } }; fs.stat { timeout 90ms as t { log 'b' } }\n"
        "timeout 50ms { clear t }",
        "--jitter 0", "a @0 | b @0"};
    expect_orders(&rivals);
}
END_TEST

START_TEST(the_lessons_hold) {
    Result result = shell("cd $ROOT && loopsim check scenarios%s", LOOPSIM_JS ? "" : "/*.loop");
    ck_assert_msg(result.exit_code == 0, "%.3000s", result.out);
    assert_contains(result.out, "late-timer.loop");
}
END_TEST

/* Node 24.16 starts 1,024 threads for -1. */
START_TEST(a_negative_pool_size_is_the_largest) {
    const char *jobs = "jitter 0ms; job takes 5ms { log 'slow' }; job takes 1ms { log 'quick' }";
    ck_assert_str_eq(scenario_orders(jobs, "--env UV_THREADPOOL_SIZE=0"), "slow quick @0");
    ck_assert_str_eq(scenario_orders(jobs, "--env UV_THREADPOOL_SIZE=-1"), "quick slow @0");
}
END_TEST

START_TEST(the_library_gives_the_reason_for_a_token) {
    const char *text = "timeout 0ms { log 'timeout' }\nimmediate { log 'immediate' }";
    char *error = nullptr;
    LsOptions options = ls_default_options();
    LsProgram *program = ls_load_text("a.loop", (LsText){text, strlen(text)}, &options, &error);
    LsReport *report = ls_explore(program, &(LsSearch){.jobs = 1});
    ck_assert_str_eq(until_test_ends(ls_reason(program, report->outcomes[0].replay, &error)), "");
    const char *reason = until_test_ends(ls_reason(program, report->outcomes[1].replay, &error));
    assert_contains(reason, "the timeout 0ms at line 1 was already due");
    ck_assert_ptr_null(ls_reason(program, "x", &error));
    assert_contains(error, "not a whole replay token");
    free(error);
    ls_report_free(report);
    ls_program_free(program);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_library_gives_the_reason_for_a_token);
    tcase_add_test(tests, a_negative_pool_size_is_the_largest);
    tcase_add_loop_test(tests, control, 0, COUNT_OF(CONTROL));
    tcase_add_loop_test(tests, scheduling, 0, COUNT_OF(SCHEDULING));
    tcase_add_loop_test(tests, awaiting, 0, COUNT_OF(AWAITING));
    tcase_add_loop_test(tests, process, 0, COUNT_OF(PROCESS));
    tcase_add_loop_test(tests, requests, 0, COUNT_OF(REQUESTS));
    tcase_add_loop_test(tests, sockets, 0, COUNT_OF(SOCKETS));
    tcase_add_loop_test(tests, a_run_without_a_verdict_says_why, 0, COUNT_OF(UNFINISHED));
    tcase_add_test(tests, a_long_chain_is_not_taken_for_an_endless_one);
    tcase_add_test(tests, an_uncaught_error_names_its_line);
    tcase_add_test(tests, equal_callbacks_merge_wherever_they_are_written);
    tcase_add_test(tests, a_name_that_nothing_can_read_any_more_does_not_split_states);
    tcase_add_test(tests, a_live_name_does_split_states);
    tcase_add_test(tests, the_lessons_hold);
}
