/* check and merge. */
#include "../support/support.h"

#define RACE "timeout 0ms { log \"timeout\" }\nimmediate { log \"immediate\" }\n"
#define CROWD "repeat 3 { fs.readFile { log \"a\" }; fs.writeFile { log \"b\" }; fs.stat { log \"c\" } }\n"
#define ODD_LABEL "<&]]> \\\"q\\\" 'q' # TODO \\x01\\x1b[31m\\xff %0A"

static Result check(const char *scenario, const char *flags) {
    write_file("a.loop", scenario);
    return shell("loopsim check a.loop %s", flags);
}

START_TEST(each_form_of_expectation_holds_or_fails) {
    static const struct {
        const char *expectation;
        int exit_code;
    } CASES[] = {{"order \"timeout\" \"immediate\"\nexpect order \"immediate\" \"timeout\"", 0},
                 {"order \"immediate\" \"timeout\"", 1},
                 {"always \"timeout\"", 0},
                 {"always \"immediate\" before \"timeout\"", 1},
                 {"always \"immediate\" before \"other\"", 1},
                 {"sometimes \"timeout\" before \"immediate\"", 0},
                 {"sometimes \"other\"", 1},
                 {"never \"other\"", 0},
                 {"never \"immediate\" after \"timeout\"", 1},
                 {"\"timeout\" at 1..26ms", 0},
                 {"\"timeout\" at 1..25ms", 1},
                 {"\"other\" at 0..99ms", 1},
                 {"exit 0", 0},
                 {"exit 1", 1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Result result = check(until_test_ends(new_text(RACE "expect %s\n", CASES[i].expectation)), "");
        ck_assert_msg(result.exit_code == CASES[i].exit_code, "expect %s:\n%s", CASES[i].expectation,
                      result.out);
    }
}
END_TEST

START_TEST(a_false_expectation_shows_the_order_and_how_to_replay_it) {
    Result result = check(RACE "expect always \"immediate\" before \"timeout\"\n", "");
    assert_contains(result.out, "a.loop:3: expect always \"immediate\" before \"timeout\", but");
    assert_contains(result.out, "1 ms lag: timeout, immediate");
    ck_assert_str_eq(shell("$(loopsim check a.loop | sed -n 's/loopsim explain/loopsim run/p')").out,
                     "timeout\nimmediate\n");
}
END_TEST

START_TEST(folders_are_walked_but_not_packages) {
    write_file("in/b/good.loop", RACE);
    write_file("in/node_modules/bad.loop", "throw \"x\"\n");
    write_file("in/notes.txt", "text\n");
    ck_assert_str_eq(shell("loopsim check in").out,
                     "ok   in/b/good.loop: holds under any lag (2 outcomes)\n\n1 passed, 0 failed\n");
    write_file("in/a.loop", "settimeout 1ms { }\n");
    Result result = shell("loopsim check in");
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.out, "1 passed, 0 failed, 1 with bad input");
    ck_assert_int_eq(shell("mkdir empty; loopsim check empty").exit_code, 2);
}
END_TEST

START_TEST(what_is_too_large_passes_only_as_a_sample) {
    ck_assert_int_eq(check(CROWD, "--budget 1").exit_code, 3);
    Result result = check(CROWD, "--budget 1 --seeds 50");
    ck_assert_int_eq(result.exit_code, 0);
    assert_contains(result.out, "holds in 50 sampled seeds");
    ck_assert_int_eq(check(CROWD "expect sometimes \"z\"\n", "--budget 1 --seeds 50").exit_code, 3);
}
END_TEST

START_TEST(stored_orders_show_what_is_gained_and_lost) {
    const char *odd = RACE "log \"" ODD_LABEL "\\r\\\\\"\n";
    ck_assert_int_eq(check(odd, "--update --node 18,24").exit_code, 0);
    ck_assert_int_eq(check(odd, "--update --node 24").exit_code, 0);
    ck_assert_int_eq(check(odd, "--node 18,24").exit_code, 0);
    assert_contains(check(odd, "--node 20").out, "no orders for Node 20");
    check(RACE, "--update");
    Result result = check("immediate { log \"timeout\" }\nimmediate { log \"immediate\" }\n", "");
    ck_assert_int_eq(result.exit_code, 1);
    assert_contains(result.out, "order lost: expect order \"immediate\" \"timeout\"");
    assert_contains(check(RACE "log \"new\"\n", "").out, "order gained");
    ck_assert_str_eq(shell("ls").out, "a.loop\na.loop.orders\n");
}
END_TEST

