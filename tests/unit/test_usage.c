/* Command lines as people mistype them. */
#include "../support/support.h"

static const char RACE[] = "timeout 1ms { log 'a' }\nimmediate { log 'b' }\n";

static const struct {
    const char *line, *answer;
} MISTAKES[] = {
    {"swep a.loop", "did you mean sweep?"},
    {"version", "did you mean --version?"},
    {"frobnicate", "neither a command nor a file\n"},
    {"a.loop sweep", "the command comes first: loopsim sweep"},
    {"--node 20 run a.loop", "the command comes first: loopsim run"},
    {"sweep a.loop --sedes 5", "did you mean --seeds?"},
    {"sweep a.loop --seed 5", "sweep does not take --seed; did you mean --seeds?"},
    {"sweep a.loop --format json", "did you mean --json?"},
    {"a.loop --max_lag=5", "unknown flag --max_lag=5; did you mean --max-lag?"},
    {"a.loop --max 5", "did you mean --max-lag?"},
    {"a.loop --frobnicate", "unknown flag --frobnicate; a script's own arguments go after --\n"},
    {"merge a.loop --frobnicate", "unknown flag --frobnicate\n"},
    {"check a.loop --update --seeds 9", "a sample cannot be stored"},
    {"a.loop -node 20", "unknown flag -node; did you mean --node?"},
    {"a.loop —node 20", "did you mean --node?"},
    {"a.loop -json", "did you mean --json?"},
    {"view a.loop -out page.html", "did you mean --out?"},
    {"a.loop --json=true", "--json takes no value"},
    {"a.loop --node", "--node needs a value"},
    {"a.loop --node 24.1.0", "a major version"},
    {"run a.loop --node 20,24", "give one version"},
    {"run .", "check takes folders"},
    {"check -- a.loop", "before the --"},
};

START_TEST(a_mistake_is_named) {
    write_file("a.loop", RACE);
    Result result = shell("loopsim %s", MISTAKES[_i].line);
    ck_assert_int_eq(result.exit_code, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, MISTAKES[_i].answer);
}
END_TEST

static const char *const SYNONYMS[][2] = {
    {"help sweep", "sweep --help"},
    {"-v", "--version"},
    {"a.loop -j2", "a.loop"},
    {"a.loop --node 24,24", "a.loop --node 24"},
    {"check a.loop --node 20 --node 24", "check a.loop --node 20,24"},
    {"check a.loop --node '20, v24'", "check a.loop --node 20,24"},
    {"a.loop --json --max-lag '5 ms'", "a.loop --json --max-lag 5"},
    {"sweep a.loop --seeds 9 --time 1h", "sweep a.loop --seeds 9"},
};

START_TEST(another_spelling_means_the_same) {
    write_file("a.loop", RACE);
    Result result = shell("loopsim %s", SYNONYMS[_i][0]);
    ck_assert_int_eq(result.exit_code, 0);
    ck_assert_str_eq(result.out, shell("loopsim %s", SYNONYMS[_i][1]).out);
}
END_TEST

START_TEST(a_token_may_have_blanks_around_it) {
    write_file("a.loop", RACE);
    Result result = shell("token=$(loopsim a.loop | sed -n 's/.*--replay //p')\n"
                          "loopsim run a.loop --replay \"$(printf ' %%s\\r' $token)\"");
    ck_assert_str_eq(result.out, "a\nb\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_token_may_have_blanks_around_it);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(MISTAKES));
    tcase_add_loop_test(tests, another_spelling_means_the_same, 0, COUNT_OF(SYNONYMS));
}
