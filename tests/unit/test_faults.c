/* A full disk, a closed pipe, Ctrl-C, and an output that is an input. tests/faults has failed allocations. */
#include "../support/support.h"

static const char RACE[] = "timeout 1ms { log 'a' }\nimmediate { log 'b' }\n";

static const char *const PRINTING[] = {"a.loop",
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
                                       "--version"};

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

/* GCOV_PREFIX keeps the limit from cutting the counts of `make coverage` short. */
START_TEST(a_write_that_fails_halfway_keeps_the_good_file) {
    write_file("a.loop", "repeat 500 { log 'a line' }\n");
    write_file(SAVING[_i].file, "node 18\nexpect order\n");
    Result result = shell("ulimit -f 1; GCOV_PREFIX=/dev/null loopsim %s", SAVING[_i].command);
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.err, "File too large");
    ck_assert_str_eq(shell("cat %s; ls | wc -l", SAVING[_i].file).out, "node 18\nexpect order\n2\n");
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

static const char *const OVERWRITING[] = {"a -o a",     "a -o ./a",         "a -o link",  "a -o hard-link",
                                          "- -o a < a", "a --stdin b -o b", "a -o lib.js"};

START_TEST(no_input_is_overwritten) {
    Result result =
        shell("echo 'log \"a\"' | tee a b > lib.js; ln -s a link; ln a hard-link; loopsim view %s",
              OVERWRITING[_i]);
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.err, "would overwrite");
    ck_assert_str_eq(shell("cat a b lib.js | uniq").out, "log \"a\"\n");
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
    tcase_add_test(tests, ctrl_c_says_so_and_keeps_the_good_file);
}
