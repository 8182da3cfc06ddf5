/* What must hold for every program, on seeded random scenarios. */
#include "../support/support.h"
#include "base/key_map.h"
#include "base/text.h"
#include "loopsim/search.h"
#include "search/bounds.h"
#include "search/outcome.h"
#include "search/sampler.h"

enum { PROGRAMS = 150, SEEDS = 60, MOST_SCHEDULES = 30000, MAX_LAG = 3 };

typedef struct Writer {
    FILE *to;
    uint64_t dice;
    int callbacks_left, next_label;
} Writer;

static void write_block(Writer *writer, int depth);

static void write_callback(Writer *writer, int depth) {
    static const char *const HEADS[] = {"timeout 0ms",
                                        "timeout 1ms as a",
                                        "timeout 2ms as b",
                                        "timeout 3ms",
                                        "immediate",
                                        "immediate",
                                        "tick",
                                        "promise",
                                        "interval 2ms times 2",
                                        "fs.stat",
                                        "fs.stat takes 1..2ms",
                                        "fs.writeFile takes 2ms"};
    fprintf(writer->to, "%s { log \"%d\"\n", HEADS[roll(&writer->dice, COUNT_OF(HEADS))],
            writer->next_label++);
    write_block(writer, depth + 1);
    fputs("}\n", writer->to);
}

static void write_block(Writer *writer, int depth) {
    static const char *const ACTIONS[] = {"busy 1ms", "busy 2ms", "clear a",
                                          "clear b",  "unref a",  "first 1 times { refresh b }"};
    for (uint32_t count = depth ? roll(&writer->dice, 3) : 3; count; count--) {
        if (!roll(&writer->dice, 5))
            fprintf(writer->to, "%s\n", ACTIONS[roll(&writer->dice, COUNT_OF(ACTIONS))]);
        else if (writer->callbacks_left-- > 0)
            write_callback(writer, depth);
    }
}

static char *source;

static LsProgram *random_program(int seed, int64_t max_lag) {
    static const int VERSIONS[] = {18, 20, 22, 24, 26};
    Builder text;
    Writer writer = {builder_open(&text), (uint64_t)seed, 5, 0};
    fputs("repeat 0 { timeout 1ms as a { }; timeout 1ms as b { } }\n", writer.to);
    write_block(&writer, 0);
    source = until_test_ends(builder_close(&text));
    LsOptions options = ls_default_options();
    options.node = VERSIONS[seed % COUNT_OF(VERSIONS)];
    options.max_lag_ms = max_lag;
    if (seed % 4 == 3) options.jitter_ms = 1;
    char *error = nullptr;
    LsProgram *program = ls_load_text("random.loop", text_of(source), &options, &error);
    ck_assert_msg(program, "%s", error);
    return program;
}

static const LsOutcome *listed(const LsReport *report, LsText out) {
    for (size_t i = 0; i < report->outcome_count; i++)
        if (text_equal(report->outcomes[i].out, out)) return &report->outcomes[i];
    return nullptr;
}

START_TEST(a_seed_gives_the_same_trace_twice) {
    for (int seed = 0; seed < PROGRAMS; seed++) {
        LsProgram *program = random_program(seed, MAX_LAG);
        char *error;
        LsSchedule schedule = {.seeded = true, .seed = (uint64_t)seed};
        LsRun *one = ls_trace(program, schedule, &error), *other = ls_trace(program, schedule, &error);
        ck_assert_uint_eq(one->step_count, other->step_count);
        for (const LsStep *a = one->steps, *b = other->steps; a < one->steps + one->step_count; a++, b++)
            if (a->kind != b->kind || a->time_ms != b->time_ms || a->task != b->task || a->turn != b->turn ||
                a->phase != b->phase || !text_equal(a->text, b->text))
                ck_abort_msg("the traces differ:\n%s", source);
        ls_run_free(one);
        ls_run_free(other);
        ls_program_free(program);
    }
}
END_TEST

static void assert_replays(const LsReport *report) {
    for (size_t i = 0; i < LESSER(report->outcome_count, 10); i++) {
        const LsOutcome *outcome = &report->outcomes[report->outcome_count - 1 - i];
        char *error = nullptr;
        LsRun *run = ls_run(report->program, (LsSchedule){.replay = outcome->replay}, &error);
        ck_assert_msg(run, "%s", error);
        ck_assert_msg(text_equal(run->outcome.out, outcome->out) && run->outcome.lag_ms == outcome->lag_ms,
                      "%s does not replay:\n%s", outcome->replay, source);
        ls_run_free(run);
    }
}

