/* What searches find in scripts that use files and the pool's other clients. */
#include "../support/support.h"
#include "program/calls.h"

enum { CONFLICT_SEEDS = 60 };

static const char *script_orders(const char *code, const char *flags) {
    write_file("main.js", until_test_ends(new_text("const fs = require('fs');\n%s\n", code)));
    return orders(until_test_ends(new_text("main.js %s", flags)));
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

START_TEST(a_search_finds_exactly_the_orders_of_three_effects) {
    char *script = until_test_ends(new_text("$ROOT/tests/files/conflicts.js --env SEED=%d", _i));
    const char *found = orders(script);
    char *expected = (char *)shell("loopsim run %s --env ALL=1", script).out;
    ck_assert_uint_ge(occurrences(expected, "\n"), 6);
    ck_assert_uint_eq(occurrences(found, "@"), occurrences(expected, "\n"));
    for (const char *line; (line = strsep(&expected, "\n"));) assert_contains(found, line);
}
END_TEST

static const char *const VERSIONS[] = {"--node 18", "--node 24", "--node 26"};

START_TEST(a_reader_can_see_a_half_written_file) {
    const char *found = script_orders("fs.writeFileSync('f', 'old'); fs.writeFile('f', 'new', () => {});"
                                      "fs.readFile('f', 'utf8', (error, text) => console.log(`[${text}]`))",
                                      VERSIONS[_i]);
    ck_assert_uint_eq(occurrences(found, "@"), 3);
    assert_contains(found, "[old]");
    assert_contains(found, "[]");
    assert_contains(found, "[new]");
}
END_TEST

START_TEST(a_buffer_that_is_reused_too_early_is_a_race) {
    const char *found = script_orders(
        "const buffer = Buffer.from('old');"
        "fs.write(fs.openSync('f', 'w'), buffer, () => console.log(fs.readFileSync('f', 'utf8')));"
        "buffer.write('new')",
        "");
    ck_assert_str_eq(found, "new @0 | old @0");
    found = script_orders(
        "fs.writeFileSync('f', 'ab'); const [fd, buffer] = [fs.openSync('f'), Buffer.alloc(1)];"
        "fs.read(fd, buffer, 0, 1, 0, () => console.log(`${buffer}`)); fs.read(fd, buffer, 0, 1, 1, () => {})",
        "");
    assert_contains(found, "a @0");
    assert_contains(found, "b @0");
}
END_TEST

START_TEST(a_write_to_standard_output_races_the_console) {
    ck_assert_str_eq(script_orders("fs.write(1, 'pool\\n', () => {}); console.log('main')", ""),
                     "main pool @0 | pool main @0");
}
END_TEST

static size_t pool_steps(const char *call, const char *flags) {
    write_file("main.js",
               until_test_ends(new_text("const fs = require('fs'), zlib = require('zlib'), done = () => {};"
                                        "fs.writeFileSync('f', 'x'); %s",
                                        call)));
    const char *trace = shell("loopsim trace main.js --json %s | tr -d ' \\n'", flags).out;
    return occurrences(trace, "\"what\":\"fs.") + occurrences(trace, "\"what\":\"zlib.");
}

START_TEST(scripts_take_as_many_trips_as_scenarios) {
    static const char *const CALLS[][2] = {
        {"readFile", ""}, {"writeFile", "'x',"}, {"appendFile", "'x',"}, {"truncate", ""},
        {"rm", ""},       {"copyFile", "'g',"}};
    const Profile *node = profile_find((int)strtol(VERSIONS[_i] + strlen("--node "), nullptr, 10));
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        for (int fails = 0; fails < 2; fails++) {
            char *name = until_test_ends(new_text("fs.%s", CALLS[i][0]));
            char *call =
                until_test_ends(new_text("%s('%s', %s done)", name, fails ? "no/f" : "f", CALLS[i][1]));
            ck_assert_msg(pool_steps(call, VERSIONS[_i]) == pool_call_trips(node, name, fails), "%s", call);
        }
    }
}
END_TEST

