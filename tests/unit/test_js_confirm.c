/* `confirm` on real Node, and the orders that it has shown to be impossible. */
#include "../support/support.h"
#include "base/text.h"
#include "loopsim/confirm.h"
#include "program/program.h"

static const int MAJORS[] = {18, 24};

static const char *binary(int major) {
    return until_test_ends(new_text("%s/node%d/bin/node", getenv("REAL_NODES"), major));
}

static void write_script(const char *code) {
    write_file("main.js",
               until_test_ends(new_text("const fs = require('fs'), log = console.log;\n%s\n", code)));
}

static Result confirm(const char *file, int major, const char *flags) {
    return shell("mkdir -p ../kits && TMPDIR=../kits loopsim confirm %s --node-binary %s %s", file,
                 binary(major), flags);
}

static const char *sorted(const char *list) {
    return shell("echo '%s' | sed 's/ | /\\n/g' | sort", list).out;
}

/* The model lists exactly these orders, and real Node gives each of them. */
static void assert_orders(const char *code, int major, const char *expected) {
    write_script(code);
    ck_assert_str_eq(sorted(orders(until_test_ends(new_text("main.js --node %d", major)))), sorted(expected));
    Result result = confirm("main.js", major, "");
    ck_assert_msg(result.exit_code == 0, "%.1500s%.500s", result.out, result.err);
}

/* ---- Steering ---- */

START_TEST(stalls_steer_timers) {
    assert_orders("setTimeout(log, 1, 'a'); setTimeout(log, 1, 'b'); setImmediate(log, 'i')", MAJORS[_i],
                  "i a b @0 | a b i @1 | a i b @1");
}
END_TEST

START_TEST(a_stall_falls_between_two_reads_of_the_precise_clock) {
    assert_orders("const start = performance.now(); log(performance.now() - start >= 3)", MAJORS[_i],
                  "false @0 | true @3");
}
END_TEST

START_TEST(effects_and_results_are_steered_apart) {
    assert_orders(
        "fs.mkdir('d', () => log('made')); fs.stat('d', (error) => log(error ? 'absent' : 'there'))",
        MAJORS[_i], "made there @0 | absent made @0 | made absent @0 | there made @0");
}
END_TEST

START_TEST(an_effect_falls_inside_a_synchronous_call) {
    assert_orders("fs.writeFileSync('f', 'old'); fs.stat('f', (error, { size }) => log(size));"
                  "fs.writeFileSync('f', 'newer')",
                  MAJORS[_i], "5 @0 | 0 @0 | 3 @0");
}
END_TEST

START_TEST(a_scenario_is_confirmed_with_its_declared_times) {
    write_file("a.loop", "jitter 0ms\ntimeout 100ms { log \"timer\" }\n"
                         "fs.readFile takes 98..102ms { log \"read\"; busy 5ms }\n");
    Result result = confirm("a.loop", MAJORS[_i], "");
    assert_contains(result.out, "confirmed  timer, read");
    assert_contains(result.out, "2 of 2 orders confirmed");
    ck_assert_int_eq(result.exit_code, 0);
}
END_TEST

START_TEST(a_program_can_exit_while_a_job_is_held) {
    assert_orders("fs.stat('.', () => log('stat')); setImmediate(() => process.exit(3))", MAJORS[_i],
                  "stat exit=3 @0 | exit=3 @0");
}
END_TEST

START_TEST(realpath_takes_no_more_trips_in_the_copy) {
    write_script("let turns = 0; fs.realpath('.', (error, path) => { log(path, turns); process.exit(); });"
                 "setImmediate(function count() { turns++; setImmediate(count); })");
    Result result = confirm("main.js", MAJORS[_i], "--seed 1");
    ck_assert_msg(result.exit_code == 0, "%s", result.out);
}
END_TEST

/* ---- Orders that the model once listed, or left out ---- */