START_TEST(stored_orders_keep_their_bounds) {
    const char *far = "timeout 40ms { log \"timer\" }\nfs.stat { log \"stat\" }\n";
    check(far, "--update --max-lag 40 --node 18,24");
    check(far, "--update --node 24");
    ck_assert_int_eq(check(far, "--node 18,24").exit_code, 0);
    assert_contains(check(far, "--max-lag 25").out, "order lost");
}
END_TEST

START_TEST(an_unfinished_search_leaves_stored_orders_alone) {
    check(RACE, "--update");
    const char *before = shell("cat a.loop.orders").out;
    ck_assert_int_eq(check(CROWD, "--update --budget 1").exit_code, 3);
    ck_assert_str_eq(shell("cat a.loop.orders").out, before);
}
END_TEST

START_TEST(labels_stay_text_in_every_format) {
    write_file("in/<a> & # TODO.loop", "log \"" ODD_LABEL "\"\nexpect never \"" ODD_LABEL "\"\n");
    write_file("in/b # SKIP.loop", RACE);
    ck_assert_int_eq(shell("loopsim check in --format junit > out.xml").exit_code, 1);
    ck_assert_str_eq(
        shell("xmllint --xpath 'count(//testcase/failure) * 10 + count(//testcase)' out.xml").out, "12\n");
    Result proof = shell("loopsim check in --format tap > out.tap; prove --exec cat out.tap");
    assert_contains(proof.out, "Failed 1/2 subtests");
    ck_assert_ptr_null(strstr(proof.out, "Parse errors"));
    Result github = shell("loopsim check in --format github");
    assert_contains(github.out, "::error file=in/<a> & %23 TODO.loop,line=2,title=");
    assert_contains(github.out, "\\x1b[31m\\xff %250A");
}
END_TEST

static void assert_shards_merge(const char *search) {
    Result result =
        shell("loopsim %s --json > whole; for i in 3 1 2; do loopsim %s --json --shard $i/3 > part$i; done\n"
              "loopsim merge part3 part1 part2 > merged; cmp whole merged && grep -c verdict whole",
              search, search);
    ck_assert_msg(!strcmp(result.out, "1\n"), "%s: %s%s", search, result.out, result.err);
}

START_TEST(shards_merge_into_the_report_of_one_run) {
    write_file(
        "in/a.loop",
        CROWD "timeout 3ms as t { throw \"late\" }\nfs.stat { clear t }\nexpect always \"c\" before \"a\"\n");
    write_file("in/b.loop", RACE);
    write_file("in/c.loop", "timeout 40ms { }\nfs.stat { }\n");
    write_file("in/d.loop", "interval 1ms { }\n");
    assert_shards_merge("sweep in/a.loop --seeds 500");
    assert_shards_merge("sweep in/a.loop --seeds 10..500 --stop-on-failure");
    assert_shards_merge("sweep in/b.loop --seeds 2");
    assert_shards_merge("sweep in/c.loop");
    assert_shards_merge("sweep in/d.loop");
    assert_shards_merge("check in --node 18,24 --budget 1");
    ck_assert_str_eq(shell("loopsim merge part? --format junit").out,
                     shell("loopsim check in --node 18,24 --budget 1 --format junit").out);
}
END_TEST

START_TEST(a_shard_checks_a_program_from_a_pipe) {
    ck_assert_int_eq(shell("echo throw | loopsim check - --shard 1/2").exit_code, 1);
    ck_assert_int_eq(shell("echo throw | loopsim check /dev/stdin --shard 1/2").exit_code, 1);
}
END_TEST

START_TEST(orders_are_stored_where_a_link_leads) {
    write_file("in/a.loop", RACE);
    shell(
        "mkdir kept; ln -s ../kept/a in/a.loop.orders; loopsim check in --update; loopsim check in --update");
    ck_assert_str_eq(shell("test -L in/a.loop.orders && grep -c expect kept/a").out, "2\n");
    Result ring = shell("ln -sf a.loop.orders in/a.loop.orders; loopsim check in --update");
    assert_contains(ring.out, "in/a.loop.orders: cannot write it");
}
END_TEST

START_TEST(only_a_folder_can_be_allowed) {
    Result result = check(RACE, "--allow-read a.loop");
    ck_assert_int_eq(result.exit_code, 2);
    assert_contains(result.err, "--allow-read takes a folder");
}
END_TEST

START_TEST(merge_refuses_what_does_not_belong_together) {
    write_file("a.loop", RACE);
    write_file("b.loop", CROWD);
    shell(
        "for i in 1 2 3; do loopsim sweep a.loop --json --shard $i/3 > a$i; done; head -c 50 a3 > cut\n"
        "loopsim sweep b.loop --json --shard 3/3 > b3; loopsim sweep a.loop --json --shard 3/3 --max-lag 3 > lag3");
    Result result = shell("loopsim merge a1 a1 a3");
    ck_assert_int_eq(result.exit_code, 2);
    ck_assert_str_eq(result.err, "shard 1 of 3 is repeated: a1 and a1\nshard 2 of 3 is missing\n");
    assert_contains(shell("loopsim merge a1 a2 b3").err, "another program");
    assert_contains(shell("loopsim merge a1 a2 lag3").err, "another --max-lag");
    assert_contains(shell("loopsim merge a1 a2 cut").err, "not whole JSON");
}
END_TEST

