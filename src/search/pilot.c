#include "search/pilot.h"

#include "base/key_map.h"
#include "program/program.h"

enum { MOST_TOUCHES = 1 << 18, USE_BITS = 2 };

bool timer_is_in_reach(const Sim *sim) {
    return timers_wake_at(sim) - sim->program->max_lag <= sim->clock.now;
}

static void note(Places *places, uint32_t place) {
    if (!places->count || VEC_LAST(places) != place) VEC_PUSH(places, place);
}

static bool has_rival_for_timer(const Sim *sim) {
    const TimerLists *lists = &sim->loop.timers.lists;
    /* The second to expire is a child of the heap's top. */
    for (uint32_t i = 1; i < LESSER(lists->count, 3); i++)
        if (lists->heap[i]->expiry - sim->program->max_lag <= sim->clock.now) return true;
    return sim->kernel.pool.count || sim->loop.immediates.count || !list_empty(&sim->kernel.ready) ||
           !list_empty(&sim->kernel.closing);
}

static void note_read(Pilot *pilot, const Sim *sim, const Choice *choice) {
    if (sim->loop.phase == LS_PHASE_START && pilot->start_choices == sim->choices) pilot->start_choices++;
    bool is_near = timer_is_in_reach(sim);
    if (is_near || choice->read == READ_SCRIPT || !list_empty(&sim->kernel.alarms))
        note(&pilot->contested_reads, pilot->reads);
    /* A stall before a sleep only shortens the sleep. */
    if (is_near && choice->read != READ_IDLE && has_rival_for_timer(sim))
        note(&pilot->crowded_reads, pilot->reads);
    pilot->reads++;
}

static void note_touch(void *context, const Job *job, uint64_t thing, Use use) {
    Pilot *pilot = context;
    if (use != USE_READ) pilot->only_looks.items[job->number] = false;
    VEC_PUSH(&pilot->touches, (Touch){thing, job->number, job->task.serial, use});
}

static void note_trip(Pilot *pilot, Sim *sim, const Job *job) {
    bool has_rival = sim->kernel.pool.count > 1 || sim->loop.immediates.count || sim->kernel.keeping_alive;
    if (has_rival || timer_is_in_reach(sim)) note(&pilot->contested_trips, job->number);
    if (!job->type->each_use || job->has_worked || pilot->touches.count > MOST_TOUCHES) return;
    while (pilot->only_looks.count <= job->number) VEC_PUSH(&pilot->only_looks, false);
    pilot->only_looks.items[job->number] = true;
    job->type->each_use(sim, job, note_touch, pilot);
}

void pilot_note(Pilot *pilot, Sim *sim, const Choice *choice) {
    far_timer_note(&pilot->far_timer, sim, choice);
    if (choice->kind == CHOICE_STALL) note_read(pilot, sim, choice);
    if (choice->kind == CHOICE_FINISH) note_trip(pilot, sim, choice->jobs[0]);
}

/* Backwards, keeping for each thing how it is used later, and by which request last of all. */
static void find_clashes(Pilot *pilot) {
    KeyMap later = {};
    bool *clashes = new_zeroed(pilot->trips);
    for (size_t i = pilot->touches.count; i--;) {
        const Touch *touch = &pilot->touches.items[i];
        uint64_t *uses = key_map_at(&later, hash_word(0, touch->thing));
        clashes[touch->trip] |=
            *uses && *uses >> USE_BITS != touch->task && ((*uses | touch->use) & USE_SET) == USE_SET;
        *uses = (*uses ? *uses : (uint64_t)touch->task << USE_BITS) | touch->use;
    }
    VEC_EACH (trip, &pilot->contested_trips)
        if (clashes[*trip]) VEC_PUSH(&pilot->clashing_trips, *trip);
    free(clashes);
    free(later.slots);
}

void pilot_land(Pilot *pilot, const Sim *sim, uint64_t work_before) {
    pilot->trips = sim->kernel.pool.trips;
    pilot->work = sim->work - work_before;
    pilot->hit_a_limit = sim->ending.status == LS_LIMIT;
    find_clashes(pilot);
}

void pilot_free(Pilot *pilot) {
    free(pilot->contested_reads.items);
    free(pilot->contested_trips.items);
    free(pilot->crowded_reads.items);
    free(pilot->clashing_trips.items);
    free(pilot->only_looks.items);
    free(pilot->touches.items);
}
