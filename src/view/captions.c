#include "view/captions.h"

#include "program/program.h"

#define SAY(...) word_format(words, __VA_ARGS__)

static bool is_loop_over(const Sim *sim) {
    return sim->loop.phase == LS_PHASE_EXIT && sim->loop.step != STEP_BEFORE_EXIT;
}

/* When the first timer is due in the heap from `place` down, leaving out the list that runs; or else `best`.
 */
static Millis first_due(const Timers *timers, uint32_t place, Millis best) {
    if (place >= timers->lists.count || timers->lists.heap[place]->expiry > best) return best;
    const TimerList *list = timers->lists.heap[place];
    if (list != timers->running_list && !list_empty(&list->timers))
        best = LESSER(best, OWNER(list->timers.next, Timer, link)->start + list->duration);
    return first_due(timers, 2 * place + 2, first_due(timers, 2 * place + 1, best));
}

/* ---- Why a callback is next ---- */

static bool label_starts_with(const Words *words, const Frame *frame, const char *start) {
    return text_starts_with(word_text(words, frame->label), start);
}

static Word why_process(Words *words, const Frame *frame, const Frame *last) {
    if (label_starts_with(words, frame, "module"))
        return SAY("Node has read the ES module, and evaluates it from inside a promise job.");
    if (!last) return SAY("The main script runs first, from top to bottom: no callback can interrupt it.");
    if (label_starts_with(words, frame, "beforeExit"))
        return SAY(
            "Nothing keeps the loop alive, so Node emits 'beforeExit', whose listeners may give it more work.");
    return SAY("Node calls this listener at once, ahead of every queue.");
}

static Word why_tick(Words *words, const Sim *sim, const Frame *last) {
    if (last && last->queue == LS_QUEUE_TICK)
        return SAY("It is next in the nextTick queue, which Node empties before it runs anything else.");
    if (last && last->queue == LS_QUEUE_PROMISE)
        return SAY(
            "The promise queue is empty, so Node goes back to the nextTick queue before the loop moves on.");
    if (sim->node->before_node_11 && last &&
        (last->queue == LS_QUEUE_TIMER || last->queue == LS_QUEUE_IMMEDIATE))
        return SAY(
            "The whole batch of callbacks is over, and only now does Node 10 empty the nextTick queue.");
    return SAY(
        "The running code has returned, and the nextTick queue goes first: ahead of promises, timers and I/O.");
}

static Word why_promise(Words *words, const Sim *sim, const Frame *frame, const Frame *last) {
    uint32_t ticks = sim->loop.ticks.count;
    if (label_starts_with(words, frame, TOP_LEVEL))
        return SAY(
            "The module's top level runs as a promise job, so its promise jobs will go ahead of its ticks.");
    if (is_loop_over(sim))
        return SAY("The loop is over, but after 'exit' Node still empties the promise queue.");
    if (ticks)
        return SAY(
            "Once begun, the promise queue runs until it is empty, so this job goes ahead of the waiting tick%s.",
            plural(ticks));
    if (last && last->queue == LS_QUEUE_PROMISE)
        return SAY("It is next in the promise queue, which Node empties before the loop moves on.");
    return SAY(
        "No tick is waiting, so Node empties the promise queue before the loop moves on, and this job is first in it.");
}

static Word why_timer(Words *words, const Sim *sim) {
    const Timer *timer = sim->loop.timers.chosen;
    long long due = timer->start + timer->duration, late = sim->clock.now - due;
    Millis other_due = first_due(&sim->loop.timers, 0, NEVER);
    if (other_due == due)
        return SAY(
            "Another timer is due at %lld ms too, but Node goes list by list, and the %u ms list was in line first.",
            due, timer->duration);
    if (other_due < due)
        return SAY(
            "Another timer was due sooner, but Node goes list by list, and this one, due at %lld ms, heads the %u ms list.",
            due, timer->duration);
    if (late > 0)
        return SAY(
            "This timer was due at %lld ms, but the timers phase has only now come to it, %lld ms late.", due,
            late);
    return SAY("The loop is in the timers phase, and this timer is due: its delay of %u ms is over.",
               timer->duration);
}

