/* Every mistake in a scenario gets its place, a caret and a hint. */
#include "../support/support.h"
#include "base/text.h"

static const struct {
    const char *text, *place, *message, *hint;
} MISTAKES[] = {
    {"settimeout 5ms { }", "1:1", "unknown statement `settimeout`", "did you mean `timeout`?"},
    {"setImmediate { }", "1:1", "unknown statement", "did you mean `immediate`?"},
    {"process.nextTick { }", "1:1", "unknown statement", "did you mean `tick`?"},
    {"console.log('a')", "1:1", "unknown statement", "did you mean `log`?"},
    {"tick {\n  imediate\n}", "2:3", "unknown statement", "did you mean `immediate`?"},
    {"fs.redFile", "1:1", "unknown statement", "did you mean `fs.readFile`?"},
    {"jiter 1ms", "1:1", "unknown statement", "did you mean `jitter`?"},
    {"frobnicate", "1:1", "unknown statement", "the common ones are"},
    {"a_word_that_is_far_too_long_to_be_shown_twice", "1:1", "unknown statement\n", "the common ones are"},
    {"function f { }\nf", "2:1", "unknown statement `f`", "write `call` before it"},
    {"else { }", "1:1", "`else` cannot begin a statement", "first N times"},
    {"42", "1:1", "expected a statement", "for example"},
    {"tick\n{ }", "2:1", "this block belongs to no statement", "on the line of the statement"},
    {"tick {\nlog 'a'", "1:6", "this block is never closed", "add a `}`"},
    {"log 'a' }", "1:9", "this `}` closes nothing", "remove it"},
    {"repeat 2 log 'a'", "1:10", "expected `{`", "repeat 3 {"},
    {"log 'a' log 'b'", "1:9", "expected the end of the statement", "`;`"},
    {"log a", "1:5", "expected text in quotes", "log \"text\""},
    {"log 'a", "1:5", "this string is never closed", "same straight quote"},
    {"log \xe2\x80\x9c"
     "a\xe2\x80\x9d",
     "1:5", "curly quote", "straight quotes"},
    {"timeout 5 { }", "1:9", "this time has no unit", "5ms"},
    {"timeout { }", "1:9", "expected a time", "timeout 5ms"},
    {"interval 1ms times 0", "1:20", "a whole number from 1", "times 3"},
    {"fs.stat takes 5..1ms", "1:15", "runs backwards", "shorter time first"},
    {"first 2 { }", "1:9", "expected `times`", "first 3 times"},
    {"try { }\nlog 'a'", "1:8", "expected `catch`", "catch {"},
    {"exit 256", "1:6", "from 0 to 255", "exit 1"},
    {"tick { node 20 }", "1:8", "`node` cannot be inside a block", "out of the braces"},
    {"tick { expect never 'a' }", "1:8", "`expect` cannot be inside a block", "out of the braces"},
    {"tick { function f { } }", "1:8", "`function` cannot be inside a block", "out of the braces"},
    {"log 'a'\nmodule", "2:1", "must come before the first statement", "top of the file"},
    {"module\ncommonjs", "2:1", "start-up is already set", "keep one"},
    {"await", "1:1", "outside an async block", "`async { }`"},
    {"async { tick { await } }", "1:16", "outside an async block", "inside the callback"},
    {"async { await interval 1ms }", "1:15", "this cannot be awaited", "await takes nothing"},
    {"async { await timeout 1ms { } }", "1:27", "takes no name and no block", "next line"},
    {"timeout 1ms as timer; clear timr", "1:29", "unknown name `timr`", "did you mean `timer`?"},
    {"clear zebra; clear a", "1:7", "unknown name `zebra`", "with `as`"},
    {"call nothing", "1:6", "unknown function `nothing`", "function NAME"},
    {"clear", "1:6", "expected a name", "clear t"},
    {"immediate as i; refresh i", "1:25", "`refresh` does not apply to an immediate", "on line 1"},
    {"function f { }\nfunction f { }", "2:10", "`f` is already a function, on line 1", "another name"},
    {"timeout 0 as a; immediate as a", "1:30", "`a` is already a timer", "another name"},
    {"immediate as a123456789b123456789c123456789d123456789e123456789f123456789g", "1:14", "longer than 60",
     "shorter"},
    {"on exti { }", "1:4", "unknown event `exti`", "did you mean `exit`?"},
    {"on SIGINT { }", "1:4", "unknown event", "the process has"},
    {"on { }", "1:4", "expected an event", "on exit"},
    {"on data { }", "1:4", "nothing here emits `data`", "`connect`"},
    {"listen 80 { on request { } }", "1:16", "unknown event", "a server has"},
    {"listen 80; connect 80 { on listening }", "1:28", "nothing here emits `listening`", "`listen`"},
    {"listen 0", "1:8", "from 1 to 65535", "listen 8000"},
    {"connect 80", "1:9", "nothing in this file listens on port 80", "remote db"},
    {"connect db", "1:9", "unknown remote peer `db`", "remote NAME"},
    {"write 'a'", "1:1", "no socket here for `write`", "name a socket"},
    {"listen 80; connect 80 { close }", "1:25", "no server here", "`destroy`"},
    {"listen 80 as s; end s", "1:21", "`end` does not apply to a server", "on line 1"},
    {"listen 80; connect 80 { write '' }", "1:31", "nothing to send", "one character"},
    {"remote r { acepts }", "1:12", "unknown action", "did you mean `accepts`?"},
    {"remote r { 5ms }", "1:12", "expected what the peer does", "accepts after"},
    {"remote r { awaits close }", "1:19", "expected `data` or `end`", "awaits data"},
    {"remote r { refuses; ends }", "1:21", "is over by now", "nothing can follow"},
    {"remote r { ends; accepts }", "1:18", "is open by now", "comes first"},
    {"remote r { ends; sends 'a' }", "1:18", "has ended by now", "await or reset"},
};

