#include "search/walker.h"

#include "search/bounds.h"
#include "search/judge.h"
#include "search/logs.h"

enum {
    MOST_MARKS = 1 << 21,
    WORK_PER_DIGEST = 8,
    WORDS_PER_WORK = 2,
    ANSWERS_PER_WORK = 4,
    BYTES_COPIED_PER_WORK = 128
};
#define SNAPSHOT_BYTES ((size_t)128 << 20)

/* ---- Marks ---- */

static uint64_t state_at(Walker *walker, Sim *sim, const Choice *choice, Millis now) {
    Digest *digest = &walker->digest;
    digest_begin(digest, now);
    digest_add(digest, sim->output.hash);
    digest_add(digest, sim->output.mistimed);
    digest_add(digest, (uint64_t)choice->options << 16 | choice->kind << 8 | choice->read);
    sim_digest(sim, digest, walker->needs, choice->read);
    walker->own_work += WORK_PER_DIGEST + digest->words.count / WORDS_PER_WORK;
    return digest_end(digest);
}

/* Under a jitter, how long this read has stalled is part of the state. */
static uint64_t with_stall(const Walker *walker, uint64_t state, uint32_t stalled) {
    return (stalled && walker->program->jitter != NEVER ? hash_word(state, stalled) : state) | 1;
}

static uint64_t work_so_far(const Walker *walker, const Sim *sim) {
    return sim->work - walker->work_before + walker->own_work;
}

[[noreturn]] static void give_up(Walker *walker, Sim *sim, TrailEnd end) {
    walker->trail.end = end;
    machine_leave(sim);
}

static LogMatch match_so_far(const Walker *walker, const Sim *sim) {
    return walker->search->wanted_output ? log_match(output_text(sim, STREAM_OUT), walker->search)
                                         : (LogMatch){};
}

static void find_branches(Walker *walker, Sim *sim, const Choice *choice, uint64_t state, Mark *mark) {
    mark->branching = !choice_costs_lag(choice)                ? BRANCH_FREE
                      : within_jitter(walker->program, choice) ? BRANCH_LAG
                                                               : BRANCH_BARRED;
    if (choice->kind != CHOICE_STALL) return;
    uint64_t later = state_at(walker, sim, choice, sim->clock.now + 1);
    if (later == state) mark->branching = BRANCH_NONE;
    mark->after_stall = with_stall(walker, later, choice->stalled + 1);
}

static void mark_choice(Walker *walker, Sim *sim, const Choice *choice) {
    if (sim->needs & ~walker->needs) give_up(walker, sim, TRAIL_NEEDS);
    if (match_so_far(walker, sim).is_astray) give_up(walker, sim, TRAIL_ASTRAY);
    if (walker->marks.count == MOST_MARKS || sim->choices > UINT32_MAX) give_up(walker, sim, TRAIL_LONG);
    uint64_t state = state_at(walker, sim, choice, sim->clock.now);
    Mark mark = {.state = with_stall(walker, state, choice->stalled),
                 .work = work_so_far(walker, sim),
                 .index = (uint32_t)sim->choices,
                 .options = choice->options};
    if (mark.work > walker->allowance) give_up(walker, sim, TRAIL_COSTLY);
    uint64_t *met_by = key_map_at(&walker->met, mark.state);
    /* A run that comes round to its own state has nothing new to offer, but how it ends is still unknown. */
    if ((walker->is_circling = *met_by == walker->trail_number)) return;
    bool is_known = *met_by || tree_has_state(walker->tree, mark.state);
    *met_by = walker->trail_number;
    if (!is_known) find_branches(walker, sim, choice, state, &mark);
    VEC_PUSH(&walker->marks, mark);
    if (is_known) give_up(walker, sim, TRAIL_MERGED);
}

static uint32_t answer(void *strategy, Sim *sim, const Choice *choice) {
    Walker *walker = strategy;
    if (walker->replay.next != walker->replay.end) return replay_answer(&walker->replay, sim, choice);
    if (walker->is_piloting)
        far_timer_note(&walker->far_timer, sim, choice);
    else if (choice->kind != CHOICE_DATA && !walker->is_circling)
        mark_choice(walker, sim, choice);
    return 0;
}

/* ---- Getting to the last answer, from the nearest snapshot ---- */

/* The first choice that the two answer differently. */
static uint64_t parting(const Answers *a, const Answers *b) {
    size_t i = 0;
    while (i < a->count && i < b->count && a->items[i].index == b->items[i].index &&
           a->items[i].value == b->items[i].value)
        i++;
    return LESSER(i < a->count ? a->items[i].index : UINT64_MAX,
                  i < b->count ? b->items[i].index : UINT64_MAX);
}

