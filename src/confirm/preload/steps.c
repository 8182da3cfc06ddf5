/* Follows a plan. Where Node does something that the plan does not expect, it carries on as best it can: only
 * the program's output decides whether the order was confirmed. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "confirm/preload/preload.h"

enum { MOST_SKIPPED_STEPS = 32, NOTE_SIZE = 200 };

static Step *next, *end;
static Counter counter;
static char strayed[NOTE_SIZE];

/* ---- Reading ---- */

static int find_word(const char *const *words, int count, const char *word) {
    while (count-- && strcmp(words[count], word) != 0) {
    }
    return count;
}

static bool read_step(FILE *file, Step *step) {
    char call_word[16], action_word[16], until_word[16];
    /* NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): loopsim wrote the numbers */
    if (fscanf(file, "%ld %ld %15s %ld %15s %ld %15s", &step->spot.polls, &step->spot.submits, call_word,
               &step->spot.nth, action_word, &step->number, until_word) != 7)
        return false;
    int call = find_word(CALL_WORDS, CALL_COUNT, call_word),
        until = find_word(CALL_WORDS, CALL_COUNT, until_word),
        action = find_word(ACTION_WORDS, ACTION_COUNT, action_word);
    step->spot.call = (SystemCall)call;
    step->action = (Action)action;
    step->until = (SystemCall)until;
    return call >= 0 && until >= 0 && action >= 0 && step->number >= 0;
}

bool steps_load(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) return false;
    size_t size;
    char *steps;
    FILE *memory = open_memstream(&steps, &size);
    Step step = {};
    while (memory && read_step(file, &step)) fwrite(&step, sizeof step, 1, memory);
    bool is_whole = memory && !fclose(memory) && feof(file) && step.action == ACTION_END;
    fclose(file);
    if (!is_whole) return false;
    next = (Step *)(void *)steps;
    end = next + size / sizeof step;
    gate_close();
    return true;
}

/* ---- Following ---- */

bool is_steered(void) {
    return next != end;
}

const char *steps_strayed(void) {
    return strayed;
}

static void stray(const char *how, const char *detail) {
    if (!*strayed) snprintf(strayed, sizeof strayed, "after poll %ld, %s%s", counter.spot.polls, how, detail);
}

void steps_abandon(const char *why) {
    stray(why, "");
    next = end;
    gate_open();
}

static void take_next_step(void) {
    const Step *step = next++;
    switch (step->action) {
    case ACTION_PASS: clock_pass(step->number); break;
    case ACTION_MISS: clock_miss(step->number); break;
    case ACTION_NAP: usleep((useconds_t)step->number * 1000); break;
    case ACTION_HUSH: run.is_hushed = true; break;
    case ACTION_END: gate_open(); break;
    default:
        if (!gate_release(step)) steps_abandon("Node had no pool job where the model has one");
    }
}

static void take_missed_step(void) {
    if (next->action != ACTION_END)
        stray("Node made fewer calls than the model of the kind: ", CALL_WORDS[next->spot.call]);
    take_next_step();
}

static bool is_past(const Spot *spot) {
    const Spot *here = &counter.spot;
    return spot->polls != here->polls ? spot->polls < here->polls : spot->submits < here->submits;
}

static bool is_here(const Spot *spot) {
    const Spot *here = &counter.spot;
    return spot->polls == here->polls && spot->submits == here->submits && spot->call == here->call &&
           spot->nth == here->nth;
}

/* The loader reads files and V8 reads clocks. These calls have no such look-alikes. */
static bool is_unmistakable(SystemCall call) {
    return call == CALL_CLOCK || call == CALL_SLEEP || call == CALL_WAKE;
}

static void catch_up(void) {
    while (is_steered() && is_past(&next->spot)) take_missed_step();
    if (!is_unmistakable(counter.spot.call)) return;
    for (const Step *step = next; step != end && step - next < MOST_SKIPPED_STEPS; step++) {
        if (!is_here(&step->spot)) continue;
        while (next < step) take_missed_step();
        return;
    }
}

/* V8 can cost the loop a turn in which the script sees nothing, where the model goes straight to sleep. */
static bool is_owed_a_sleep(void) {
    return next->spot.call == CALL_SLEEP && next->spot.polls == counter.spot.polls;
}

bool steps_reach(SystemCall call) {
    if (!is_steered()) return false;
    if (call == CALL_POLL && is_owed_a_sleep()) counter.spot.polls--;
    count_call(&counter, call);
    catch_up();
    bool was_planned = false;
    for (; is_steered() && is_here(&next->spot); was_planned = true) take_next_step();
    return was_planned;
}

long steps_polls(void) {
    return counter.spot.polls;
}

bool steps_skip(void) {
    stray("Node's loop slept where the model's goes on", "");
    counter = (Counter){.spot = next->spot};
    bool wakes = next->spot.call == CALL_SLEEP;
    /* The next read of the clock is that on waking. The model has one before it only if it sleeps too. */
    counter.made[CALL_CLOCK] = wakes;
    for (; is_steered() && is_here(&next->spot); take_next_step()) wakes |= next->action == ACTION_FINISH;
    return wakes;
}
