/* Each script in tests/programs prints what Node 24 printed for it: TZ=UTC node NAME.js > NAME.out */
#include <glob.h>

#include "../support/support.h"

START_TEST(prints_what_node_printed) {
    glob_t found;
    ck_assert_int_eq(glob("tests/programs/*.{js,mjs}", GLOB_BRACE, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Result result =
            shell("script=$ROOT/%s; loopsim run \"$script\" > out && diff out \"${script%%.*}.out\"",
                  found.gl_pathv[i]);
        ck_assert_msg(result.exit_code == 0, "%s:\n%.1000s%.1000s", found.gl_pathv[i], result.out,
                      result.err);
    }
    globfree(&found);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, prints_what_node_printed);
}
