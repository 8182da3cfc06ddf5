/* Every order, by rising lag.
 *
 * All schedules of one lag are run before any of the next, so each state is first met at its least lag.
 * They go in rounds, and their trails are taken in strictly in order, so nothing depends on who ran what. */
#include "search/conclude.h"
#include "search/walker.h"
#include "search/workers.h"

enum {
    MOST_NODES_ASKED = 1024,
    NODES_PER_ROUND = 8192,
    WORK_PER_REQUEST = 400000,
    WORK_BEFORE_FORKING = 3000000,
    /* To show that more lag adds nothing is a bonus, and gets little time. */
    WORK_FOR_ANY_LAG = 3000000,
    /* Going back to a snapshot, and keeping the books. */
    WORK_PER_SCENARIO_RUN = 40,
    WORK_PER_SCRIPT_RUN = 600,
    WORK_PER_NODE = 4,
    BYTES_PER_WORK = 16,
};

typedef struct Queue {
    VEC(uint32_t) nodes;
    size_t head;
} Queue;

typedef struct Request {
    uint64_t allowance;
    uint32_t count, nodes[MOST_NODES_ASKED];
} Request;
static_assert(sizeof(Request) <= LONGEST_REQUEST, "asking a worker must not block");

typedef enum Progress { GOES_ON, STARTS_AGAIN, STOPS } Progress;

typedef struct Explorer {
    LsReport *report;
    const LsProgram *program;
    Judge judge;
    Tree tree;
    Walker walker;
    Workers workers;
    Findings findings;

    Millis lag;
    /* Branches of a run that found something new go first, so a search that is cut short has found more. */
    Queue promising, plain, next;
    VEC(uint32_t) round;
    size_t asked, taken; /* of the round */
    uint64_t work, budget;
    bool is_beyond; /* past max-lag, only to see whether anything new turns up */
    bool has_gap;   /* some run had no verdict */
    bool may_be_more;
} Explorer;

static Progress stop(Explorer *explorer, LsEnd end) {
    explorer->may_be_more = true;
    if (!explorer->is_beyond) explorer->report->end = end;
    return STOPS;
}

/* ---- Taking a trail in ---- */

static bool add_node(Explorer *explorer, Queue *queue, Node node) {
    explorer->work += WORK_PER_NODE;
    VEC_PUSH(&queue->nodes, (uint32_t)explorer->tree.node_count);
    return tree_add_node(&explorer->tree, node);
}

static bool branch(Explorer *explorer, Queue *queue, uint32_t parent, const Mark *mark) {
    /* Once the time of day matters, every stall makes a new state, and there is no end to them. */
    bool is_hopeless =
        explorer->lag >= explorer->program->max_lag && explorer->walker.needs & NEEDS_ABSOLUTE_TIME;
    if (mark->branching == BRANCH_BARRED || (mark->branching == BRANCH_LAG && is_hopeless))
        explorer->may_be_more = true;
    else if (mark->branching == BRANCH_LAG)
        return (mark->after_stall && tree_has_state(&explorer->tree, mark->after_stall)) ||
               add_node(explorer, &explorer->next, (Node){mark->after_stall, parent, mark->index, 1});
    for (uint32_t value = 1; mark->branching == BRANCH_FREE && value < mark->options; value++)
        if (!add_node(explorer, queue, (Node){0, parent, mark->index, value})) return false;
    return true;
}

static Progress take_finding(Explorer *explorer, LsText packed) {
    if (explorer->is_beyond)
        return findings_get(&explorer->findings, packed_key(packed)) ? GOES_ON : stop(explorer, LS_END_DONE);
    explorer->work += packed_output_size(packed) / BYTES_PER_WORK;
    const Finding *finding = findings_take(&explorer->findings, explorer->program, &packed);
    if (!finding) return GOES_ON;
    explorer->has_gap |= finding->outcome.status != LS_EXITED;
    explorer->work += finding->outcome.out.size;
    bool ends = explorer->report->search.stops_on_failure && judge_fails(&explorer->judge, finding);
    return ends ? stop(explorer, LS_END_FAILURE) : GOES_ON;
}

static Progress take_end(Explorer *explorer, const Trail *trail, LsText packed) {
    LsReport *report = explorer->report;
    if (!explorer->is_beyond) report->matched_output = GREATER(report->matched_output, trail->matched_output);
    switch (trail->end) {
    case TRAIL_ENDED: return take_finding(explorer, packed);
    case TRAIL_NEEDS:
        if (explorer->is_beyond) return stop(explorer, LS_END_DONE);
        explorer->walker.needs |= trail->needs;
        return STARTS_AGAIN;
    case TRAIL_LONG: return stop(explorer, LS_END_MEMORY);
    default: return GOES_ON;
    }
}

