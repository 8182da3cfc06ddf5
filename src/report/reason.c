#include "report/reason.h"

#include <ctype.h>
#include <inttypes.h>

#include "search/conclude.h"
#include "search/token.h"

enum { MOST_SENTENCES = 5, MOST_DELAYS_TOLD = 12, WORK_FOR_OUTCOMES = 10000000 };

/* Answers `first` to `end`, which are all about one thing. */
typedef struct Delay {
    Deviation lead;
    size_t first, end;
    uint32_t ms, polls;
    bool spans_trips, effect_is_late;
} Delay;

/* ---- What each answer was about ---- */

static const Job *held_back(const Sim *sim, const Choice *choice) {
    if (choice->kind == CHOICE_FINISH || choice->kind == CHOICE_EFFECT) return choice->jobs[0];
    return choice->kind == CHOICE_SLOW_SPIN || choice->read == READ_IDLE ? pool_undeclared_job(sim) : nullptr;
}

static uint32_t answer(void *strategy, Sim *sim, const Choice *choice) {
    Reasoner *reasoner = strategy;
    uint32_t value = replay_answer(&reasoner->recorder.replay, sim, choice);
    if (!value) return 0;
    const Job *job = held_back(sim, choice);
    Deviation deviation = {.choice = *choice,
                           .value = value,
                           .step = reasoner->recorder.steps.count,
                           .phase = sim->loop.phase,
                           .turn = sim->loop.turn,
                           .task = job ? job->task.serial : 0,
                           .trip = job ? job->trip : 0,
                           .duration = sim->kernel.choosing.least + value};
    if (choice->kind == CHOICE_EFFECT && !job) deviation.hurried = choice->jobs[value]->task.serial;
    bool is_in_code = choice->read == READ_START || choice->read == READ_SCRIPT ||
                      choice->kind == CHOICE_DURATION || deviation.hurried;
    LsSite site = is_in_code ? sim->front->where(sim).site : (LsSite){};
    if (site.file)
        deviation.site = (LsSite){VEC_PUSH(&reasoner->files, new_text("%s", site.file)), site.line};
    VEC_PUSH(&reasoner->deviations, deviation);
    return value;
}

void reasoner_init(Reasoner *reasoner, const LsProgram *program) {
    *reasoner = (Reasoner){.program = program};
    recorder_init(&reasoner->recorder, program);
    Driver *driver = machine_sim(reasoner->recorder.machine)->driver;
    driver->answer = answer;
    driver->strategy = reasoner;
}

void reasoner_free(Reasoner *reasoner) {
    recorder_free(&reasoner->recorder);
    VEC_EACH (file, &reasoner->files) free(*file);
    free(reasoner->files.items);
    free(reasoner->deviations.items);
    free(reasoner->without.items);
}

Sim *reasoner_trace(Reasoner *reasoner, const Answers *answers, Steps *steps) {
    reasoner->deviations.count = steps->count = 0;
    Sim *sim = recorder_run(&reasoner->recorder, answers);
    reasoner->work += sim->work - reasoner->recorder.first_choice.work;
    VEC_EACH (step, &reasoner->recorder.steps) VEC_PUSH(steps, *step);
    return sim;
}

static Delay delay_from(const Deviation *all, size_t count, size_t first) {
    Delay delay = {.lead = all[first], .first = first, .end = first};
    for (; delay.end < count; delay.end++) {
        const Deviation *next = &all[delay.end];
        bool is_same = next->task == delay.lead.task && (next->task || next->choice.stalled);
        if (delay.end > first && !is_same) break;
        delay.spans_trips |= next->trip != delay.lead.trip;
        delay.lead.trip = next->trip;
        delay.effect_is_late |= next->choice.kind == CHOICE_EFFECT;
        delay.ms += choice_costs_lag(&next->choice);
        delay.polls += next->choice.kind == CHOICE_FINISH && next->value == next->choice.job_count;
    }
    return delay;
}

/* ---- Comparing runs ---- */

bool is_event(const LsStep *step) {
    return step->kind == LS_STEP_CALLBACK || step->kind == LS_STEP_TRIP || step->kind == LS_STEP_EFFECT;
}