static Word why_immediate(Words *words, const Sim *sim) {
    const char *rule = "The check phase runs immediates in the order in which they were set";
    Millis due = first_due(&sim->loop.timers, 0, NEVER);
    if (due == NEVER) return SAY("%s, and this one is first.", rule);
    if (due > sim->clock.now) return SAY("%s, and no timer is due until %lld ms.", rule, (long long)due);
    return SAY("%s; a timer is due too, but must wait for a timers phase.", rule);
}

/* Ports and signals wake the loop as sockets do, and share their queue. */
static Word why_socket(Words *words, const Frame *frame) {
    if (label_starts_with(words, frame, "signal"))
        return SAY("A signal has come, and poll delivers signals after all else that was ready.");
    if (label_starts_with(words, frame, "message port"))
        return frame->phase == LS_PHASE_CLOSE
                   ? SAY("The port was closed, and the close phase tells of that.")
                   : SAY("A message to this port has woken the loop, and poll delivers it.");
    if (frame->phase == LS_PHASE_PENDING)
        return SAY(
            "The result was known earlier, but libuv put the callback off until this run of the pending phase.");
    if (frame->phase == LS_PHASE_CLOSE)
        return SAY("The socket was closed with this request still out, so the close phase ends the request.");
    return SAY(
        "The kernel reports this socket as ready, and poll serves ready sockets in the kernel's order.");
}

/* The listeners that took the error do not count. */
static bool last_callback_threw(const Film *film) {
    for (size_t i = film->frames.count; i-- > 0;) {
        const Frame *frame = &film->frames.items[i];
        if (frame->kind == LS_STEP_THROW) return true;
        if (frame->kind == LS_STEP_CALLBACK && frame->queue != LS_QUEUE_PROCESS) break;
    }
    return false;
}

/* Why a callback of the loop goes ahead of waiting ticks and promise jobs, or 0 if it does not. */
static Word why_ahead_of_jobs(Camera *camera, Sim *sim, const Frame *frame) {
    Words *words = camera->words;
    bool is_of_loop =
        frame->queue != LS_QUEUE_PROCESS && frame->queue != LS_QUEUE_TICK && frame->queue != LS_QUEUE_PROMISE;
    if (!is_of_loop || !(sim->loop.ticks.count || sim->front->count_microtasks(sim))) return 0;
    if (last_callback_threw(&camera->film))
        return SAY(
            "The last callback threw, so Node goes straight on to this one, and ticks and promise jobs wait.");
    if (!sim->node->before_node_11) return 0;
    return SAY(
        "Node 10 runs a whole batch of callbacks first, and this one is next in it; ticks and promise jobs wait.");
}

static Word why_callback(Camera *camera, Sim *sim, const Frame *frame) {
    const Film *film = &camera->film;
    const Frame *last = film->callback == NO_FRAME ? nullptr : &film->frames.items[film->callback];
    Words *words = camera->words;
    Word ahead = why_ahead_of_jobs(camera, sim, frame);
    if (ahead) return ahead;
    switch (frame->queue) {
    case LS_QUEUE_TICK: return why_tick(words, sim, last);
    case LS_QUEUE_PROMISE: return why_promise(words, sim, frame, last);
    case LS_QUEUE_TIMER: return why_timer(words, sim);
    case LS_QUEUE_IMMEDIATE: return why_immediate(words, sim);
    case LS_QUEUE_SOCKET: return why_socket(words, frame);
    case LS_QUEUE_POOL:
        return SAY(
            "The thread pool has finished this request, and poll delivers results in the order in which they finished.");
    case LS_QUEUE_CLOSE:
        return SAY(
            "The close phase, the last of a turn, tells of the sockets that were closed: the last closed first.");
    default: return why_process(words, frame, last);
    }
}

