#include "search/judge.h"

#include "search/logs.h"
#include <ctype.h>

#define NOWHERE SIZE_MAX

/* ---- Lines of output ---- */

static uint64_t hash_of_output(LsText out) {
    uint64_t hash = 0;
    for (LsText line; text_next_line(&out, &line);) hash = hash_bytes(hash, line.bytes, line.size);
    return hash;
}

static uint64_t hash_of_order(const Expectation *order) {
    uint64_t hash = 0;
    VEC_EACH (line, &order->lines) hash = hash_bytes(hash, line->bytes, line->size);
    return hash;
}

static size_t first_place(LsText out, LsText wanted) {
    size_t place = 0;
    for (LsText line; text_next_line(&out, &line); place++)
        if (text_equal(line, wanted)) return place;
    return NOWHERE;
}

/* The line appears, or the two do and their first appearances are in this order. */
static bool shows(const Expectation *expectation, LsText out) {
    size_t first = first_place(out, expectation->lines.items[0]);
    if (expectation->lines.count == 1) return first != NOWHERE;
    size_t second = first_place(out, expectation->lines.items[1]);
    return first < second && second != NOWHERE;
}

/* ---- Rules ---- */

static void add_rules(Judge *judge, const Directives *directives, const char *file) {
    Rule orders = {.kind = RULE_ORDERS, .directives = directives, .file = file};
    VEC_EACH (expectation, &directives->expectations) {
        judge->expectation_count++;
        if (expectation->kind != EXPECT_ORDER) {
            VEC_PUSH(&judge->rules,
                     (Rule){.kind = RULE_EXPECTATION, .expectation = expectation, .file = file});
            continue;
        }
        if (!orders.expectation) orders.expectation = expectation;
        *key_map_at(&orders.orders, hash_of_order(expectation)) = true;
    }
    if (orders.expectation) VEC_PUSH(&judge->rules, orders);
}

/* A file's expectations speak of its own Node version, and of no more lag than its own. */
static bool settings_are_kept(const LsProgram *program) {
    const Directives *own = &program->directives;
    return (own->node == LS_UNSET || own->node == program->node->major) &&
           (own->max_lag == LS_UNSET || program->max_lag <= own->max_lag) &&
           (own->jitter == LS_UNSET || LESSER(program->jitter, program->max_lag) <= own->jitter);
}

void judge_init(Judge *judge, const LsProgram *program, const LsSearch *search) {
    *judge = (Judge){.program = program, .search = search};
    if (search->wanted_output) {
        VEC_PUSH(&judge->rules, (Rule){.kind = RULE_NOT_WANTED});
        return;
    }
    bool expects_exit = false;
    VEC_EACH (expectation, &program->directives.expectations)
        expects_exit |= expectation->kind == EXPECT_EXIT;
    if (!expects_exit) VEC_PUSH(&judge->rules, (Rule){.kind = RULE_EXITS_WELL});
    if (search->is_strict || settings_are_kept(program))
        add_rules(judge, &program->directives, program->source.name);
    if (program->stored) add_rules(judge, program->stored, program->stored_name);
}

void judge_free(Judge *judge) {
    VEC_EACH (rule, &judge->rules) free(rule->orders.slots);
    free(judge->rules.items);
}

/* Numbers are left out, so that "took 12 ms" and "took 13 ms" are one cause. */
static uint64_t hash_of_error(const LsOutcome *outcome) {
    uint64_t hash = hash_word((uint64_t)outcome->exit_code, (uint64_t)outcome->error_site.line);
    const char *file = outcome->error_site.file;
    if (file) hash = hash_bytes(hash, file, strlen(file));
    for (const char *c = outcome->error; c && *c; c++)
        if (!isdigit((unsigned char)*c)) hash = hash_word(hash, (unsigned char)*c);
    return hash;
}

static bool breaks(const Expectation *expectation, const Finding *finding) {
    LsText out = finding->outcome.out;
    switch (expectation->kind) {
    case EXPECT_ALWAYS: return !shows(expectation, out);
    case EXPECT_NEVER: return shows(expectation, out);
    case EXPECT_AT: return finding->mistimed & expectation->timed_bit || !shows(expectation, out);
    case EXPECT_EXIT: return finding->outcome.exit_code != expectation->exit_code;
    default: return false;
    }
}