static size_t next_event(const Steps *steps, size_t from) {
    while (from < steps->count && !is_event(&steps->items[from])) from++;
    return from;
}

bool find_parting(const Steps *a, const Steps *b, size_t *in_a, size_t *in_b) {
    for (*in_a = *in_b = 0;; ++*in_a, ++*in_b) {
        *in_a = next_event(a, *in_a);
        *in_b = next_event(b, *in_b);
        if (*in_a == a->count || *in_b == b->count) return *in_a < a->count || *in_b < b->count;
        const LsStep *one = &a->items[*in_a], *other = &b->items[*in_b];
        if (one->kind != other->kind || one->task != other->task || one->trip != other->trip) return true;
    }
}

/* A callback's step has no number of a trip: it ends the last one. */
static bool ends_delay(const LsStep *step, const Delay *delay) {
    const Deviation *held = &delay->lead;
    bool is_its_moment =
        step->kind == LS_STEP_TRIP || (step->kind == LS_STEP_EFFECT && delay->effect_is_late);
    return step->task == held->task &&
           (step->kind == LS_STEP_CALLBACK || (is_its_moment && step->trip == held->trip));
}

static const LsStep *step_about(const Steps *steps, uint32_t task) {
    VEC_EACH (step, steps)
        if (step->task == task) return step;
    return nullptr;
}

static bool is_from_the_loop(const LsStep *step) {
    return is_event(step) && step->queue != LS_QUEUE_TICK && step->queue != LS_QUEUE_PROMISE;
}

/* A shrunk delay is no longer than it must be, so it is the last to get ahead that matters. */
static const LsStep *last_to_overtake(const Steps *with, size_t from, const Delay *delay) {
    const Deviation *held = &delay->lead;
    const LsStep *last = nullptr;
    for (const LsStep *step = with->items + from;
         step < with->items + with->count && !ends_delay(step, delay); step++)
        if (is_from_the_loop(step) && step->task != held->task &&
            (step->site.file || !last || !last->site.file))
            last = step;
    return last;
}

/* ---- Sentences ---- */

typedef struct Telling {
    FILE *to;
    const LsProgram *program;
    const Steps *with, *without;
} Telling;

static void tell_task(const Telling *telling, const LsStep *step, bool goes_on) {
    if (print_task(telling->to, telling->program, step) && goes_on) fputc(',', telling->to);
}

static void tell_site(const Telling *telling, const char *before, LsSite site) {
    if (!site.file) return;
    fputs(before, telling->to);
    print_short_site(telling->to, telling->program, site);
}

static bool had_worked(const Steps *with, const Deviation *held) {
    VEC_EACH (step, with)
        if (step->kind == LS_STEP_EFFECT && step->task == held->task && step->trip == held->trip) return true;
    return false;
}

static void tell_request(const Telling *telling, const Delay *delay) {
    FILE *to = telling->to;
    const Deviation *lead = &delay->lead;
    const LsStep *step = step_about(telling->without, lead->task);
    bool is_effect = lead->choice.kind == CHOICE_EFFECT && !delay->ms && !delay->polls;
    if (!delay->effect_is_late && had_worked(telling->with, lead)) fputs("the result of ", to);
    if (!delay->spans_trips && (lead->trip > 1 || (step && step->kind == LS_STEP_TRIP)))
        fprintf(to, "step %u of ", lead->trip);
    if (step || (step = step_about(telling->with, lead->task)))
        tell_task(telling, step, true);
    else
        fputs("a request", to);
    if (delay->ms)
        fprintf(to, " was %u ms late", delay->ms);
    else if (delay->polls)
        fprintf(to, " was %u poll%s late", delay->polls, plural(delay->polls));
    else
        fputs(is_effect ? " was slow to take effect" : " was a little late", to);
}

