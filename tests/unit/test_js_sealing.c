/* A script reads only what it may, and changes nothing real. Every folder here is the test's own. */
#include "../support/support.h"
#include "loopsim/loopsim.h"

enum { NOT_SIMULATED = 125 };

static void lay_out(void) {
    write_file("project/package.json", "{}");
    write_file("project/data.txt", "data");
    write_file("work/notes.txt", "notes");
    write_file("outside/private.txt", "PRIVATE");
    write_file("outside/private.js", "console.log('PRIVATE')");
    ck_assert_int_eq(shell("ln -s ../outside project/out && ln -s \"$PWD/outside/private.txt\" work/link &&"
                           "ln -s data.txt project/alias && mkfifo work/pipe")
                         .exit_code,
                     0);
}

static Result run_script(const char *code, const char *flags) {
    write_file(
        "project/src/main.js",
        until_test_ends(new_text(
            "const fs = require('fs');\nconst read = (path) => console.log(fs.readFileSync(path, 'utf8'));\n%s\n",
            code)));
    return shell("cd work && loopsim run ../project/src/main.js %s", flags);
}

START_TEST(reads_its_project_and_the_working_folder) {
    lay_out();
    Result result =
        run_script("read('notes.txt'); read(__dirname + '/../data.txt'); read('../project/alias')", "");
    ck_assert_str_eq(result.out, "notes\ndata\ndata\n");
}
END_TEST

static const char *const OUTSIDE[] = {
    "read('../outside/private.txt')",
    "read(require('path').resolve('../outside/private.txt'))",
    "read(__dirname + '/../../outside/private.txt')",
    "read('link')",
    "read('../project/out/private.txt')",
    "fs.symlinkSync('../outside', 'mine'); read('mine/private.txt')",
    "fs.linkSync('../outside/private.txt', 'mine'); read('mine')",
    "fs.copyFileSync('link', 'mine'); read('mine')",
    "fs.renameSync('../outside', 'mine'); read('mine/private.txt')",
    "process.chdir('../outside'); read('private.txt')",
    "fs.promises.readFile('link', 'utf8').then(console.log, () => {})",
    "fs.createReadStream('link', 'utf8').on('data', console.log)",
    "require('../../outside/private.js')",
    "console.log(fs.readdirSync('../outside')[0].toUpperCase())",
};

START_TEST(reading_outside_is_refused_unless_allowed) {
    lay_out();
    Result refused = run_script(OUTSIDE[_i], "");
    ck_assert_int_eq(refused.exit_code, NOT_SIMULATED);
    ck_assert_str_eq(refused.out, "");
    assert_contains(refused.err, "--allow-read");
    assert_contains(run_script(OUTSIDE[_i], "--allow-read ../outside").out, "PRIVATE");
}
END_TEST

START_TEST(a_refusal_cannot_be_caught_and_names_its_line) {
    lay_out();
    Result result = run_script("try { fs.stat('link', () => {}) } catch {}\nconsole.log('on')", "");
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "main.js:3");
    ck_assert_int_eq(run_script("fs.readdirSync('..')", "").exit_code, NOT_SIMULATED);
}
END_TEST

START_TEST(what_is_truly_missing_outside_is_enoent) {
    lay_out();
    ck_assert_str_eq(run_script("fs.readFile('../no/file', (error) => console.log(error.code))", "").out,
                     "ENOENT\n");
}
END_TEST

START_TEST(writes_never_reach_the_disk) {
    lay_out();
    const char *survey =
        "find project work outside ! -name main.js | sort | xargs ls -ldn | cut -c1-10;"
        "find project work outside ! -name main.js | sort; cat project/data.txt work/notes.txt outside/*";
    run_script("", "");
    const char *before = shell("%s", survey).out;
    Result result =
        run_script("fs.appendFileSync('notes.txt', '+'); read('notes.txt'); fs.chmodSync('notes.txt', 0);"
                   "fs.truncateSync('../project/alias', 2); fs.renameSync('../project/data.txt', 'moved');"
                   "read('moved'); fs.mkdirSync('a/b', { recursive: true }); fs.writeFileSync('link', 'x');"
                   "fs.rmSync('../project', { recursive: true }); console.log(fs.existsSync(__filename))",
                   "--allow-read ../outside");
    ck_assert_str_eq(result.out, "notes+\nda\nfalse\n");
    ck_assert_str_eq(shell("%s", survey).out, before);
}
END_TEST