#define WITH_SOCKETS(code)                                                                                   \
    "const net = require('net'), server = net.createServer((peer) => {"                                      \
    "  server.close(); peer.unref(); setImmediate(() => setImmediate(() => {" code "})); });"                \
    "const client = net.connect(server.listen(0).address().port, '127.0.0.1').setNoDelay().unref();"

START_TEST(a_result_stays_behind_a_socket_that_the_last_poll_saw) {
    assert_orders(
        WITH_SOCKETS("fs.stat('.', () => log('stat')); client.write('1');"
                     "peer.on('data', (data) => log(`${data}`));"
                     "setImmediate(() => { log('i'); client.write('2'); setImmediate(() => {}); });"),
        MAJORS[_i], "stat 1 i 2 @0 | 1 i 2 stat @0 | 1 stat i 2 @0");
}
END_TEST

START_TEST(a_result_stays_behind_a_socket_that_was_ready_before_its_effect) {
    assert_orders(WITH_SOCKETS("fs.mkdir('d', () => log('made')); client.write('1'); log(fs.existsSync('d'));"
                               "peer.on('data', () => log('data'));"),
                  MAJORS[_i], "false data made @0 | true data made @0 | true made data @0");
}
END_TEST

START_TEST(a_shutdown_takes_a_place_on_the_ready_list) {
    assert_orders(WITH_SOCKETS("client.on('data', () => log('reply'));"
                               "client.end(() => { fs.stat('.', () => log('stat')); peer.write('1'); });"),
                  MAJORS[_i], "reply stat @0");
}
END_TEST

START_TEST(waiting_lookups_share_one_place_in_the_queue) {
    assert_orders("// loopsim: pool-size 1\n"
                  "const { lookup } = require('dns'); fs.stat('.', () => log('first'));"
                  "lookup('localhost', () => log('one')); lookup('localhost', () => log('two'));"
                  "fs.stat('.', () => log('second'))",
                  MAJORS[_i], "first one second two @0");
}
END_TEST

START_TEST(a_copy_is_no_longer_than_its_source_was) {
    assert_orders(
        "fs.writeFileSync('a', 'old'); fs.copyFile('a', 'b', () => log(fs.readFileSync('b', 'utf8')));"
        "log(fs.existsSync('b')); fs.appendFileSync('a', 'er')",
        MAJORS[_i], "false older @0 | false old @0 | true old @0");
    write_script("fs.writeFileSync('a', 'old'); fs.copyFile('a', 'b', () => {}); fs.truncateSync('a')");
    assert_contains(shell("loopsim main.js").out, "shrinks meanwhile");
}
END_TEST

START_TEST(only_node_18_cuts_a_text_to_its_earlier_size) {
    write_script("fs.writeFileSync('f', 'old'); fs.write(fs.openSync('f', 'r+'), 'newer', () => {});"
                 "log(fs.readFileSync('f', 'utf8'))");
    const char *found = orders(until_test_ends(new_text("main.js --node %d", MAJORS[_i])));
    ck_assert_int_eq(strstr(found, "new @") != nullptr, MAJORS[_i] == 18);
    ck_assert_int_eq(confirm("main.js", MAJORS[_i], "").exit_code, 0);
}
END_TEST

START_TEST(a_promised_read_ends_when_it_comes_back_short) {
    write_script(
        "fs.writeFileSync('f', 'old'); fs.promises.readFile('f', 'utf8').then(log); let turn = 0;"
        "setImmediate(function next() {"
        "  log(++turn); if (turn === 2) fs.truncateSync('f', 1); if (turn < 4) setImmediate(next); })");
    assert_contains(orders("main.js"), "3 o 4");
    ck_assert_int_eq(confirm("main.js", MAJORS[_i], "").exit_code, 0);
}
END_TEST

/* ---- Not confirmed ---- */