static void tell_stall(const Telling *telling, const Delay *delay) {
    const Deviation *lead = &delay->lead;
    FILE *to = telling->to;
    fprintf(to, "the process stalled for %u ms ", delay->ms);
    if (lead->choice.read == READ_START || lead->choice.read == READ_SCRIPT) {
        fputs(lead->choice.read == READ_START ? "before it set a timer" : "before it read the clock", to);
        tell_site(telling, " at ", lead->site);
    } else if (lead->choice.read == READ_TURN && lead->turn == 1) {
        fputs("before the first timers phase", to);
    } else {
        fprintf(to, "%s the %s phase of turn %u", lead->choice.read == READ_TURN ? "before" : "in",
                ls_phase_name(lead->phase), lead->turn);
    }
}

static void tell_delay(const Telling *telling, const Delay *delay) {
    const Deviation *lead = &delay->lead;
    FILE *to = telling->to;
    const LsStep *hurried = lead->hurried ? step_about(telling->with, lead->hurried) : nullptr;
    if (lead->task) {
        tell_request(telling, delay);
    } else if (hurried) {
        tell_task(telling, hurried, true);
        fputs(" took effect before the synchronous call", to);
        tell_site(telling, " at ", lead->site);
    } else if (lead->choice.kind == CHOICE_STALL) {
        tell_stall(telling, delay);
    } else if (lead->choice.kind == CHOICE_DURATION) {
        fputs("the I/O", to);
        tell_site(telling, " at ", lead->site);
        fprintf(to, " took %" PRId64 " ms", lead->duration);
    } else if (lead->choice.kind == CHOICE_EARLY) {
        fputs("a timer fired 1 ms early by the script's clocks, as Node's timers may", to);
    } else if (lead->choice.kind == CHOICE_DATA) {
        fputs("the program drew other random values", to);
    } else {
        fprintf(to, "something that was ready for the poll of turn %u was seen a moment later", lead->turn);
    }
}

static bool looks_alike(const LsStep *a, const LsStep *b) {
    return a->queue == LS_QUEUE_POOL && a->site.file && b->site.file && a->site.line == b->site.line &&
           a->caller.line == b->caller.line && !strcmp(a->site.file, b->site.file) &&
           !strcmp(a->what, b->what);
}

static const char *verb_for(const LsStep *step) {
    return step->kind == LS_STEP_EFFECT ? "took effect" : "ran";
}

/* False if the delay changed no order by itself. */
static bool tell_consequence(const Telling *telling, const Delay *delay) {
    FILE *to = telling->to;
    size_t in_with, in_without;
    if (!find_parting(telling->with, telling->without, &in_with, &in_without)) return false;
    if (delay->lead.hurried || delay->lead.choice.kind == CHOICE_DATA) return true;
    const LsStep *ahead = in_with < telling->with->count ? &telling->with->items[in_with] : nullptr;
    const LsStep *behind =
        in_without < telling->without->count ? &telling->without->items[in_without] : nullptr;
    const LsStep *overtaker = delay->lead.task ? last_to_overtake(telling->with, in_with, delay) : nullptr;
    if (overtaker) ahead = overtaker;
    fputs(", so ", to);
    if (!ahead) {
        tell_task(telling, behind, true);
        fputs(" never ran", to);
        return true;
    }
    if (ahead->trip && (ahead->kind == LS_STEP_TRIP || ahead->trip > 1))
        fprintf(to, "step %u of ", ahead->trip);
    const LsStep *rival = overtaker ? step_about(telling->without, delay->lead.task) : behind;
    if (rival && rival->task != ahead->task && looks_alike(rival, ahead))
        fprintf(to, "another %s from that line", ahead->what);
    else
        tell_task(telling, ahead, true);
    fprintf(to, " %s%s", ahead->queue == LS_QUEUE_TIMER && !delay->lead.task ? "was already due and " : "",
            verb_for(ahead));
    if (overtaker || !behind) {
        fputs(overtaker ? " first" : " as well", to);
        return true;
    }
    fputs(" before ", to);
    tell_task(telling, behind, false);
    return true;
}