/* Counted in turns of the loop on Node 24.16. */
static const struct {
    const char *call;
    size_t trips;
} MEASURED[] = {
    {"fs.mkdir('a/b/c', { recursive: true }, done)", 5},
    {"fs.mkdir('.', { recursive: true }, done)", 2},
    {"fs.promises.writeFile('f', '')", 2},
    {"fs.writeFileSync('f', Buffer.alloc(600 << 10)); fs.readFile('f', done)", 5},
    {"fs.rm('no', { force: true }, done)", 2},
    {"fs.cp('f', 'g', done)", 6},
    {"fs.createReadStream('f').resume()", 4},
    {"fs.createWriteStream('f').end('x')", 3},
    {"zlib.gzip('abc', done)", 2},
    {"zlib.createGzip().end('a').resume()", 2},
};

START_TEST(calls_take_their_measured_trips) {
    ck_assert_uint_eq(pool_steps(MEASURED[_i].call, ""), MEASURED[_i].trips);
}
END_TEST

START_TEST(a_declared_time_is_taken_once) {
    const char *found =
        script_orders("// loopsim: fs.rm takes 7ms\nconst start = Date.now(); fs.writeFileSync('f', '');"
                      "fs.rm('f', () => console.log(Date.now() - start))",
                      "--jitter 0 --max-lag 0");
    ck_assert_str_eq(found, "7 @0");
}
END_TEST

START_TEST(file_times_tell_schedules_apart_once_they_are_read) {
    const char *found =
        script_orders("fs.writeFileSync('a', ''); setTimeout(() => { fs.writeFileSync('b', '');"
                      "const [a, b] = [fs.statSync('a'), fs.statSync('b')];"
                      "setImmediate(() => console.log(b.mtimeMs - a.mtimeMs)) }, 5)",
                      "--max-lag 2");
    ck_assert_str_eq(found, "5 @0 | 6 @1 | 7 @2");
}
END_TEST

START_TEST(times_that_are_not_read_leave_a_search_complete_under_any_lag) {
    write_file("main.js", "const fs = require('fs'); setTimeout(() => { fs.writeFileSync('f', '');"
                          "fs.stat('f', (error, stats) => console.log(stats.size)) }, 2)");
    assert_contains(shell("loopsim explore main.js --json | tr -d ' \\n'").out, "\"any_lag\":true");
}
END_TEST

START_TEST(watching_is_refused_by_name) {
    write_file("main.js", "require('fs').watch('.')");
    assert_contains(shell("loopsim run main.js").err, "fs.watch is not simulated");
}
END_TEST

START_TEST(random_bytes_follow_the_seed) {
    write_file("main.js", "console.log(crypto.randomUUID())");
    const char *first = shell("loopsim run main.js --seed 1").out;
    ck_assert_uint_eq(strlen(first), 37);
    ck_assert_str_eq(shell("loopsim run main.js --seed 1").out, first);
    ck_assert_str_ne(shell("loopsim run main.js --seed 2").out, first);
}
END_TEST

START_TEST(a_key_that_would_take_too_long_is_a_limit) {
    write_file("main.js", "require('crypto').pbkdf2Sync('a', 'b', 2 ** 30, 8, 'sha1')");
    assert_contains(shell("loopsim run main.js").err, "would hash more than");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_search_finds_exactly_the_orders_of_three_effects, 1, CONFLICT_SEEDS + 1);
    tcase_add_loop_test(tests, a_reader_can_see_a_half_written_file, 0, COUNT_OF(VERSIONS));
    tcase_add_loop_test(tests, scripts_take_as_many_trips_as_scenarios, 0, COUNT_OF(VERSIONS));
    tcase_add_loop_test(tests, calls_take_their_measured_trips, 0, COUNT_OF(MEASURED));
    tcase_add_test(tests, a_buffer_that_is_reused_too_early_is_a_race);
    tcase_add_test(tests, a_write_to_standard_output_races_the_console);
    tcase_add_test(tests, a_declared_time_is_taken_once);
    tcase_add_test(tests, file_times_tell_schedules_apart_once_they_are_read);
    tcase_add_test(tests, times_that_are_not_read_leave_a_search_complete_under_any_lag);
    tcase_add_test(tests, watching_is_refused_by_name);
    tcase_add_test(tests, random_bytes_follow_the_seed);
    tcase_add_test(tests, a_key_that_would_take_too_long_is_a_limit);
}
