#include "search/far_timer.h"

#include "program/program.h"

/* The nearest lists are at the top of the heap. */
enum { MOST_LISTS = 16 };

static bool io_is_under_way(const Sim *sim, const Choice *choice) {
    if (choice->kind == CHOICE_FINISH) return pool_undeclared_job(sim);
    return choice->read == READ_POLL && sim->kernel.keeping_alive && !list_empty(&sim->kernel.batch);
}

void far_timer_note(FarTimer *far, const Sim *sim, const Choice *choice) {
    if (!io_is_under_way(sim, choice)) return;
    const TimerLists *lists = &sim->loop.timers.lists;
    for (uint32_t i = 0; i < LESSER(lists->count, MOST_LISTS); i++) {
        if (list_empty(&lists->heap[i]->timers)) continue;
        const Timer *timer = OWNER(lists->heap[i]->timers.next, Timer, link);
        Millis lag = timer->start + timer->duration - sim->clock.now;
        if (timer->referenced && lag > sim->program->max_lag && lag <= LS_LONGEST_LAG_MS &&
            (!far->lag || lag < far->lag))
            *far = (FarTimer){timer->task.serial, lag};
    }
}
