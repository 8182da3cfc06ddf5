#include "support.h"

#include <json.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "program/source.h"

enum { TEST_SECONDS = 120 };

static char folder[PATH_MAX];
static VEC(void *) kept;

void *until_test_ends(void *memory) {
    VEC_PUSH(&kept, memory);
    return memory;
}

static const char *read_back(const char *name) {
    LsText text = {};
    char *error = nullptr;
    ck_assert_msg(read_whole_file(until_test_ends(new_text("%s/%s", folder, name)), INT_MAX, &text, &error),
                  "%s", error);
    return until_test_ends((char *)text.bytes);
}

static int run_line(const char *line) {
    return system(line); /* NOLINT(bugprone-command-processor): tests type what users type */
}

Result shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = until_test_ends(new_text_v(format, arguments));
    va_end(arguments);
    int status = run_line(until_test_ends(new_text(
        "ROOT=$PWD; PATH=$(dirname \"$LOOPSIM\"):$PATH; cd %s/work && (%s\n) </dev/null >../out 2>../err",
        folder, line)));
    ck_assert(WIFEXITED(status));
    return (Result){WEXITSTATUS(status), read_back("out"), read_back("err")};
}

void write_file(const char *name, const char *text) {
    if (strchr(name, '/')) ck_assert_int_eq(shell("mkdir -p \"$(dirname '%s')\"", name).exit_code, 0);
    FILE *file = fopen(until_test_ends(new_text("%s/work/%s", folder, name)), "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
}

static void print_order(FILE *to, json_object *outcome) {
    for (const char *c = json_object_get_string(json_object_object_get(outcome, "stdout")); *c; c++)
        fputc(*c == '\n' ? ' ' : *c, to);
    json_object *code = json_object_object_get(outcome, "exit");
    if (!code)
        fprintf(to, "%s ", json_object_get_string(json_object_object_get(outcome, "status")));
    else if (json_object_get_int(code))
        fprintf(to, "exit=%d ", json_object_get_int(code));
    fprintf(to, "@%d", json_object_get_int(json_object_object_get(outcome, "lag_ms")));
}

const char *orders(const char *file_and_flags) {
    Result result = shell("loopsim explore --json %s", file_and_flags);
    json_object *report = json_tokener_parse(result.out);
    ck_assert_msg(report, "explore %s gave no JSON: %.1500s", file_and_flags, result.err);
    json_object *outcomes = json_object_object_get(report, "outcomes");
    char *text = nullptr;
    size_t size = 0;
    FILE *to = open_memstream(&text, &size);
    for (size_t i = 0; i < json_object_array_length(outcomes); i++) {
        if (i) fputs(" | ", to);
        print_order(to, json_object_array_get_idx(outcomes, i));
    }
    fclose(to);
    json_object_put(report);
    return until_test_ends(text);
}

const char *scenario_orders(const char *text, const char *flags) {
    write_file("test.loop", text);
    return orders(until_test_ends(new_text("test.loop %s", flags)));
}

static void make_folder(void) {
    strcpy(folder, "/tmp/loopsim-test-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(run_line(until_test_ends(new_text("mkdir %s/work", folder))), 0);
}

static void remove_folder(void) {
    ck_assert_int_eq(run_line(until_test_ends(new_text("rm -rf %s", folder))), 0);
    VEC_EACH (memory, &kept) free(*memory);
    kept.count = 0;
}

int main(int count, char **arguments) {
    const char *name = strrchr(arguments[0], '/') + 1;
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TEST_SECONDS);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
