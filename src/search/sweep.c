/* Runs a range of seeds. Blocks of them are counted in order, so nothing depends on who ran what. */
#include "search/conclude.h"
#include "search/shrink.h"
#include "search/workers.h"

enum { WORK_PER_BLOCK = 500000, WORK_PER_RUN = 20, WORK_BEFORE_FORKING = 300000 };

typedef struct Block {
    uint64_t first_seed, count;
} Block;

/* How often a block met one finding. The finding itself follows, the first time that this process tells of
 * it. */
typedef struct Tally {
    uint64_t key, seed, count;
    bool has_finding, fails;
} Tally;

typedef struct Sweeper {
    LsReport *report;
    Judge judge;
    Sampler sampler;
    Workers workers;
    Findings findings;

    KeyMap tallies; /* of this block: where each ends in the reply */
    KeyMap told;
} Sweeper;

static void serve(void *context, LsText request, Message *reply) {
    Sweeper *sweeper = context;
    Block block = *MESSAGE_TAKE(&request, Block);
    key_map_clear(&sweeper->tallies);
    for (uint64_t seed = block.first_seed; seed < block.first_seed + block.count; seed++) {
        workers_mark(&sweeper->workers, seed);
        Plan plan;
        plan_draw(&plan, &sweeper->sampler, seed);
        const Sim *sim = sampler_run(&sweeper->sampler, &plan);
        uint64_t key = finding_key(sim), *place = key_map_at(&sweeper->tallies, key);
        if (*place) {
            ((Tally *)(void *)(reply->items + *place) - 1)->count++;
            continue;
        }
        Tally tally = {key, seed, 1, !(*key_map_at(&sweeper->told, key))++, false};
        if (tally.has_finding && sweeper->report->search.stops_on_failure) {
            Finding finding = finding_of(sim);
            tally.fails = judge_fails(&sweeper->judge, &finding);
        }
        message_put(reply, &tally, sizeof tally);
        *place = reply->count;
        if (tally.has_finding) finding_put(reply, sweeper->sampler.machine);
        if (tally.fails) break;
    }
}

static void take_block(Sweeper *sweeper, LsText reply) {
    LsReport *report = sweeper->report;
    while (reply.size) {
        const Tally *tally = MESSAGE_TAKE(&reply, Tally);
        Finding *added =
            tally->has_finding ? findings_take(&sweeper->findings, report->program, &reply) : nullptr;
        if (added) added->outcome.seed = tally->seed;
        findings_get(&sweeper->findings, tally->key)->outcome.count += tally->count;
        report->runs += tally->count;
        if (tally->fails) report->end = LS_END_FAILURE;
    }
}

static uint64_t shard_start(const LsSearch *search, uint32_t shards_before) {
    uint64_t each = search->seed_count / search->shard_count,
             spare = search->seed_count % search->shard_count;
    return search->first_seed + each * shards_before + LESSER(shards_before, spare);
}

static void run_seeds(Sweeper *sweeper) {
    LsReport *report = sweeper->report;
    const LsSearch *search = &report->search;
    Workers *workers = &sweeper->workers;
    uint64_t next = shard_start(search, search->shard - 1), end = shard_start(search, search->shard);
    uint64_t work = sweeper->sampler.pilot.work + WORK_PER_RUN;
    if (sweeper->sampler.pilot.hit_a_limit) end = LESSER(end, next + 1);
    while (report->end == LS_END_DONE && (next < end || !workers_are_idle(workers))) {
        /* The first block runs here: it may be all that is needed, and workers inherit what it loads. */
        if (report->runs && workers_are_idle(workers) && end - next > WORK_BEFORE_FORKING / work)
            workers_fork(workers);
        for (Block block; next < end && workers_have_room(workers); next += block.count) {
            /* Each exchange interrupts a worker, so blocks grow as the sweep goes on. */
            uint64_t least = (report->runs ? WORK_PER_BLOCK : WORK_PER_BLOCK / 8) / work + 1;
            uint64_t size = GREATER(least, LESSER(LESSER(report->runs, end - next) / 16, least * 8));
            block = (Block){next, LESSER(size, end - next)};
            workers_ask(workers, &block, sizeof block);
        }
        LsText reply;
        if (!workers_answer(workers, &reply)) {
            report->end = LS_END_CRASH;
            report->crashed_seed = workers->last_mark;
            break;
        }
        take_block(sweeper, reply);
        if (report->end == LS_END_DONE && (next < end || !workers_are_idle(workers)) && search->progress &&
            !search->progress(search->context, report->runs, sweeper->findings.all.count))
            report->end = LS_END_ASKED;
    }
    if (sweeper->sampler.pilot.hit_a_limit) report->end = LS_END_LIMIT;
    workers_stop(workers);
}

static void improve(void *context, const Rule *rule, uint64_t cause, Finding *witness) {
    Sweeper *sweeper = context;
    shrink(&sweeper->sampler, &sweeper->judge, rule, cause, witness);
}

LsReport *ls_sweep(const LsProgram *program, const LsSearch *search) {
    LsReport *report = report_begin(program, search, true);
    Sweeper sweeper = {
        .report = report,
        .workers = {.jobs = report->search.jobs, .depth = 8, .serve = serve, .context = &sweeper}};
    judge_init(&sweeper.judge, program, search);
    sampler_init(&sweeper.sampler, program);
    run_seeds(&sweeper);
    report_conclude(report, &sweeper.judge, &sweeper.findings, sweeper.sampler.pilot.far_timer, improve,
                    &sweeper);
    judge_free(&sweeper.judge);
    sampler_free(&sweeper.sampler);
    findings_free(&sweeper.findings);
    free(sweeper.tallies.slots);
    free(sweeper.told.slots);
    return report;
}
