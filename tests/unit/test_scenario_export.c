/* What `export` prints and refuses. tests/export/compare checks that the scripts behave alike. */
#include "../support/support.h"

static Result exported(const char *text) {
    write_file("test.loop", text);
    return shell("loopsim export test.loop");
}

START_TEST(a_scenario_reads_as_a_script) {
    ck_assert_str_eq(
        exported("jitter 2ms\ntimeout 5ms as t { log 'late' }\nfs.stat takes 1..3ms { clear t }\n"
                 "expect never 'late'")
            .out,
        "// loopsim: node 24\n"
        "// loopsim: jitter 2ms\n"
        "// loopsim: fs.stat takes 1..3ms\n"
        "'use strict';\n"
        "const fs = require('fs');\n"
        "let t;\n"
        "\n"
        "t = setTimeout(() => console.log(\"late\"), 5);\n"
        "fs.stat(__filename, () => {\n"
        "  clearTimeout(t);\n"
        "});\n"
        "\n"
        "// loopsim: expect never 'late'\n");
}
END_TEST

#if LOOPSIM_JS
START_TEST(text_stays_text_and_any_name_works) {
    Result script =
        exported("function class { log '\"); throw 1; // `${x}` %d \\\\ \xe2\x80\xa8' }\n"
                 "function a.b { log 'dot' }; function a-b { log 'dash' }; function console { log 'own' }\n"
                 "function \xe5\x90\x8d { log 'han' }; function \xf0\x9f\x99\x82 { log 'smile' }\n"
                 "call class; call a.b; call a-b; call console; call \xe5\x90\x8d; call \xf0\x9f\x99\x82");
    write_file("test.js", script.out);
    Result result = shell("loopsim run test.js");
    assert_contains(result.out, "dot\ndash\nown\nhan\nsmile\n");
    ck_assert_str_eq(result.out, shell("loopsim run test.loop").out);
}
END_TEST
#endif

static const struct {
    const char *text, *message;
} REFUSED[] = {
    {"remote db { }\n  connect db", "test.loop:2:3: the remote peer `db` cannot be exported"},
    {"fs.stat takes 1ms\nfs.stat", "`fs.stat` with two different times cannot be exported"},
    {"fs.stat fails EACCES", "`fs.stat` failing with EACCES cannot be exported"},
    {"log 'a'\nlog '\\xff'", "test.loop:2:1: text that is not UTF-8 cannot be exported"},
    {"dns.lookup fails", "`dns.lookup` failing with ENOTFOUND cannot be exported"},
    {"node 20; module; pool-size 1", "a module with `pool-size` cannot be exported"},
    {"expect never 'a\xe2\x80\xa8process.exit()//'", "a line separator in it cannot be exported"},
};

START_TEST(what_has_no_counterpart_is_refused_by_name) {
    Result result = exported(REFUSED[_i].text);
    ck_assert_int_eq(result.exit_code, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, REFUSED[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_scenario_reads_as_a_script);
#if LOOPSIM_JS
    tcase_add_test(tests, text_stays_text_and_any_name_works);
#endif
    tcase_add_loop_test(tests, what_has_no_counterpart_is_refused_by_name, 0, COUNT_OF(REFUSED));
}