static LsConfirmation *confirm_with_model(const char *code, void (*spoil)(Profile *profile)) {
    char *error = nullptr;
    LsOptions options = ls_default_options();
    options.no_real_files = true;
    LsProgram *program = ls_load_text("main.js", text_of(code), &options, &error);
    LsNode *node = ls_find_node(binary(LS_DEFAULT_NODE), &error);
    ck_assert_msg(program && node, "%s", error);
    Profile profile = *program->node;
    if (spoil) spoil(&profile);
    program->node = &profile;
    char *folder = (char *)shell("pwd").out;
    setenv("TMPDIR", strsep(&folder, "\n"), true);
    LsConfirmation *confirmation =
        ls_confirm(program, (LsSchedule){}, node, LS_DEFAULT_CONFIRM_TIME_MS, &error);
    unsetenv("TMPDIR");
    ck_assert_msg(confirmation, "%s", error);
    ls_program_free(program);
    ls_node_free(node);
    return confirmation;
}

static void read_in_one_trip(Profile *profile) {
    profile->one_trip_files = true;
}

static void drain_after_whole_lists(Profile *profile) {
    profile->before_node_11 = true;
}

static const struct {
    const char *code;
    void (*spoil)(Profile *profile);
    const char *impossible, *real;
} WRONG_MODELS[] = {
    {"require('fs').readFile(__filename, () => console.log('read')); setImmediate(console.log, 'immediate')",
     read_in_one_trip, "read\nimmediate\n", "immediate\nread\n"},
    {"setTimeout(() => process.nextTick(console.log, 'tick')); setTimeout(console.log, 1, 'timer')",
     drain_after_whole_lists, "timer\ntick\n", "tick\ntimer\n"},
};

START_TEST(an_impossible_order_is_not_confirmed) {
    LsConfirmation *wrong = confirm_with_model(WRONG_MODELS[_i].code, WRONG_MODELS[_i].spoil);
    ck_assert_str_eq(wrong->simulated->outcome.out.bytes, WRONG_MODELS[_i].impossible);
    ck_assert_str_eq(wrong->out.bytes, WRONG_MODELS[_i].real);
    ck_assert(!wrong->is_confirmed);
    LsConfirmation *right = confirm_with_model(WRONG_MODELS[_i].code, nullptr);
    ck_assert(right->is_confirmed);
    ls_confirmation_free(wrong);
    ls_confirmation_free(right);
}
END_TEST

/* Each tells the simulator from Node by its process number. */
static const struct {
    const char *code, *said;
} DIFFERENCES[] = {
    {"log('same'); log(simulated)",
     "differs at line 2\n   Simulated, exit 0: same, true\n   Real Node, exit 0: same, false"},
    {"process.exitCode = simulated ? 4 : 5", "real Node exits with 5, not 4"},
    {"if (simulated) throw new Error('one');\nthrow new Error('other')", "fails with another error"},
    {"if (simulated) process.exit(1); throw new Error('other')", "fails with another error"},
    {"throw simulated ? 'one' : 'other'", "fails with another error"},
    {"throw { code: simulated ? 1 : 2 }", "fails with another error"},
    {"const Class = simulated ? RangeError : TypeError;\nthrow new Class()", "fails with another error"},
    {"while (!simulated);", "did not finish"},
    {"if (!simulated) { fs.closeSync(1); fs.closeSync(2); } while (!simulated);", "did not finish"},
    {"require('node:test')('a', () => { log('both'); if (!simulated) log('one more'); })", "other lines"},
    {"for (const holds of [false, simulated]) require('node:test')('a', () => require('assert')(holds))",
     "others fail"},
    {"log(Math.random())", "random values"},
    {"require('node:test')('a', () => require('assert')(simulated)); require('node:test')('b', () => require('assert')(!simulated))",
     "others fail"},
};