static void tell_delays(Reasoner *reasoner, FILE *to, const Answers *answers, const Deviation *all) {
    Steps with = {}, *without = &reasoner->without;
    Telling telling = {to, reasoner->program, &with, without};
    reasoner_trace(reasoner, &(Answers){}, &with);
    size_t first = 0;
    bool is_open = false;
    for (int told = 0, sentences = 0;
         first < answers->count && told < MOST_DELAYS_TOLD && sentences < MOST_SENTENCES; told++) {
        Delay delay = delay_from(all, answers->count, first);
        Steps before = with;
        with = *without;
        *without = before;
        reasoner_trace(reasoner, &(Answers){.items = answers->items, .count = first = delay.end}, &with);
        if (is_open) fputs(", and ", to);
        tell_delay(&telling, &delay);
        is_open = !tell_consequence(&telling, &delay);
        if (!is_open) fputs(".\n", to);
        sentences += !is_open;
    }
    if (is_open) fputs(".\n", to);
    if (first < answers->count) fputs("more delays follow.\n", to);
    free(with.items);
}

char *reason_for(Reasoner *reasoner, const Answers *answers) {
    if (!answers->count) return new_text("%s", "");
    reasoner_trace(reasoner, answers, &reasoner->without);
    Answers given = {.items = answers->items, .count = reasoner->deviations.count};
    Deviation *all = new_copy(reasoner->deviations.items, given.count * sizeof *all);
    Builder builder;
    tell_delays(reasoner, builder_open(&builder), &given, all);
    free(all);
    char *text = builder_close(&builder);
    for (char *c = text; *c; c = strchr(c, '\n') + 1) *c = (char)toupper((unsigned char)*c);
    return text;
}

/* ---- The public functions ---- */

char *ls_reason(const LsProgram *program, const char *token, char **error) {
    Answers answers = {};
    char *reason = nullptr;
    if (token_read(program, token, &answers, error)) {
        Reasoner reasoner;
        reasoner_init(&reasoner, program);
        reason = reason_for(&reasoner, &answers);
        reasoner_free(&reasoner);
    }
    free(answers.items);
    return reason;
}

/* The reasoner costs a start of the program, so it is made only once it is needed. */
static Reasoner *needed(Reasoner *reasoner, const LsProgram *program) {
    if (!reasoner->program) reasoner_init(reasoner, program);
    return reasoner;
}

static void give_reason(Reasoner *reasoner, const LsProgram *program, LsOutcome *outcome) {
    Answers answers = {};
    char *error;
    if (!outcome || outcome->reason || !token_read(program, outcome->replay, &answers, &error)) return;
    bool is_told = answers.count && outcome->status != LS_LIMIT;
    outcome->reason = is_told ? reason_for(needed(reasoner, program), &answers) : new_text("%s", "");
    free(answers.items);
}

static void place_far_timer(Reasoner *reasoner, LsReport *report) {
    reasoner_trace(reasoner, &(Answers){}, &reasoner->without);
    if (report->far_timer_task >= reasoner->recorder.origins.count) return;
    Place place = reasoner->recorder.origins.items[report->far_timer_task].place;
    LsSite site = place.caller.file ? place.caller : place.site;
    if (site.file) report->far_timer = (LsSite){new_text("%s", site.file), site.line};
}

void explain_outcomes(LsReport *report, LsOutcome *const *outcomes, size_t count) {
    Reasoner reasoner = {};
    for (size_t i = 0; i < LESSER(report->failure_count, MOST_STUDIED_FAILURES); i++)
        give_reason(&reasoner, report->program, report->failures[i].witness);
    for (size_t i = 0; i < count && reasoner.work < WORK_FOR_OUTCOMES; i++)
        give_reason(&reasoner, report->program, outcomes[i]);
    if (report->far_timer_lag_ms && report->verdict == LS_HELD && !report->far_timer.file)
        place_far_timer(needed(&reasoner, report->program), report);
    if (reasoner.program) reasoner_free(&reasoner);
}

void ls_explain_report(LsReport *report, size_t outcome_count) {
    VEC(LsOutcome *) first = {};
    while (first.count < LESSER(report->outcome_count, outcome_count)) {
        LsOutcome *next = &report->outcomes[first.count];
        VEC_PUSH(&first, next);
    }
    explain_outcomes(report, first.items, first.count);
    free(first.items);
}
