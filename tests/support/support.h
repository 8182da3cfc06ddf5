/* What every suite shares. Tests run from the project's root. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>
#include <string.h>

#include "base/memory.h"

/* Each suite defines this, to add its tests. */
void add_tests(TCase *tests);

/* What a call of the binary gave. The strings live until the test ends. */
typedef struct Result {
    int exit_code;
    const char *out, *err;
} Result;

/* Runs a line of sh, in which `loopsim` is the binary under test, in the test's own empty folder.
 * $ROOT is the project's root. */
Result shell(const char *format, ...) PRINTF_LIKE(1);

/* Writes a file in the test's folder, and makes the folders that lead to it. */
void write_file(const char *name, const char *text);

/* Every order that `explore FILE FLAGS` lists, as "a b @0 | b a @1": lines of output, then the lag.
 * An exit code or a status other than 0 comes before the lag, as in "a exit=1 @0". */
const char *orders(const char *file_and_flags);
/* The same, for a scenario's text. */
const char *scenario_orders(const char *text, const char *flags);

/* Frees the memory when the test ends. */
void *until_test_ends(void *memory);

#define assert_contains(text, part)                                                                          \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in:\n%.1500s", part, text)

#endif