static Progress take_trail(Explorer *explorer, uint32_t node, LsText *reply);

/* The walker stopped at a state that it alone has met, by a way that the tree had no need of. */
static Progress walk_again(Explorer *explorer, uint32_t node) {
    Message again = {};
    walker_forget(&explorer->walker);
    walker_walk(&explorer->walker, node, explorer->budget - explorer->work, &again);
    Progress progress = take_trail(explorer, node, &(LsText){again.items, again.count});
    free(again.items);
    return progress;
}

static Progress take_trail(Explorer *explorer, uint32_t node, LsText *reply) {
    const Trail *trail = MESSAGE_TAKE(reply, Trail);
    const Mark *marks = message_take(reply, trail->mark_count * sizeof *marks);
    LsText packed = *reply;
    if (trail->end == TRAIL_ENDED) findings_take(nullptr, explorer->program, reply);
    uint64_t first = explorer->tree.nodes[node].first_state;
    if (first && tree_has_state(&explorer->tree, first)) return GOES_ON;

    size_t fresh = 0;
    while (fresh < trail->mark_count && !tree_has_state(&explorer->tree, marks[fresh].state)) fresh++;
    bool merges = fresh < trail->mark_count;
    if (!merges && trail->end == TRAIL_MERGED) return walk_again(explorer, node);
    /* Twice: once more for the way back to its branches. */
    explorer->work += 2 * (merges ? marks[fresh].work : trail->work) +
                      (explorer->program->front->digest ? WORK_PER_SCENARIO_RUN : WORK_PER_SCRIPT_RUN);
    if (explorer->work > explorer->budget) return stop(explorer, LS_END_BUDGET);
    explorer->report->runs += !explorer->is_beyond;

    bool is_new =
        !merges && trail->end == TRAIL_ENDED && !findings_get(&explorer->findings, packed_key(packed));
    Queue *queue = is_new ? &explorer->promising : &explorer->plain;
    for (size_t i = 0; i < fresh; i++) tree_prefetch(&explorer->tree, marks[i].after_stall);
    /* An endless run has endless branches. */
    for (size_t i = 0; i < fresh && (merges || !trail->hit_a_limit); i++)
        if (!tree_add_state(&explorer->tree, marks[i].state) || !branch(explorer, queue, node, &marks[i]))
            return stop(explorer, LS_END_MEMORY);
    if (explorer->work > explorer->budget) return stop(explorer, LS_END_BUDGET);
    return merges ? GOES_ON : take_end(explorer, trail, packed);
}

/* ---- One level of lag ---- */

static void serve(void *context, LsText message, Message *reply) {
    Explorer *explorer = context;
    const Request *request = (const void *)message.bytes;
    walker_forget(&explorer->walker);
    for (uint32_t i = 0; i < request->count; i++)
        tree_prefetch(&explorer->tree, explorer->tree.nodes[request->nodes[i]].first_state);
    for (uint64_t i = 0, work = 0; i < request->count; i++) {
        walker_walk(&explorer->walker, request->nodes[i], request->allowance, reply);
        /* Nothing after the end of the budget is looked at. */
        if ((work += explorer->walker.trail.work) > request->allowance) break;
    }
}

typedef struct Counts {
    uint32_t items[2 * LS_MOST_JOBS];
    size_t first, last;
} Counts;

static void ask(Explorer *explorer, Counts *open) {
    Workers *workers = &explorer->workers;
    if (explorer->work > WORK_BEFORE_FORKING && !explorer->is_beyond && workers_are_idle(workers))
        workers_fork(workers);
    while (workers_have_room(workers) && explorer->asked < explorer->round.count) {
        size_t waiting = explorer->round.count - explorer->asked;
        uint64_t work_per_run = explorer->work / (explorer->report->runs + 1) + 1;
        size_t count = LESSER(WORK_PER_REQUEST / work_per_run, waiting / GREATER(workers->forked.count, 1));
        Request request;
        request.allowance = explorer->budget - explorer->work;
        request.count = (uint32_t)LESSER(GREATER(count, 1), MOST_NODES_ASKED);
        memcpy(request.nodes, explorer->round.items + explorer->asked, request.count * sizeof *request.nodes);
        explorer->asked += request.count;
        open->items[open->last++ % COUNT_OF(open->items)] = request.count;
        workers_ask(workers, &request, offsetof(Request, nodes) + request.count * sizeof *request.nodes);
    }
}

