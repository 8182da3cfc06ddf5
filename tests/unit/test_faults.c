/* A full disk, a closed pipe, Ctrl-C, and an output that is an input. tests/faults has failed allocations. */
#include "../support/support.h"
#include "loopsim/view.h"

static const char RACE[] = "timeout 1ms { log 'a' }\nimmediate { log 'b' }\n";

static const char *const PRINTING[] = {
    "a.loop",
    "run a.loop",
    "trace a.loop",
    "trace a.loop --format perfetto",
    "sweep a.loop --json",
    "check a.loop",
    "export a.loop",
    "view a.loop -o -",
    "explain a.loop --seed 1",
    "merge report.json",
    "--help",
    "run --help",
    "--version",
    "check a.loop a.loop a.loop --jobs 2",
#if LOOPSIM_JS
    "serve --port 0",
#endif
};

START_TEST(a_full_disk_is_no_pass) {
    write_file("a.loop", RACE);
    Result result = shell("loopsim sweep a.loop --json > report.json; loopsim %s > /dev/full", PRINTING[_i]);
    ck_assert_int_eq(result.exit_code, 3);
    ck_assert_str_eq(result.err, "loopsim: cannot write the output: No space left on device\n");
}
END_TEST

START_TEST(a_closed_pipe_is_no_pass) {
    write_file("a.loop", RACE);
    Result result =
        shell("loopsim sweep a.loop --json > report.json; mkfifo pipe; exec 3<> pipe 4> pipe 3<&-\n"
              "loopsim %s >&4",
              PRINTING[_i]);
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.err, "loopsim: cannot write the output: ");
}
END_TEST

static const struct {
    const char *command, *file;
} SAVING[] = {{"view a.loop -o page.html", "page.html"}, {"check a.loop --update", "a.loop.orders"}};

/* Both a page and an expectation file. */
#define GOOD_FILE "# " LS_PAGE_MARK "\nnode 18\nexpect order\n"

/* GCOV_PREFIX keeps the limit from cutting the counts of `make coverage` short. */
START_TEST(a_write_that_fails_halfway_keeps_the_good_file) {
    write_file("a.loop", "repeat 500 { log 'a line' }\n");
    write_file(SAVING[_i].file, GOOD_FILE);
    Result result = shell("ulimit -f 1; GCOV_PREFIX=/dev/null loopsim %s", SAVING[_i].command);
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.err, "File too large");
    ck_assert_str_eq(shell("cat %s; ls | wc -l", SAVING[_i].file).out, GOOD_FILE "2\n");
}
END_TEST

START_TEST(a_saved_file_keeps_its_link_and_its_permissions) {
    write_file("a.loop", RACE);
    Result result =
        shell("touch real; chmod 640 real; ln -s real %1$s; [ %1$s = page.html ] || echo node 18 > real\n"
              "loopsim %2$s > /dev/null && grep -q loopsim real && stat -c '%%F %%a' %1$s real",
              SAVING[_i].file, SAVING[_i].command);
    ck_assert_str_eq(result.out, "symbolic link 777\nregular file 640\n");
}
END_TEST

START_TEST(a_folder_that_is_not_there_is_bad_usage) {
    write_file("a.loop", RACE);
    Result result = shell("loopsim view a.loop -o no/page.html");
    ck_assert_int_eq(result.exit_code, 2);
    ck_assert_str_eq(result.err, "no/page.html: cannot write it: No such file or directory\n");
}
END_TEST

static const char *const OVERWRITING[] = {"a -o a",     "a -o ./a",         "a -o link",   "a -o hard-link",
                                          "- -o a < a", "a --stdin b -o b", "a -o lib.js", "a -o b"};

START_TEST(no_input_is_overwritten) {
    Result result =
        shell("echo 'log \"a\"' | tee a b > lib.js; ln -s a link; ln a hard-link; loopsim view %s",
              OVERWRITING[_i]);
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.err, "would overwrite");
    ck_assert_str_eq(shell("cat a b lib.js | uniq").out, "log \"a\"\n");
}
END_TEST

START_TEST(an_earlier_page_is_replaced) {
    write_file("a.loop", RACE);
    ck_assert_int_eq(shell("loopsim view a.loop && loopsim view a.loop").exit_code, 0);
    assert_contains(shell("loopsim view a.loop --stdin a.loop.html").err, "would overwrite");
}
END_TEST

static const char *const REDIRECTED[] = {"export a >> a",        "check b a > a",
                                         "run - < a >> a",       "merge a >> a",
                                         "run b --stdin a >> a", "explain b --output a >> a"};

START_TEST(the_output_does_not_go_into_an_input) {
    Result result = shell("echo 'log \"a\"' | tee a > b; loopsim %s", REDIRECTED[_i]);
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.err, "which is an input");
    ck_assert_str_eq(shell("sort -u a b").out, "log \"a\"\n");
}
END_TEST

START_TEST(a_worker_that_dies_keeps_the_good_page) {
    write_file("a.loop", "fs.readFile { log 'a' }; fs.readFile { log 'b' }\n"
                         "repeat 20 { fs.stat { log 'c'; timeout 1ms { log 'd' } }; fs.stat { log 'e' } }\n");
    write_file("page.html", GOOD_FILE);
    Result result =
        shell("timeout 20 sh -c 'loopsim view a.loop -o page.html --jobs 2 --budget 100000 & parent=$!\n"
              "until worker=$(pgrep -P $parent); do sleep 0.05; done; kill -KILL $worker; wait $parent'");
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.err, "a worker died");
    ck_assert_str_eq(shell("cat page.html").out, GOOD_FILE);
}
END_TEST

/* The writer's `open` returns only once loopsim is reading, and so has set its handlers. */
START_TEST(ctrl_c_says_so_and_keeps_the_good_file) {
    write_file("a.loop.orders", "node 24\nexpect order\n");
    Result result =
        shell("mkfifo input; env --default-signal=INT loopsim check a.loop --update --stdin input &\n"
              "exec 3> input; kill -INT $!; wait $!; echo $?; cat a.loop.orders");
    ck_assert_str_eq(result.out, "130\nnode 24\nexpect order\n");
    ck_assert_str_eq(result.err, "loopsim: interrupted, so there is no verdict\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_full_disk_is_no_pass, 0, COUNT_OF(PRINTING));
    tcase_add_loop_test(tests, a_closed_pipe_is_no_pass, 0, COUNT_OF(PRINTING));
    tcase_add_loop_test(tests, a_write_that_fails_halfway_keeps_the_good_file, 0, COUNT_OF(SAVING));
    tcase_add_loop_test(tests, a_saved_file_keeps_its_link_and_its_permissions, 0, COUNT_OF(SAVING));
    tcase_add_test(tests, a_folder_that_is_not_there_is_bad_usage);
    tcase_add_loop_test(tests, no_input_is_overwritten, 0, COUNT_OF(OVERWRITING));
    tcase_add_test(tests, an_earlier_page_is_replaced);
    tcase_add_loop_test(tests, the_output_does_not_go_into_an_input, 0, COUNT_OF(REDIRECTED));
    tcase_add_test(tests, a_worker_that_dies_keeps_the_good_page);
    tcase_add_test(tests, ctrl_c_says_so_and_keeps_the_good_file);
}