START_TEST(a_mistake_is_pointed_at) {
    write_file("test.loop", MISTAKES[_i].text);
    Result result = shell("loopsim run test.loop");
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.err, (char *)until_test_ends(new_text("test.loop:%s:", MISTAKES[_i].place)));
    assert_contains(result.err, MISTAKES[_i].message);
    assert_contains(result.err, "^");
    const char *hint = strstr(result.err, "hint: ");
    ck_assert_ptr_nonnull(hint);
    assert_contains(hint, MISTAKES[_i].hint);
}
END_TEST

static Result run_nested(int depth) {
    Builder text;
    builder_open(&text);
    for (int i = 0; i < depth; i++) fputs("tick { ", text.stream);
    fputs("log 'inside'", text.stream);
    for (int i = 0; i < depth; i++) fputs(" }", text.stream);
    write_file("test.loop", until_test_ends(builder_close(&text)));
    return shell("loopsim run test.loop");
}

START_TEST(nesting_has_a_limit) {
    ck_assert_str_eq(run_nested(200).out, "inside\n");
    assert_contains(run_nested(201).err, "blocks nest more than 200 deep");
}
END_TEST

/* Under the sanitizers this also shows that no mistake leaks. */
START_TEST(every_start_of_a_scenario_loads_or_is_refused) {
    const char *text =
        "module\nremote r { sends 'a' after 1..2ms; awaits end }\nfunction f { try { throw 'x' } catch { } }\n"
        "listen 80 as s { on connection as p { write p 'a' { call f }; end 'b' } }; connect r\n"
        "await fs.stat fails enoent takes 1ms; first time { } else { close s }\nexpect order 'a' 'b'";
    LsOptions options = ls_default_options();
    for (size_t size = 0; size <= strlen(text); size++) {
        char *error = nullptr;
        LsProgram *program = ls_load_text("test.loop", (LsText){text, size}, &options, &error);
        ck_assert(program || (size < strlen(text) && strstr(error, "test.loop:")));
        ls_program_free(program);
        free(error);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_is_pointed_at, 0, COUNT_OF(MISTAKES));
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, every_start_of_a_scenario_loads_or_is_refused);
}