/* ---- What else happens ---- */

static Word say_timer(Words *words, const Timer *timer) {
    long long due = timer->start + timer->duration;
    if (timer->duration == 1)
        return SAY("The timer is due at %lld ms: Node waits at least 1 ms, even for a delay of 0.", due);
    return SAY(
        "The timer joins the list of %u ms timers, and can run in the first timers phase from %lld ms on.",
        timer->duration, due);
}

static Word say_scheduling(Words *words, const Sim *sim, const Event *event) {
    if (is_loop_over(sim) && event->task->queue != LS_QUEUE_PROMISE)
        return SAY("The loop is over, so this callback will never run.");
    if (event->kind == EVENT_ARMED) return say_timer(words, OWNER(event->task, Timer, task));
    if (event->job && pool_starts_at_once(&sim->kernel.pool, event->job))
        return SAY("A thread of the pool starts on the request, while the program goes on.");
    if (event->job) return SAY("The pool has no thread free for this request, so it waits for one.");
    if (event->task->queue == LS_QUEUE_TICK)
        return SAY("The callback joins the nextTick queue, and waits for the running code to return.");
    if (event->task->queue == LS_QUEUE_PROMISE)
        return SAY(
            "This job has nothing more to wait for, so it joins the promise queue; it cannot interrupt the running code.");
    return SAY("The callback joins the immediates, and waits for the loop to begin a check phase.");
}

static Word say_stall(Words *words, const Frame *frame) {
    const char *where = frame->running.number             ? "at this line"
                        : frame->phase == LS_PHASE_TIMERS ? "just as Node looks at its timers"
                        : frame->phase == LS_PHASE_POLL   ? "in poll"
                                                          : "inside Node";
    return SAY(
        "The clock moves on %s: a slow machine, a garbage collection or the turn of a millisecond is enough.",
        where);
}

static Word say_sleep(Words *words, const Sim *sim, const Event *event) {
    if (first_due(&sim->loop.timers, 0, NEVER) <= sim->clock.now)
        return SAY(
            "A timer is due already, but Node asks libuv to wake it at least 1 ms ahead, so the loop sleeps in poll.");
    const char *until = !event->task                           ? "its next timer or event is due"
                        : event->task->queue == LS_QUEUE_TIMER ? "this timer is due"
                                                               : "this request is done";
    return SAY("Nothing is ready to run, so the loop sleeps in poll until %s.", until);
}

static Word say_end(Words *words, const Sim *sim) {
    const Ending *ending = &sim->ending;
    if (ending->status != LS_EXITED) return SAY("loopsim stops here with no verdict: %s", ending->error);
    if (ending->exit_code) return SAY("The process fails: %s", ending->error);
    if (sim->loop.phase != LS_PHASE_EXIT)
        return SAY("The program ends the process, and whatever still waits never runs.");
    if (sim->loop.timers.active || sim->loop.immediates.count || sim->loop.ticks.count)
        return SAY(
            "What still waits is unref'd or came too late to keep the loop alive, so the process exits with code 0.");
    return SAY("Nothing is left that keeps the loop alive, so the process exits with code 0.");
}

static Word say_output(Words *words, const Sim *sim, const Frame *frame) {
    const char *stream = frame->kind == LS_STEP_OUTPUT ? "" : " to stderr";
    if (frame->callback == NO_FRAME && frame->phase == LS_PHASE_EXIT)
        return SAY("The loop is over, and this is printed%s as the process exits.", stream);
    /* A scenario has no statement that writes to stderr. */
    bool is_failing = sim->ending.error || (*stream && sim->front == &SCENARIO_FRONT_END);
    if (frame->callback == NO_FRAME && is_failing)
        return frame->running.number
                   ? SAY("The process is failing, and a listener prints this%s on the way out.", stream)
                   : SAY("No listener has handled the error, so Node prints it%s.", stream);
    if (frame->callback == NO_FRAME)
        return SAY("Node calls the listeners of an error at once, and this is printed%s meanwhile.", stream);
    return SAY("The running code prints%s at once: printing waits in no queue.", stream);
}