uint64_t judge_cause(const Judge *judge, const Rule *rule, const Finding *finding) {
    const LsOutcome *outcome = &finding->outcome;
    if (outcome->status != LS_EXITED) return 0;
    uint64_t place = (uint64_t)(rule - judge->rules.items), detail = 0;
    switch (rule->kind) {
    case RULE_EXITS_WELL:
        if (!outcome->exit_code) return 0;
        detail = hash_of_error(outcome);
        break;
    case RULE_EXPECTATION:
        if (!breaks(rule->expectation, finding)) return 0;
        break;
    case RULE_ORDERS:
        if (key_map_get(&rule->orders, detail = hash_of_output(outcome->out))) return 0;
        break;
    case RULE_NOT_WANTED:
        if (!log_match(outcome->out, judge->search).is_whole) return 0;
        break;
    }
    return hash_word(place, detail) | 1;
}

bool judge_fails(const Judge *judge, const Finding *finding) {
    VEC_EACH (rule, &judge->rules)
        if (judge_cause(judge, rule, finding)) return true;
    return false;
}

/* ---- Messages ---- */

static char *how_it_breaks(const Expectation *expectation, const Finding *finding) {
    const LsOutcome *outcome = &finding->outcome;
    if (expectation->kind == EXPECT_EXIT) return new_text("this run exits with %d", outcome->exit_code);
    if (expectation->kind == EXPECT_NEVER) return new_text("this run does so");
    VEC_EACH (line, &expectation->lines)
        if (first_place(outcome->out, *line) == NOWHERE)
            return new_text("this run never prints \"%s\"", line->bytes);
    return new_text(expectation->kind == EXPECT_AT ? "this run prints it at another time"
                                                   : "this run has them the other way round");
}

static LsSite site_of(const Rule *rule, const Expectation *expectation) {
    return (LsSite){new_text("%s", rule->file), expectation->line};
}

void judge_describe(const Judge *judge, const Rule *rule, const Finding *finding, LsFailure *failure) {
    const LsOutcome *outcome = &finding->outcome;
    if (rule->kind == RULE_EXITS_WELL) {
        failure->message = new_text("%s", outcome->error);
        if (outcome->error_site.file)
            failure->site = (LsSite){new_text("%s", outcome->error_site.file), outcome->error_site.line};
    } else if (rule->kind == RULE_NOT_WANTED) {
        failure->message = new_text("it prints this output");
    } else if (rule->kind == RULE_ORDERS) {
        failure->message = new_text("order gained: no `expect order` lists it");
        failure->site = site_of(rule, rule->expectation);
    } else {
        char *how = how_it_breaks(rule->expectation, finding);
        failure->message = new_text("%s, but %s", rule->expectation->written, how);
        failure->site = site_of(rule, rule->expectation);
        free(how);
    }
}

static void add_unseen(Failures *failures, const Rule *rule, const Expectation *expectation) {
    const char *kind = expectation->kind == EXPECT_ORDER ? "order lost: " : "";
    VEC_PUSH(failures,
             (LsFailure){.message = new_text("%s%s, but no run does so", kind, expectation->written),
                         .site = site_of(rule, expectation)});
}

static void find_lost_orders(const Rule *rule, const Findings *findings, Failures *failures) {
    KeyMap seen = {};
    VEC_EACH (finding, &findings->all) *key_map_at(&seen, hash_of_output(finding->outcome.out)) = true;
    VEC_EACH (expectation, &rule->directives->expectations)
        if (expectation->kind == EXPECT_ORDER && !key_map_get(&seen, hash_of_order(expectation)))
            add_unseen(failures, rule, expectation);
    free(seen.slots);
}

void judge_find_unseen(const Judge *judge, const Findings *findings, Failures *failures) {
    VEC_EACH (rule, &judge->rules) {
        if (rule->kind == RULE_ORDERS) find_lost_orders(rule, findings, failures);
        if (rule->kind != RULE_EXPECTATION || rule->expectation->kind != EXPECT_SOMETIMES) continue;
        bool is_seen = false;
        VEC_EACH (finding, &findings->all)
            is_seen = is_seen || shows(rule->expectation, finding->outcome.out);
        if (!is_seen) add_unseen(failures, rule, rule->expectation);
    }
}
