#include "loop/clock.h"

#include "loop/sim.h"

static void report_stall(Sim *sim, ClockRead read) {
    const Job *slow = read == READ_IDLE ? pool_undeclared_job(sim) : nullptr;
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = slow ? LS_STEP_LATE : LS_STEP_STALL,
             .task = slow ? &slow->task : nullptr, .job = slow, .duration = 1);
}

[[gnu::noinline]] static void ask_to_stall(Sim *sim, ClockRead read) {
    Choice choice = {.kind = CHOICE_STALL, .options = 2, .read = read};
    for (; choose(sim, &choice); choice.stalled++) {
        if (sim_is_traced(sim)) report_stall(sim, read);
        uint32_t longer = sim->driver->longer_stall;
        if (longer) choose_again(sim);
        choice.stalled += longer;
        sim->clock.now += 1 + longer;
    }
}

static inline void stall(Sim *sim, ClockRead read) {
    if (!sim->driver->calm_reads) {
        ask_to_stall(sim, read);
        return;
    }
    sim->driver->calm_reads--;
    sim->choices++;
    sim->work += WORK_PER_CHOICE;
}

Millis clock_read(Sim *sim, ClockRead read) {
    SIM_CALL(sim, CALL_CLOCK);
    stall(sim, read);
    /* It tells this read from the next one in the same callback. */
    if (read == READ_START) sim_saw(sim, READ_START);
    return sim->clock.loop_time = sim->clock.now;
}

Millis clock_read_for_script(Sim *sim, bool may_stall) {
    sim->needs |= NEEDS_ABSOLUTE_TIME;
    SIM_CALL(sim, CALL_DATE);
    /* Until something has taken note of the time, a stall is only a later start. */
    bool noted = sim->clock.script_has_read || sim->choices > sim->has_data_seed || sim->kernel.pool.count;
    if (may_stall && noted) stall(sim, READ_SCRIPT);
    sim->clock.script_has_read = true;
    return sim->clock.now - sim->clock.missed_a_ms;
}

void clock_busy(Sim *sim, Millis duration) {
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_BUSY, .duration = duration);
    sim->clock.now += duration;
}

void clock_sleep_until(Sim *sim, Millis time, const Task *awaited) {
    Clock *clock = &sim->clock;
    if (time <= clock->now) return;
    if (clock->script_has_read && !clock->missed_a_ms &&
        choose(sim, &(Choice){.kind = CHOICE_EARLY, .options = 2})) {
        SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_EARLY, .duration = 1);
        clock->missed_a_ms = true;
    }
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = LS_STEP_SLEEP, .task = awaited, .duration = time - clock->now);
    clock->now = time;
    endless_count_sleep(sim);
}

/* Spinning is free, except that it cannot outlast a job whose time nobody declared. */
static void spin(Sim *sim) {
    sim->needs |= NEEDS_SPIN_COUNT;
    const Job *slow = sim->kernel.pool.passed_over ? pool_undeclared_job(sim) : nullptr;
    if (slow && !choose(sim, &(Choice){.kind = CHOICE_SLOW_SPIN, .options = 2})) {
        sim->kernel.pool.hurried = true;
        return;
    }
    SIM_EMIT(sim, .kind = EVENT_STEP, .step = slow ? LS_STEP_LATE : LS_STEP_SPIN,
             .task = slow ? &slow->task : nullptr, .job = slow, .duration = 1);
    sim->clock.turn_time = ++sim->clock.now;
    sim->clock.still_turns = 0;
}

void clock_count_turn(Sim *sim) {
    Clock *clock = &sim->clock;
    if (clock->turn_time != clock->now) {
        clock->turn_time = clock->now;
        clock->still_turns = 0;
    } else if (clock->still_turns + 1 < SPINS_PER_MS) {
        /* Well before the rule applies, since a search joins runs that have spun for unequal times. */
        if (++clock->still_turns == SPINS_PER_MS / 2) sim->needs |= NEEDS_SPIN_COUNT;
    } else {
        spin(sim);
    }
}

void clock_digest(Sim *sim, Digest *digest, unsigned needs) {
    const Clock *clock = &sim->clock;
    uint64_t word = clock->missed_a_ms;
    if (needs & NEEDS_SPIN_COUNT) {
        const Pool *pool = &sim->kernel.pool;
        word |= (uint64_t)pool->passed_over << 1 | (uint64_t)pool->hurried << 2;
        if (clock->turn_time == digest->now) word |= (uint64_t)(clock->still_turns + 1) << 3;
    }
    digest_add(digest, word);
}