Word caption_of(Camera *camera, Sim *sim, const Event *event, const Frame *frame) {
    Words *words = camera->words;
    switch (frame->kind) {
    case LS_STEP_CALLBACK: return why_callback(camera, sim, frame);
    case FRAME_SCHEDULE: return say_scheduling(words, sim, event);
    case FRAME_CANCEL: return SAY("The callback is cleared, and will not run from now on.");
    case LS_STEP_OUTPUT:
    case LS_STEP_ERROR_OUTPUT: return say_output(words, sim, frame);
    case LS_STEP_TRIP:
        return SAY(
            "This request takes several trips to the pool: trip %u is back, and Node sends the next without calling your code.",
            event->job->trip);
    case LS_STEP_EFFECT:
        return SAY("A thread does this request's work now, although its callback comes only later.");
    case LS_STEP_THROW:
        return SAY("Nothing catches this error, so it ends the process unless a listener takes it.");
    case LS_STEP_BUSY:
        return SAY(
            "The running code keeps the only JavaScript thread busy, so everything else waits, due or not.");
    case LS_STEP_SLEEP: return say_sleep(words, sim, event);
    case LS_STEP_SPIN:
        return SAY("The loop has turned %d times without sleeping, which takes about a millisecond.",
                   SPINS_PER_MS);
    case LS_STEP_STALL: return say_stall(words, frame);
    case LS_STEP_LATE:
        return SAY("This request is slow in this order, so time passes while the pool works on it.");
    case LS_STEP_EARLY:
        return SAY("The program's clocks round differently from the loop's, so a timer can seem 1 ms early.");
    default: return say_end(words, sim);
    }
}

/* ---- Headings ---- */

static Word quote(Words *words, const char *verb, Word text) {
    enum { MOST_BYTES = 100, CONTINUATION_MASK = 0xc0, CONTINUATION = 0x80 };
    LsText rest = word_text(words, text), line = rest;
    text_next_line(&rest, &line);
    size_t size = LESSER(line.size, MOST_BYTES);
    while (size && size < line.size && (line.bytes[size] & CONTINUATION_MASK) == CONTINUATION) size--;
    return SAY("%s: “%.*s%s”", verb, (int)size, line.bytes, size < line.size || rest.size ? "…" : "");
}

Word heading_of(Words *words, const Frame *frame) {
    const char *label = word_text(words, frame->label).bytes;
    long long duration = frame->duration;
    switch (frame->kind) {
    case LS_STEP_CALLBACK:
        return SAY(frame->queue == LS_QUEUE_POOL ? "Run: callback of %s" : "Run: %s", label);
    case FRAME_SCHEDULE: return SAY(frame->queue == LS_QUEUE_POOL ? "Start: %s" : "Schedule: %s", label);
    case FRAME_CANCEL: return SAY("Clear: %s", label);
    case LS_STEP_OUTPUT:
    case LS_STEP_ERROR_OUTPUT: return quote(words, "Print", frame->text);
    case LS_STEP_THROW: return quote(words, "Throw", frame->text);
    case LS_STEP_TRIP: return SAY("Back to the pool: %s", label);
    case LS_STEP_EFFECT: return SAY("Takes effect: %s", label);
    case LS_STEP_BUSY: return SAY("Busy for %lld ms", duration);
    case LS_STEP_SLEEP: return SAY("Sleep for %lld ms", duration);
    case LS_STEP_SPIN: return SAY("Spin for %lld ms", duration);
    case LS_STEP_STALL:
    case LS_STEP_EARLY: return SAY("%lld ms of lag", duration);
    case LS_STEP_LATE: return SAY("%lld ms of lag: %s", duration, label);
    default: return SAY("The end");
    }
}