START_TEST(merge_reads_all_of_a_file) {
    write_file("a.loop", RACE);
    const char *whole = shell("loopsim sweep a.loop --json | tee whole").out;
    ck_assert_str_eq(
        shell("for i in 3 1 2; do loopsim sweep a.loop --json --shard $i/3; done | loopsim merge -").out,
        whole);
    assert_contains(shell("cat whole whole | loopsim merge -").err, "is repeated");
    assert_contains(shell("(cat whole; head -c 9 whole) | loopsim merge -").err, "not whole JSON");
    assert_contains(shell("(cat whole; echo Killed) | loopsim merge -").err, "not JSON");
    assert_contains(shell("loopsim sweep a.loop | loopsim merge -").err, "give each shard --json");
}
END_TEST

START_TEST(stored_orders_stand_for_their_program) {
    write_file("in/a.loop", RACE);
    shell("loopsim check in --update");
    const char *once = shell("loopsim check in").out;
    ck_assert_str_eq(shell("loopsim check in/*").out, once);
    ck_assert_str_eq(shell("loopsim check in/a.loop.orders").out, once);
    Result renamed = shell("mv in/a.loop in/b.loop; loopsim check in");
    ck_assert_int_eq(renamed.exit_code, 2);
    assert_contains(renamed.out, "in/a.loop.orders: its program is gone");
}
END_TEST

START_TEST(a_conflict_in_stored_orders_is_named) {
    write_file("a.loop.orders", "node 24\n<<<<<<< HEAD\nexpect order\n");
    assert_contains(check(RACE, "--update").out, "a.loop.orders:2:1: this is the mark of a merge conflict");
}
END_TEST

START_TEST(gnu_parallel_resumes_a_killed_shard) {
    write_file("a.loop", RACE);
    write_file("shard",
               "if [ $1 = 2 ] && mkdir once; then\n"
               "  timeout -s KILL 0.2 loopsim sweep a.loop --seeds 9000000000000 --jobs 1 --json > 2.json\n"
               "else loopsim sweep a.loop --seeds 3000 --shard $1/3 --json > $1.json; fi\n");
    const char *run = "HOME=$PWD parallel --will-cite --joblog log --resume-failed sh shard ::: 1 2 3";
    ck_assert_int_eq(shell("%s", run).exit_code, 1);
    assert_contains(shell("loopsim merge ?.json").err, "2.json: this is not whole JSON");
    ck_assert_int_eq(shell("%s", run).exit_code, 0);
    ck_assert_str_eq(shell("loopsim merge ?.json").out,
                     shell("loopsim sweep a.loop --seeds 3000 --json").out);
}
END_TEST

START_TEST(an_order_is_stored_once_however_it_exits) {
    check("timeout 0ms as t { throw \"x\" }\nimmediate { clear t }\n", "--update");
    ck_assert_str_eq(shell("grep expect a.loop.orders").out, "expect order\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_form_of_expectation_holds_or_fails);
    tcase_add_test(tests, a_false_expectation_shows_the_order_and_how_to_replay_it);
    tcase_add_test(tests, folders_are_walked_but_not_packages);
    tcase_add_test(tests, what_is_too_large_passes_only_as_a_sample);
    tcase_add_test(tests, stored_orders_show_what_is_gained_and_lost);
    tcase_add_test(tests, stored_orders_keep_their_bounds);
    tcase_add_test(tests, an_unfinished_search_leaves_stored_orders_alone);
    tcase_add_test(tests, labels_stay_text_in_every_format);
    tcase_add_test(tests, shards_merge_into_the_report_of_one_run);
    tcase_add_test(tests, a_shard_checks_a_program_from_a_pipe);
    tcase_add_test(tests, orders_are_stored_where_a_link_leads);
    tcase_add_test(tests, merge_reads_all_of_a_file);
    tcase_add_test(tests, stored_orders_stand_for_their_program);
    tcase_add_test(tests, a_conflict_in_stored_orders_is_named);
    tcase_add_test(tests, only_a_folder_can_be_allowed);
    tcase_add_test(tests, merge_refuses_what_does_not_belong_together);
    tcase_add_test(tests, gnu_parallel_resumes_a_killed_shard);
    tcase_add_test(tests, an_order_is_stored_once_however_it_exits);
}