START_TEST(any_difference_is_named) {
    write_script(until_test_ends(new_text(
        "const simulated = process.pid === 4242 && !process.env.TMPDIR;\n%s", DIFFERENCES[_i].code)));
    Result result =
        confirm("main.js", LS_DEFAULT_NODE, strstr(DIFFERENCES[_i].code, "while") ? "--time 1s" : "");
    assert_contains(result.out, "not confirmed: ");
    assert_contains(result.out, DIFFERENCES[_i].said);
    ck_assert_int_eq(result.exit_code, LS_NO_VERDICT);
}
END_TEST

static const char *const SAME_FAILURES[] = {
    "throw 'a: b'",
    "throw \"it's\\ntwo lines\"",
    "throw { code: 1, all: [1, 2] }",
    "const { describe, it } = require('node:test'); describe('s', () => { it('a', () => a); it('b', () => b); })",
    "const test = require('node:test'); test('a', { todo: true }, () => a); test('b (5ms) # c', () => b)",
    "require('node:test')('a', async (t) => { await t.test('b', () => b); throw new Error('own'); })",
    "throw null",
    "throw 10n",
    "throw Symbol('a')",
    "throw { a: { b: { c: { d: 'x'.repeat(70) } } } }",
    "throw 7",
    "throw new RangeError()",
    "Promise.reject('why')",
    "fs.readFileSync('absent')",
    "const test = require('node:test'); test('a', () => { log('x'); throw 'y'; }); test('b', () => log(' z'))",
};

START_TEST(the_same_failure_is_confirmed) {
    write_script(SAME_FAILURES[_i]);
    for (size_t i = 0; i < COUNT_OF(MAJORS); i++) {
        Result result = confirm("main.js", MAJORS[i], "");
        ck_assert_msg(result.exit_code == 0, "%.1500s", result.out);
        assert_contains(result.out, "Both fail");
    }
}
END_TEST

START_TEST(a_scenario_can_fail_with_no_message) {
    write_file("a.loop", "throw \"\"\n");
    ck_assert_int_eq(confirm("a.loop", LS_DEFAULT_NODE, "").exit_code, 0);
}
END_TEST

START_TEST(what_is_not_simulated_is_not_run) {
    write_script("require('child_process').execSync('true')");
    Result result = confirm("main.js", LS_DEFAULT_NODE, "");
    assert_contains(result.out, "it was not run");
    ck_assert_int_eq(result.exit_code, LS_NO_VERDICT);
    ck_assert_str_eq(shell("ls ../kits").out, "");
}
END_TEST

/* ---- The command ---- */

START_TEST(the_program_runs_in_a_copy_of_its_files) {
    write_file("data/名字.txt", "kept");
    write_file("in", "typed");
    write_file("it's a.js",
               "const fs = require('fs');"
               "console.log(fs.readFileSync('link/名字.txt', 'utf8'), fs.readFileSync(0, 'utf8'));"
               "console.log(process.argv.slice(2), process.env.A, process.env.HOME, __filename);"
               "fs.writeFileSync('link/名字.txt', 'lost'); fs.writeFileSync(`${__dirname}/new`, '')");
    shell("ln -s \"$PWD/data\" link");
    Result result =
        confirm("it*.js", LS_DEFAULT_NODE, "--stdin in --env 'A=$(touch x)\n\"' -- \"a'b\" '*' ''");
    ck_assert_msg(result.exit_code == 0, "%s", result.out);
    assert_contains(result.out, "kept typed");
    assert_contains(result.err, "for real");
    ck_assert_str_eq(shell("LC_ALL=C ls; cat data/*").out, "data\nin\nit's a.js\nlink\nkept");
}
END_TEST

START_TEST(the_printed_command_repeats_a_failure_without_loopsim) {
    write_script(
        "let ran; setImmediate(() => ran = true); setTimeout(() => require('assert')(ran, 'too soon'), 5)");
    confirm("main.js", LS_DEFAULT_NODE, "| grep -A2 'Both fail' | grep ' sh ' > command");
    shell("rm main.js");
    for (int run = 0; run < 2; run++) {
        Result result = shell("PATH=/usr/bin:/bin sh command");
        assert_contains(result.err, "too soon");
        ck_assert_int_eq(result.exit_code, 1);
    }
}
END_TEST

