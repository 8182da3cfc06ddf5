/* The scenario language, as the loop sees it. */
#include "scenario/channel.h"

static bool load(LsProgram *program, char **error) {
    Scenario *scenario = program->code = new_zeroed(sizeof *scenario);
    if (!scenario_parse(scenario, program, error)) return false;
    scenario_summarize(scenario);
    return true;
}

static void unload(LsProgram *program) {
    scenario_free(program->code);
}

static void start(Sim *sim) {
    const Scenario *scenario = scenario_of(sim);
    Interpreter *interpreter = sim->front_state =
        sim_new(sim, sizeof *interpreter + scenario->slots.count * sizeof(Slot));
    list_init(&interpreter->process.rejections);
    list_init(&interpreter->channels);
    list_init(&interpreter->coroutines);
    if (scenario->is_module) {
        module_start(sim);
    } else {
        Task main = callback_task(sim, LS_QUEUE_PROCESS, &scenario->main.plain);
        loop_enter_main(sim, &main);
    }
}

static uint32_t count_jobs(Sim *sim) {
    return interpreter_of(sim)->jobs.count;
}

static Place where(Sim *sim) {
    const Interpreter *interpreter = interpreter_of(sim);
    if (interpreter->traced_line) return (Place){.site = site_of_line(sim, interpreter->traced_line)};
    if (!interpreter->depth) return (Place){};
    const Frame *frame = top_frame(sim);
    return (Place){.site = site_of_line(sim, (frame->at ? frame->at : frame->owner)->line)};
}

/* Only the slots that some code still to come can read. So this is last, when all such code is known. */
static void digest_slots(Sim *sim, Digest *digest) {
    const Scenario *scenario = scenario_of(sim);
    SlotSet live = digest->mentioned;
    for (size_t i = 0; live && i < scenario->slots.count; i++) {
        if (!(live & slot_bit((int32_t)i))) continue;
        const Slot *slot = &interpreter_of(sim)->slots[i];
        const Name *name = scenario->slots.items[i];
        if (name && name->thing & THING_CHANNEL)
            digest_add(digest, channel_identity(slot->channel));
        else if (name)
            handle_digest(sim, name, slot->handle, digest);
        else
            digest_add(digest, (uint64_t)slot->count);
    }
}

static void digest_state(Sim *sim, Digest *digest) {
    const Interpreter *interpreter = interpreter_of(sim);
    frames_digest(interpreter->frames, interpreter->depth, digest);
    jobs_digest(sim, digest);
    process_digest(sim, digest);
    channels_digest(sim, digest);
    digest_slots(sim, digest);
}

const FrontEnd SCENARIO_FRONT_END = {
    .load = load,
    .unload = unload,
    .start = start,
    .run_microtasks = jobs_run_all,
    .count_microtasks = count_jobs,
    .report_rejections = process_report_rejections,
    .uncaught = process_uncaught,
    .before_exit = process_before_exit,
    .exit = process_end,
    .where = where,
    .each_unresumed = async_each_unresumed,
    .digest = digest_state,
};