static Progress search_round(Explorer *explorer) {
    const LsSearch *search = &explorer->report->search;
    Counts open = {};
    for (explorer->asked = explorer->taken = 0; explorer->taken < explorer->round.count;) {
        ask(explorer, &open);
        LsText reply;
        if (!workers_answer(&explorer->workers, &reply)) return stop(explorer, LS_END_CRASH);
        for (uint32_t left = open.items[open.first++ % COUNT_OF(open.items)]; left; left--) {
            uint32_t node = explorer->round.items[explorer->taken++];
            Progress progress = reply.size ? take_trail(explorer, node, &reply) : walk_again(explorer, node);
            if (progress != GOES_ON) return progress;
        }
        if (search->progress &&
            !search->progress(search->context, explorer->report->runs, explorer->findings.all.count))
            return stop(explorer, LS_END_ASKED);
    }
    return GOES_ON;
}

static void fill_round(Explorer *explorer, Queue *queue) {
    while (explorer->round.count < NODES_PER_ROUND && queue->head < queue->nodes.count)
        VEC_PUSH(&explorer->round, queue->nodes.items[queue->head++]);
    if (queue->head == queue->nodes.count) queue->head = queue->nodes.count = 0;
}

static Progress search_level(Explorer *explorer) {
    for (;;) {
        explorer->round.count = 0;
        fill_round(explorer, &explorer->promising);
        fill_round(explorer, &explorer->plain);
        Progress progress = search_round(explorer);
        if (progress != GOES_ON || !explorer->round.count) return progress;
    }
}

/* ---- All levels ---- */

static Progress search_levels(Explorer *explorer) {
    LsReport *report = explorer->report;
    VEC_PUSH(&explorer->plain.nodes, 0);
    for (explorer->lag = 0; explorer->plain.nodes.count; explorer->lag++) {
        if (explorer->lag == explorer->program->max_lag + 1) {
            if (explorer->may_be_more || explorer->has_gap) return STOPS;
            explorer->is_beyond = true;
            explorer->budget = explorer->work + WORK_FOR_ANY_LAG;
        }
        Progress progress = search_level(explorer);
        if (progress != GOES_ON) return progress;
        if (!explorer->is_beyond && !explorer->has_gap) report->searched_lag_ms = explorer->lag;
        Queue emptied = explorer->plain;
        explorer->plain = explorer->next;
        explorer->next = emptied;
    }
    return STOPS;
}

static void search(Explorer *explorer) {
    for (;;) {
        tree_init(&explorer->tree, explorer->report->search.memory_mib << 20);
        explorer->report->searched_lag_ms = -1;
        explorer->may_be_more = false;
        Progress progress = search_levels(explorer);
        workers_stop(&explorer->workers);
        tree_free(&explorer->tree);
        Queue *queues[] = {&explorer->promising, &explorer->plain, &explorer->next};
        for (size_t i = 0; i < COUNT_OF(queues); i++) free(queues[i]->nodes.items), *queues[i] = (Queue){};
        if (progress != STARTS_AGAIN) break;
        /* States were joined too eagerly, so some of the orders found may be possible with less lag. */
        findings_keep_first(&explorer->findings);
        explorer->has_gap = explorer->findings.all.items->outcome.status != LS_EXITED;
    }
}

LsReport *ls_explore(const LsProgram *program, const LsSearch *options) {
    LsReport *report = report_begin(program, options, false);
    Explorer *explorer = new_zeroed(sizeof *explorer);
    *explorer =
        (Explorer){.report = report,
                   .program = program,
                   .budget = report->search.budget,
                   .workers = {.jobs = report->search.jobs, .depth = 2, .serve = serve, .context = explorer}};
    judge_init(&explorer->judge, program, options);
    walker_init(&explorer->walker, program, &explorer->tree, options);

    Message ideal = {};
    finding_put(&ideal, explorer->walker.machine);
    Progress progress = take_finding(explorer, (LsText){ideal.items, ideal.count});
    free(ideal.items);
    if (machine_sim(explorer->walker.machine)->ending.status == LS_LIMIT)
        progress = stop(explorer, LS_END_LIMIT);
    if (progress == GOES_ON) search(explorer);

    report->complete = report->end == LS_END_DONE && !explorer->has_gap;
    report->any_lag = report->complete && !explorer->may_be_more;
    if (report->complete) report->searched_lag_ms = program->max_lag;
    report_conclude(report, &explorer->judge, &explorer->findings, explorer->walker.far_timer, nullptr,
                    nullptr);
    judge_free(&explorer->judge);
    walker_free(&explorer->walker);
    findings_free(&explorer->findings);
    free(explorer->round.items);
    free(explorer);
    return report;
}