START_TEST(the_binary_decides_the_version) {
    write_script("// loopsim: node 24\nlog(process.version.split('.')[0])");
    Result result = shell("TMPDIR=.. PATH=$(dirname %s):$PATH loopsim confirm main.js --json", binary(18));
    assert_contains(result.out, "\"stdout\":\"v18\\n\"");
    ck_assert_int_eq(result.exit_code, 0);
}
END_TEST

static const struct {
    const char *line, *said;
} BAD_USES[] = {
    {"loopsim confirm main.js --node-binary ./absent", "cannot run ./absent"},
    {"loopsim confirm main.js --node-binary true", "does not answer as Node does"},
    {"printf '#!/bin/sh\\necho 21.1.0; echo /x' > old; chmod +x old; loopsim confirm main.js --node-binary ./old",
     "is Node 21.1.0"},
    {"loopsim confirm main.js --node 18", "does not take --node"},
    {"loopsim confirm main.js --node-binary $NODE --replay nonsense", "token"},
    {"TMPDIR=absent loopsim confirm main.js --node-binary $NODE", "set TMPDIR"},
    {"mkdir 'a b'; TMPDIR='a b' loopsim confirm main.js --node-binary $NODE", "a space or a colon"},
};

START_TEST(bad_use_is_explained) {
    write_script("log(1)");
    Result result = shell("NODE=%s; %s", binary(LS_DEFAULT_NODE), BAD_USES[_i].line);
    assert_contains(result.err, BAD_USES[_i].said);
    ck_assert_int_eq(result.exit_code, LS_BAD_INPUT);
}
END_TEST

void add_tests(TCase *tests) {
    const TTest *on_each_version[] = {stalls_steer_timers,
                                      a_stall_falls_between_two_reads_of_the_precise_clock,
                                      effects_and_results_are_steered_apart,
                                      an_effect_falls_inside_a_synchronous_call,
                                      a_scenario_is_confirmed_with_its_declared_times,
                                      a_program_can_exit_while_a_job_is_held,
                                      realpath_takes_no_more_trips_in_the_copy,
                                      a_result_stays_behind_a_socket_that_the_last_poll_saw,
                                      a_result_stays_behind_a_socket_that_was_ready_before_its_effect,
                                      a_shutdown_takes_a_place_on_the_ready_list,
                                      waiting_lookups_share_one_place_in_the_queue,
                                      a_copy_is_no_longer_than_its_source_was,
                                      only_node_18_cuts_a_text_to_its_earlier_size,
                                      a_promised_read_ends_when_it_comes_back_short};
    for (size_t i = 0; i < COUNT_OF(on_each_version); i++)
        tcase_add_loop_test(tests, on_each_version[i], 0, COUNT_OF(MAJORS));
    tcase_add_loop_test(tests, an_impossible_order_is_not_confirmed, 0, COUNT_OF(WRONG_MODELS));
    tcase_add_loop_test(tests, any_difference_is_named, 0, COUNT_OF(DIFFERENCES));
    tcase_add_loop_test(tests, the_same_failure_is_confirmed, 0, COUNT_OF(SAME_FAILURES));
    tcase_add_test(tests, a_scenario_can_fail_with_no_message);
    tcase_add_test(tests, what_is_not_simulated_is_not_run);
    tcase_add_test(tests, the_program_runs_in_a_copy_of_its_files);
    tcase_add_test(tests, the_printed_command_repeats_a_failure_without_loopsim);
    tcase_add_test(tests, the_binary_decides_the_version);
    tcase_add_loop_test(tests, bad_use_is_explained, 0, COUNT_OF(BAD_USES));
}
