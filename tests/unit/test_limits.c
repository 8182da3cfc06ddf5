/* Each row of docs/limits.md, from both sides, under a cap on time and memory. */
#include "../support/support.h"

/* The sanitizers need all the address space. */
#ifdef LOOPSIM_ASAN
#define CAPS "ulimit -t 100"
#else
#define CAPS "ulimit -t 40; ulimit -v 6000000"
#endif

#define SCENARIO(text) "echo \"" text "\" > a.loop; loopsim run a.loop"
#define SCRIPT(text) "echo \"" text "\" > a.js; loopsim run a.js"
#define TIMES(text) "$(yes '" text "' | head -n $N)"
#define PADDED(command) "{ " command "; tr '\\0' ' ' < /dev/zero; } | head -c $N"

enum { BAD_INPUT = 2, NO_VERDICT = 125, MIB = 1 << 20 };

/* A line of sh that must succeed where $N is `within`, and be refused where it is `beyond`. */
typedef struct Limit {
    const char *line;
    long within, beyond;
    int code;
    const char *message;
} Limit;

static const Limit LIMITS[] = {
    {PADDED("echo tick") " | loopsim run -", 32L * MIB, 32L * MIB + 1, BAD_INPUT, "limit of 32 MiB"},
    {"echo tick > a.loop; " PADDED(":") " | loopsim run a.loop --stdin -", 32L * MIB, 32L * MIB + 1,
     BAD_INPUT, "limit of 32 MiB"},
    {"echo tick > a.loop; " PADDED(":") " | loopsim explain a.loop --output -", 32L * MIB, 32L * MIB + 1,
     BAD_INPUT, "limit of 32 MiB"},
    {"echo tick > a.loop; " PADDED(
         "echo 'node 24; expect order'") " > a.loop.orders; loopsim check a.loop >&2",
     32L * MIB, 32L * MIB + 1, BAD_INPUT, "limit of 32 MiB"},
    {SCENARIO(TIMES("tick {") TIMES("}")), 200, 201, BAD_INPUT, "nest more than 200 deep"},
    {SCENARIO("immediate as $(printf %${N}s | tr ' ' x)"), 60, 61, BAD_INPUT, "longer than 60 bytes"},
    {SCENARIO(TIMES("expect \"a\" at 1ms")), 64, 65, BAD_INPUT, "at most 64 expectations"},
    {SCENARIO("busy $N ms"), 864000000, 864000001, BAD_INPUT, "limit of 864000000 ms"},
    {SCENARIO("timeout $N ms"), 2147483647, 2147483648, BAD_INPUT, "limit of 2147483647 ms"},
    {SCENARIO("max-lag $N ms"), 600000, 600001, BAD_INPUT, "limit of 600000 ms"},
    {SCENARIO("pool-size $N"), 1024, 1025, BAD_INPUT, "from 1 to 1024"},
    {SCENARIO("function f { first $N times { call f } }; call f"), 4998, 4999, NO_VERDICT,
     "more than 10000 deep"},
    {SCENARIO("repeat $N { log '$(printf %1023s)' }"), 65536, 65537, NO_VERDICT, "more than 64 MiB"},
#if LOOPSIM_JS
    {SCRIPT("const f = (n) => n && f(n - 1) + 1; f($N)"), 11000, 20000, 1,
     "RangeError: Maximum call stack size exceeded"},
    {SCRIPT("x = " TIMES("[") TIMES("]")), 2000, 100000, BAD_INPUT, "stack overflow"},
    {SCRIPT("let n = 0; const i = setInterval(() => ++n == $N && clearInterval(i), 2 ** 31 - 1)"), 50000,
     50001, NO_VERDICT, "50000 sleeps"},
    {SCRIPT(
         "for (let i = 0; i < $N; i++) console.error(' '.repeat(2 ** 20 - 1))") " 2> err; code=$?; tail -n 1 err >&2; exit $code",
     64, 65, NO_VERDICT, "more than 64 MiB"},
#endif
};