START_TEST(tokens_replay_and_explore_lists_what_sweep_finds) {
    for (int seed = 0; seed < PROGRAMS; seed++) {
        LsProgram *program = random_program(seed, MAX_LAG);
        LsReport *all = ls_explore(program, &(LsSearch){.jobs = 1});
        LsReport *some = ls_sweep(program, &(LsSearch){.jobs = 1, .first_seed = 1, .seed_count = SEEDS});
        ck_assert_msg(all->complete, "%s", source);
        for (const LsOutcome *found = some->outcomes; found < some->outcomes + some->outcome_count; found++) {
            const LsOutcome *least = listed(all, found->out);
            ck_assert_msg(least && least->lag_ms <= found->lag_ms, "explore misses seed %d of:\n%s",
                          (int)found->seed, source);
        }
        assert_replays(all);
        assert_replays(some);
        ls_report_free(all);
        ls_report_free(some);
        ls_program_free(program);
    }
}
END_TEST

/* Counts through every list of answers like an odometer, and joins no states. */
typedef struct Odometer {
    VEC(uint32_t) answers, options;
    size_t place;
} Odometer;

static uint32_t answer_in_turn(void *strategy, Sim *sim, const Choice *choice) {
    Odometer *odometer = strategy;
    if (odometer->place == odometer->answers.count) {
        VEC_PUSH(&odometer->answers, 0);
        VEC_PUSH(&odometer->options,
                 choice_costs_lag(choice) && !may_lag(sim->program, sim, choice) ? 1 : choice->options);
    }
    return odometer->answers.items[odometer->place++];
}

static bool advance(Odometer *odometer) {
    while (odometer->answers.count && ++VEC_LAST(&odometer->answers) == VEC_LAST(&odometer->options))
        odometer->options.count = --odometer->answers.count;
    odometer->place = 0;
    return odometer->answers.count;
}

/* To each outcome's least lag, plus one. False if there are too many schedules. */
static bool try_every_schedule(const LsProgram *program, KeyMap *lags) {
    Odometer odometer = {};
    Machine *machine =
        machine_start(program, (Driver){.answer = answer_in_turn, .strategy = &odometer}, false);
    Snapshot start = {};
    machine_save(machine, &start);
    int tried = 0;
    do {
        machine_restore(machine, &start);
        machine_resume(machine, TO_THE_END);
        LsOutcome outcome = outcome_of(machine_sim(machine));
        uint64_t *lag = key_map_at(lags, outcome_key(&outcome));
        if (!*lag || (uint64_t)outcome.lag_ms + 1 < *lag) *lag = (uint64_t)outcome.lag_ms + 1;
    } while (advance(&odometer) && ++tried < MOST_SCHEDULES);
    snapshot_free(&start);
    machine_free(machine);
    free(odometer.answers.items);
    free(odometer.options.items);
    return tried < MOST_SCHEDULES;
}

START_TEST(joining_states_loses_nothing) {
    int compared = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
        LsProgram *program = random_program(seed, 2);
        LsReport *report = ls_explore(program, &(LsSearch){.jobs = 1});
        KeyMap lags = {};
        if (try_every_schedule(program, &lags)) {
            compared++;
            ck_assert_msg(lags.count == report->outcome_count, "%zu orders of %zu:\n%s",
                          report->outcome_count, lags.count, source);
            for (const LsOutcome *outcome = report->outcomes; outcome < report->outcomes + lags.count;
                 outcome++)
                ck_assert_msg(key_map_get(&lags, outcome_key(outcome)) == (uint64_t)outcome->lag_ms + 1, "%s",
                              source);
        }
        free(lags.slots);
        ls_report_free(report);
        ls_program_free(program);
    }
    ck_assert_int_gt(compared, PROGRAMS / 2);
}
END_TEST

START_TEST(any_lag_means_that_more_adds_nothing) {
    int claims = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
        LsProgram *near = random_program(seed, seed % 3), *far = random_program(seed, 15);
        LsReport *few = ls_explore(near, &(LsSearch){.jobs = 1}),
                 *many = ls_explore(far, &(LsSearch){.jobs = 1});
        claims += few->any_lag;
        ck_assert_msg(!few->any_lag || few->outcome_count == many->outcome_count, "%s", source);
        ls_report_free(few);
        ls_report_free(many);
        ls_program_free(near);
        ls_program_free(far);
    }
    ck_assert_int_gt(claims, PROGRAMS / 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_seed_gives_the_same_trace_twice);
    tcase_add_test(tests, tokens_replay_and_explore_lists_what_sweep_finds);
    tcase_add_test(tests, joining_states_loses_nothing);
    tcase_add_test(tests, any_lag_means_that_more_adds_nothing);
}
