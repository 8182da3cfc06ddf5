/* Files as people, editors and terminals save them give the clean file's result, or a message with the cause.
 */
#include "../support/support.h"

static const char SCENARIO[] = "max-lag 10ms\ntimeout 1500ms {\n  log \"定时器 🎉\"\n}\n"
                               "fs.stat takes 1495..1505ms {\n  log \"a b\"\n}\n";
static const char SCRIPT[] =
    "// loopsim: fs.stat takes 1495..1505ms\nsetTimeout(() => {\n  console.log(\"定时器 🎉\");\n}, 1500);\n"
    "require(\"fs\").stat(\".\", () => console.log(\"a b\"));\n";

static const struct {
    const char *name, *clean, *command;
} KINDS[] = {
    {"a file.loop", SCENARIO, "loopsim explore 'a file.loop' --json | grep -oE '\"(stdout|lag_ms)\":[^,]*'"},
    {"p.loop.orders", "node 24\nexpect order \"a b\" \"定时器 🎉\"\nexpect order \"定时器 🎉\" \"a b\"\n",
     "loopsim check p.loop"},
    {"a file.log", "定时器 🎉\na b\n", "loopsim explain p.loop --output 'a file.log'"},
#if LOOPSIM_JS
    {"a file.js", SCRIPT, "loopsim explore 'a file.js' --json | grep -oE '\"(stdout|lag_ms)\":[^,]*'"},
#endif
};
enum { SCENARIOS = 1, ORDERS = 2, LOGS = 4, SCRIPTS = 8, ALL = 15, CODE = ALL - LOGS };

/* Each is a filter of sh. Without a cause, it must not change the result. */
static const struct {
    unsigned kinds;
    const char *filter, *cause;
} FORMS[] = {
    {ALL, "sed 's/$/\\r/'", nullptr},
    {ALL, "tr '\\n' '\\r'", nullptr},
    {ALL, "printf '\\357\\273\\277'; cat", nullptr},
    {ALL, "head -c -1", nullptr},
    {ALL, "cat; printf '\\n \\n\\t\\n'", nullptr},
    {ALL, "sed 's/$/ \\t/'", nullptr},
    {CODE, "sed 's/^ */\\t/; s/ {/\\t{/'", nullptr},
    {CODE, "echo '#!/usr/bin/env loopsim'; cat", nullptr},
    {SCENARIOS | SCRIPTS, "sed 's/1500ms/1.5s/; s/1505ms/1505 ms/'", nullptr},
    {CODE, "sed -E 's/loopsim:.*|timeout|log |max-lag|takes|ms$|node|expect order/\\U&/g'", nullptr},
    {LOGS, "sed 's/.*/\\x1b[1;32m&\\x1b[0m/'", nullptr},
    {CODE, "sed 's/.*/\\x1b[1;32m&\\x1b[0m/'", "colour code"},
    {CODE, "sed 's/\"a b\"/“a b”/'", "curly quote"},
    {CODE, "sed 's/\"a b\"/＂a b＂/'", "full-width"},
    {CODE, "sed 's/^/\\xef\\xbb\\xbf/'", nullptr},
    {SCENARIOS | SCRIPTS, "sed 's/1505ms/1505\\xe2\\x80\\xafms/'", nullptr},
    {CODE, "sed 's/\"a b\"/&\\xe2\\x80\\x8b/'", "invisible"},
    {SCENARIOS | SCRIPTS, "sed 's/5[.][.]/5–/'", "dash"},
    {SCENARIOS | SCRIPTS, "sed 's/5[.][.]/5-/'", "two dots"},
    {SCENARIOS | ORDERS, "echo '/* a remark */'; cat", "block comment"},
    {ALL, "iconv -f UTF-8 -t UTF-16", "UTF-16"},
    {CODE, "iconv -f UTF-8 -t UTF-16BE", "UTF-16"},
    {CODE, "sed 's/a b/caf\\xe9/'", "UTF-8"},
};

START_TEST(a_form_gives_the_same_result_or_its_cause) {
    (void)SCRIPT;
    write_file("p.loop", SCENARIO);
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        if (!(FORMS[_i].kinds >> kind & 1)) continue;
        write_file("clean", KINDS[kind].clean);
        Result clean = shell("cp clean '%s' && %s", KINDS[kind].name, KINDS[kind].command);
        ck_assert_msg(clean.exit_code == 0, "%s: %s%s", KINDS[kind].name, clean.out, clean.err);
        Result saved = shell("(%1$s) < clean > '%2$s' && ! cmp -s clean '%2$s' && { %3$s; } 2>&1; rm '%2$s'",
                             FORMS[_i].filter, KINDS[kind].name, KINDS[kind].command);
        if (FORMS[_i].cause)
            assert_contains(saved.out, FORMS[_i].cause);
        else
            ck_assert_str_eq(saved.out, clean.out);
    }
}
END_TEST

/* What the program prints, a log, and 0 if they match. */
static const struct {
    const char *printed, *log;
    int code;
} LOGGED[] = {
    {"log 'a \\r'; log '\\x1b[31mb\\x1b[0m'; log ''", "a\nb\n", 0},
    {"log 'a'; log ''; log 'b'", "a\n \nb", 0},
    {"", "\n", 0},
    {"log 'a'; log ''; log 'b'", "a\nb\n", 1},
    {"log ' a'", "a\n", 1},
    {"log 'a'", "a b\n", 1},
    {"log 'ab'", "a\n", 1},
    {"log 'a'; log 'b'", "a\n", 1},
    {"log 'a'", "a\nb\n", 1},
    {"log 'a'", "", 1},
};

START_TEST(a_log_differs_only_by_what_can_be_seen) {
    write_file("a.loop", LOGGED[_i].printed);
    write_file("a.log", LOGGED[_i].log);
    ck_assert_int_eq(shell("loopsim explain a.loop --output a.log").exit_code, LOGGED[_i].code);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_form_gives_the_same_result_or_its_cause, 0, COUNT_OF(FORMS));
    tcase_add_loop_test(tests, a_log_differs_only_by_what_can_be_seen, 0, COUNT_OF(LOGGED));
}