/* One is kept at each answer, where running up to it costs more than a copy would. */
static void consider_snapshot(Walker *walker) {
    const Sim *sim = machine_sim(walker->machine);
    Snapshot *last = &walker->snapshots[walker->snapshot_count - 1];
    if (sim->work - last->work <= last->bytes.count / BYTES_COPIED_PER_WORK) return;
    /* The next schedule mostly parts from this one late, so the newest is the one to keep. */
    bool replaces =
        walker->snapshot_count == MOST_SNAPSHOTS ||
        (walker->snapshot_count > 1 && last->answer_count == machine_answers(walker->machine)->count);
    size_t count = walker->snapshot_count + !replaces;
    size_t heap_size = (size_t)(sim->arena.top - (const char *)sim);
    size_t growth = heap_size - LESSER(last->heap_size, heap_size);
    if (count * (last->bytes.count + growth) > SNAPSHOT_BYTES) return;
    walker->snapshot_count = count;
    machine_save(walker->machine, &walker->snapshots[count - 1]);
}

static void go_to_last_answer(Walker *walker) {
    Machine *machine = walker->machine;
    const Answers *answers = &walker->answers;
    uint64_t shared =
        LESSER(parting(answers, machine_answers(machine)), answers->count ? VEC_LAST(answers).index : 0);
    while (walker->snapshots[walker->snapshot_count - 1].choices > shared) walker->snapshot_count--;
    const Snapshot *start = &walker->snapshots[walker->snapshot_count - 1];
    size_t given = start->answer_count;
    machine_restore(machine, start);
    walker->replay = replay_of(answers, given);
    for (size_t i = given; i < answers->count; i++) {
        bool follows_on = i > given && answers->items[i].index == answers->items[i - 1].index + 1;
        if (follows_on && i + 1 < answers->count) continue;
        machine_resume(machine, answers->items[i].index);
        consider_snapshot(walker);
    }
}

/* ---- Trails ---- */

static void run_trail(Walker *walker, uint32_t node) {
    Sim *sim = machine_sim(walker->machine);
    tree_answers(walker->tree, node, &walker->answers);
    go_to_last_answer(walker);
    walker->trail_number++;
    walker->work_before = sim->work;
    walker->own_work = walker->answers.count / ANSWERS_PER_WORK;
    walker->is_circling = false;
    machine_resume(walker->machine, TO_THE_END);
    Trail *trail = &walker->trail;
    trail->needs = sim->needs;
    trail->work = work_so_far(walker, sim);
    trail->matched_output = match_so_far(walker, sim).size;
    trail->hit_a_limit = trail->end == TRAIL_ENDED && sim->ending.status == LS_LIMIT;
    if (trail->end == TRAIL_ENDED && sim->needs & ~walker->needs) trail->end = TRAIL_NEEDS;
}

void walker_walk(Walker *walker, uint32_t node, uint64_t allowance, Message *reply) {
    uint64_t first = walker->tree->nodes[node].first_state;
    walker->trail = (Trail){.end = TRAIL_ENDED};
    walker->marks.count = 0;
    walker->allowance = allowance;
    if (first && (key_map_get(&walker->met, first) || tree_has_state(walker->tree, first)))
        walker->trail.end = TRAIL_MERGED;
    else
        run_trail(walker, node);
    walker->trail.mark_count = walker->marks.count;
    message_put(reply, &walker->trail, sizeof walker->trail);
    message_put(reply, walker->marks.items, walker->marks.count * sizeof(Mark));
    if (walker->trail.end == TRAIL_ENDED) finding_put(reply, walker->machine);
}

void walker_forget(Walker *walker) {
    key_map_clear(&walker->met);
}

void walker_init(Walker *walker, const LsProgram *program, const Tree *tree, const LsSearch *search) {
    *walker = (Walker){
        .program = program, .tree = tree, .search = search, .snapshot_count = 1, .is_piloting = true};
    walker->machine =
        machine_start(program, (Driver){.answer = answer, .strategy = walker, .ignores_stderr = true}, true);
    machine_save(walker->machine, &walker->snapshots[0]);
    machine_resume(walker->machine, TO_THE_END);
    walker->needs = machine_sim(walker->machine)->needs;
    walker->is_piloting = false;
}

void walker_free(Walker *walker) {
    machine_free(walker->machine);
    digest_free(&walker->digest);
    for (size_t i = 0; i < MOST_SNAPSHOTS; i++) snapshot_free(&walker->snapshots[i]);
    free(walker->answers.items);
    free(walker->met.slots);
    free(walker->marks.items);
}