/* These take seconds each, so only `make test-large-limits` tries them. */
static const Limit LARGE_LIMITS[] = {
    {"echo tick > a.loop; " PADDED("loopsim sweep a.loop --json") " | loopsim merge -", 1024L * MIB,
     1024L * MIB + 1, BAD_INPUT, "limit of 1024 MiB"},
    {SCENARIO("repeat $N { busy 0ms }"), 299999999, 300000000, NO_VERDICT, "300 million statements"},
    {SCENARIO("interval 1ms times $N"), 4999990, 5000001, NO_VERDICT, "5000000 callbacks"},
#if LOOPSIM_JS
    {SCRIPT("for (let i = 0; i < $N; i++);"), 140000000, 300000001, NO_VERDICT, "300 million calls"},
    {SCRIPT("Array.from({ length: $N }, () => new ArrayBuffer(2 ** 20 - 64))"), 1000, 1025, NO_VERDICT,
     "more than 1024 MiB"},
    {"truncate -s $N data; " SCRIPT(
         "require('fs').readSync(require('fs').openSync('data'), Buffer.alloc(1))"),
     256L * MIB, 256L * MIB + 1, NO_VERDICT, "256 MiB"},
    {"head -c $N /dev/zero | gzip -1 > data; " SCRIPT(
         "require('zlib').gunzipSync(require('fs').readFileSync('data'))"),
     255L * MIB, 256L * MIB + 1, NO_VERDICT, "256 MiB"},
    {SCRIPT("require('crypto').pbkdf2Sync('a', 'b', $N, 32, 'md5')"), 1 << 22, (1 << 22) + 1, NO_VERDICT,
     "16777216 blocks"},
    {SCRIPT("for (let i = 0; i < $N; i++) require('net').createServer().listen(0).close()"), 10000, 10001,
     NO_VERDICT, "10000 ports"},
#endif
};

static void try_both_sides(const Limit *limit) {
    Result within = shell(CAPS "; N=%ld; (%s) > /dev/null", limit->within, limit->line);
    ck_assert_msg(within.exit_code == 0, "%s gave %d: %.500s", limit->line, within.exit_code, within.err);
    Result beyond = shell(CAPS "; N=%ld; (%s) > /dev/null", limit->beyond, limit->line);
    assert_contains(beyond.err, limit->message);
    ck_assert_int_eq(beyond.exit_code, limit->code);
}

START_TEST(a_limit_holds_on_both_sides) {
    try_both_sides(&LIMITS[_i]);
}
END_TEST

START_TEST(a_large_limit_holds_on_both_sides) {
    try_both_sides(&LARGE_LIMITS[_i]);
}
END_TEST

#if LOOPSIM_JS
#define NESTED "let a = []; for (let i = 0; i < 3e5; i++) a = [a]; "
static const char *const ENDLESS[] = {
    "const f = () => f(); f()",
    "function* g() { yield* g(); } g().next()",
    "const o = { get x() { return [0].map(() => o.x); } }; o.x",
    "const e = new (require('events'))(); e.on('x', () => e.emit('x')); e.emit('x')",
    "JSON.parse('['.repeat(1e6))",
    "eval('('.repeat(1e5))",
    NESTED "a.flat(Infinity)",
    NESTED "structuredClone(a)",
    NESTED "require('assert').deepStrictEqual(a, [a])",
};

START_TEST(deep_recursion_is_a_range_error) {
    write_file("a.js",
               until_test_ends(new_text("try { %s } catch (e) { console.log(e.name); }", ENDLESS[_i])));
    ck_assert_str_eq(shell(CAPS "; loopsim run a.js").out, "RangeError\n");
}
END_TEST

START_TEST(a_small_stack_is_no_crash) {
    ck_assert_int_eq(shell("ulimit -s 1024; N=100000; %s", SCRIPT(TIMES("["))).exit_code, BAD_INPUT);
}
END_TEST
#endif

#ifndef LOOPSIM_ASAN
START_TEST(too_little_address_space_is_named) {
    ck_assert_int_eq(shell("ulimit -v 3400000; " SCENARIO("tick")).exit_code, 0);
    Result result = shell("ulimit -v 3000000; " SCENARIO("tick"));
    ck_assert_int_eq(result.exit_code, 3);
    assert_contains(result.err, "3 GiB of address space");
}
END_TEST
#endif

void add_tests(TCase *tests) {
    if (getenv("LARGE_LIMITS")) {
        tcase_add_loop_test(tests, a_large_limit_holds_on_both_sides, 0, COUNT_OF(LARGE_LIMITS));
        return;
    }
    tcase_add_loop_test(tests, a_limit_holds_on_both_sides, 0, COUNT_OF(LIMITS));
#if LOOPSIM_JS
    tcase_add_loop_test(tests, deep_recursion_is_a_range_error, 0, COUNT_OF(ENDLESS));
    tcase_add_test(tests, a_small_stack_is_no_crash);
#endif
#ifndef LOOPSIM_ASAN
    tcase_add_test(tests, too_little_address_space_is_named);
#endif
}