START_TEST(a_real_pipe_is_never_opened) {
    lay_out();
    Result result = run_script("console.log(fs.statSync('pipe').isFIFO()); read('pipe')", "");
    ck_assert_str_eq(result.out, "true\n");
    ck_assert_int_eq(result.exit_code, NOT_SIMULATED);
}
END_TEST

START_TEST(the_real_environment_is_hidden) {
    write_file("main.js", "console.log(process.env.REAL, process.env.GIVEN)");
    ck_assert_str_eq(shell("export REAL=1; loopsim run main.js --env GIVEN=2").out, "undefined 2\n");
}
END_TEST

START_TEST(a_home_is_never_the_project) {
    write_file("home/package.json", "{}");
    write_file("home/private.txt", "PRIVATE");
    write_file("home/scripts/main.js", "console.log(require('fs').readFileSync('../private.txt', 'utf8'))");
    ck_assert_int_eq(shell("export HOME=$PWD/home; cd home/scripts; loopsim run main.js").exit_code,
                     NOT_SIMULATED);
    ck_assert_str_eq(shell("cd home/scripts; loopsim run main.js").out, "PRIVATE\n");
}
END_TEST

START_TEST(a_workspace_and_packages_higher_up_are_readable) {
    write_file("node_modules/far/index.js", "module.exports = 'far'");
    write_file("repo/package.json", "{\"workspaces\": [\"*\"]}");
    write_file("repo/near/index.js", "module.exports = 'near'");
    write_file("repo/app/package.json", "{}");
    write_file("repo/app/main.js", "console.log(require('near'), require('far'))");
    Result result = shell(
        "mkdir repo/node_modules && ln -s ../near repo/node_modules && cd repo/app && loopsim run main.js");
    ck_assert_str_eq(result.out, "near far\n");
}
END_TEST

START_TEST(stats_do_not_depend_on_the_checkout) {
    for (int i = 0; i < 2; i++) {
        write_file(i ? "one/main.js" : "deeper/two/main.js",
                   "console.log(JSON.stringify(require('fs').statSync('main.js')))");
    }
    const char *one =
        shell("cd one; chmod 600 main.js; touch -t 200001010000 main.js; loopsim run main.js").out;
    assert_contains(one, "\"mtimeMs\":1735603200000");
    ck_assert_str_eq(shell("cd deeper/two; loopsim run main.js").out, one);
}
END_TEST

START_TEST(standard_input_can_be_the_script_or_its_data) {
    ck_assert_str_eq(
        shell("echo 'console.log(require(\"fs\").statSync(__filename).size)' | loopsim run -").out, "53\n");
    write_file("input", "typed");
    write_file(
        "main.js",
        "const { readFileSync: read } = require('fs'); console.log(read(0, 'utf8'), read('/dev/stdin').length)");
    ck_assert_str_eq(shell("loopsim run main.js --stdin input").out, "typed 0\n");
}
END_TEST

START_TEST(with_no_real_files_only_the_script_is_there) {
    static const char SCRIPT[] =
        "const fs = require('fs'); console.log(fs.readdirSync('.').join(), fs.readdirSync('/').join(),"
        "fs.readFileSync(__filename, 'utf8').slice(0, 5))";
    LsOptions options = ls_default_options();
    options.no_real_files = true;
    char *error = nullptr;
    LsProgram *program = ls_load_text("main.js", (LsText){SCRIPT, sizeof SCRIPT - 1}, &options, &error);
    LsRun *run = ls_run(program, (LsSchedule){}, &error);
    ck_assert_str_eq(run->outcome.out.bytes, "main.js dev,project,tmp const\n");
    ls_run_free(run);
    ls_program_free(program);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, reads_its_project_and_the_working_folder);
    tcase_add_loop_test(tests, reading_outside_is_refused_unless_allowed, 0, COUNT_OF(OUTSIDE));
    tcase_add_test(tests, a_refusal_cannot_be_caught_and_names_its_line);
    tcase_add_test(tests, what_is_truly_missing_outside_is_enoent);
    tcase_add_test(tests, writes_never_reach_the_disk);
    tcase_add_test(tests, a_real_pipe_is_never_opened);
    tcase_add_test(tests, the_real_environment_is_hidden);
    tcase_add_test(tests, a_home_is_never_the_project);
    tcase_add_test(tests, a_workspace_and_packages_higher_up_are_readable);
    tcase_add_test(tests, stats_do_not_depend_on_the_checkout);
    tcase_add_test(tests, standard_input_can_be_the_script_or_its_data);
    tcase_add_test(tests, with_no_real_files_only_the_script_is_there);
}
