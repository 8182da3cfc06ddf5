/* Predict mode. A question stands for some lines of output, and asks which can come next. */
#include "report/json.h"
#include "report/verdict.h"
#include "view/document.h"

enum { MOST_QUESTIONS = 1000, MOST_LINES = 50, MOST_RIGHT = 8, ENOUGH_CHOICES = 5 };
enum { NO_QUESTION = -1, NOTHING_LEFT = -2 };

/* The outcomes that begin with the same `offset` bytes, by rising lag. */
typedef struct Branch {
    VEC(size_t) outcomes;
    size_t offset, depth;
} Branch;

/* A line, or with no bytes the end of the output. */
typedef struct Guess {
    LsText line;
    size_t offset;  /* where `outcome` prints it */
    size_t outcome; /* the first that does so: next if it `is_right`, else later */
    bool is_right;
} Guess;

typedef struct Quiz {
    Document *document;
    json_object *questions;
    bool is_certain; /* no order is missing, within the lag that was searched */
} Quiz;

static Guess guess_at(const Quiz *quiz, size_t outcome, size_t offset) {
    LsText out = quiz->document->report->outcomes[outcome].out;
    Guess guess = {.offset = LESSER(offset, out.size), .outcome = outcome};
    LsText rest = {out.bytes + guess.offset, out.size - guess.offset};
    text_next_line(&rest, &guess.line);
    return guess;
}

static bool is_same(Guess a, Guess b) {
    return a.line.bytes && b.line.bytes ? text_equal(a.line, b.line) : a.line.bytes == b.line.bytes;
}

/* What a run without a verdict would have printed next is not known. */
static bool is_known(const Quiz *quiz, Guess guess) {
    return guess.line.bytes || quiz->document->report->outcomes[guess.outcome].status == LS_EXITED;
}

static int compare_guesses(const void *left, const void *right) {
    LsText a = ((const Guess *)left)->line, b = ((const Guess *)right)->line;
    if (!a.bytes || !b.bytes) return !a.bytes - !b.bytes;
    int order = memcmp(a.bytes, b.bytes, LESSER(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* ---- Why ---- */

static const Take *take_of(const Quiz *quiz, Guess guess) {
    VEC_EACH (take, &quiz->document->takes)
        if (take->outcome == &quiz->document->report->outcomes[guess.outcome]) return take;
    return nullptr;
}

/* The frame that prints it, or the end. nullptr if that is not on the page. */
static const Frame *frame_of(const Quiz *quiz, Guess guess) {
    const Take *take = take_of(quiz, guess);
    if (!take) return nullptr;
    size_t printed = 0;
    VEC_EACH (frame, &take->film.frames) {
        printed += frame->printed;
        if (guess.line.bytes ? printed > guess.offset : frame->kind == LS_STEP_END) return frame;
    }
    return nullptr;
}

static void name_callback(FILE *to, const Quiz *quiz, const Frame *frame) {
    const char *label = word_text(&quiz->document->words, frame->label).bytes;
    if (frame->callback == NO_FRAME)
        fputs("a listener on process", to);
    else
        fprintf(to, frame->callback ? "“%s”" : "the %s", label);
    if (frame->origin.number) fprintf(to, " of line %d", frame->origin.number);
}

static void say_why_next(FILE *to, const Quiz *quiz, Guess guess) {
    const Frame *frame = frame_of(quiz, guess);
    if (!frame) return;
    const Frame *frames = take_of(quiz, guess)->film.frames.items;
    if (guess.line.bytes) {
        fputs("It comes from ", to);
        name_callback(to, quiz, frame);
        fputs(". ", to);
    }
    const Frame *earlier =
        guess.offset ? frame_of(quiz, (Guess){{"", 0}, guess.offset - 1, guess.outcome, true}) : nullptr;
    if (guess.line.bytes && earlier && earlier->callback == frame->callback && frame->callback != NO_FRAME)
        fputs("That is still running, and nothing can interrupt it.", to);
    else
        fputs(word_text(&quiz->document->words,
                        (frame->callback == NO_FRAME ? frame : &frames[frame->callback])->caption)
                  .bytes,
              to);
}

static void say_why_not(FILE *to, const Quiz *quiz, Guess wrong, Guess right) {
    static const char *const WAITS[LS_QUEUE_COUNT] = {
        [LS_QUEUE_PROCESS] = "has not begun yet",
        [LS_QUEUE_TICK] = "is still waiting in the nextTick queue",
        [LS_QUEUE_PROMISE] = "is still waiting in the promise queue",
        [LS_QUEUE_TIMER] = "is still waiting for its turn in a timers phase",
        [LS_QUEUE_POOL] = "is still waiting for poll to deliver its result",
        [LS_QUEUE_SOCKET] = "is still waiting for the loop to deliver its event",
        [LS_QUEUE_IMMEDIATE] = "is still waiting for its turn in a check phase",
        [LS_QUEUE_CLOSE] = "is still waiting for its turn in a close phase"};
    const Frame *later = frame_of(quiz, wrong), *next = frame_of(quiz, right);
    if (!wrong.line.bytes) {
        fputs("The program has more to print first.", to);
    } else if (later && next) {
        int32_t now = (int32_t)(next - take_of(quiz, right)->film.frames.items);
        fputs("It comes from ", to);
        name_callback(to, quiz, later);
        fprintf(to, ", which %s.",
                later->callback == next->callback && later->callback != NO_FRAME
                    ? "prints something else first"
                : later->callback == NO_FRAME ? "is still to come"
                : later->cause > now          ? "has not been scheduled yet"
                                              : WAITS[later->queue]);
    }
}

static void put_answer(json_object *choice, const Quiz *quiz, Guess guess, size_t right_count) {
    const LsReport *report = quiz->document->report;
    long long lag = report->outcomes[guess.outcome].lag_ms;
    const char *verdict = !guess.is_right ? "never" : right_count == 1 ? "always" : "sometimes";
    bool is_one_of_several = guess.is_right && right_count > 1;
    Builder text;
    FILE *to = builder_open(&text);
    if (is_one_of_several && lag) {
        fprintf(to, "only with %lld ms of lag", lag);
    } else if (is_one_of_several) {
        fputs("sometimes, even with no lag", to);
    } else if (!quiz->is_certain) {
        fprintf(to, "%s, in the orders found so far", verdict);
    } else if (report->any_lag) {
        fputs(verdict, to);
    } else {
        fprintf(to, "%s, ", verdict);
        print_margin(to, report);
    }
    char *answer = builder_close(&text);
    put_string(choice, "verdict", verdict);
    put_string(choice, "answer", answer);
    free(answer);
}

/* `first` is the right guess that needs the least lag. */
static void put_why(json_object *choice, const Quiz *quiz, Guess guess, Guess first) {
    Builder why;
    FILE *to = builder_open(&why);
    const Take *take = take_of(quiz, guess);
    if (!guess.is_right)
        say_why_not(to, quiz, guess, first);
    else
        say_why_next(to, quiz, guess);
    if (guess.is_right && take && guess.outcome != first.outcome) fprintf(to, "\n%s", take->outcome->reason);
    char *text = builder_close(&why);
    put_string(choice, "why", text);
    free(text);

    const Frame *frame = take ? frame_of(quiz, guess.is_right ? guess : first) : nullptr;
    put_number(choice, "order", frame ? take - quiz->document->takes.items : -1);
    put_number(choice, "step", frame ? frame - take->film.frames.items : -1);
}

/* ---- Questions ---- */

typedef VEC(Guess) Guesses;

static void add_guess(Guesses *guesses, Guess guess) {
    VEC_EACH (known, guesses)
        if (is_same(*known, guess)) return;
    VEC_PUSH(guesses, guess);
}

static bool can_come_next(const Quiz *quiz, const Branch *branch, Guess guess) {
    VEC_EACH (outcome, &branch->outcomes)
        if (is_same(guess_at(quiz, *outcome, branch->offset), guess)) return true;
    return false;
}

/* The wrong ones are the lines that the likeliest order prints later, and its end. */
static void add_wrong_guesses(const Quiz *quiz, const Branch *branch, Guesses *guesses) {
    Guess later = guesses->items[0];
    for (int tries = 0; later.line.bytes && guesses->count < ENOUGH_CHOICES && tries < MOST_LINES; tries++) {
        later = guess_at(quiz, later.outcome, later.offset + later.line.size + 1);
        if (is_known(quiz, later) && !can_come_next(quiz, branch, later)) add_guess(guesses, later);
    }
}

static int64_t add_question(Quiz *quiz, const Branch *branch);

static int64_t question_after(Quiz *quiz, const Branch *branch, Guess guess) {
    if (!guess.line.bytes) return NOTHING_LEFT;
    Branch next = {.offset = branch->offset + guess.line.size + 1, .depth = branch->depth + 1};
    VEC_EACH (outcome, &branch->outcomes)
        if (is_same(guess_at(quiz, *outcome, branch->offset), guess)) VEC_PUSH(&next.outcomes, *outcome);
    int64_t number = add_question(quiz, &next);
    free(next.outcomes.items);
    return number;
}

static void add_choices(Quiz *quiz, const Branch *branch, Guesses *guesses, json_object *choices) {
    size_t right_count = guesses->count;
    Guess first = guesses->items[0];
    /* The likeliest way on gets its questions first, in case there is no room for all. */
    int64_t after_first = question_after(quiz, branch, first);
    add_wrong_guesses(quiz, branch, guesses);
    qsort(guesses->items, guesses->count, sizeof *guesses->items, compare_guesses);
    VEC_EACH (guess, guesses) {
        json_object *choice = add_item(choices, json_object_new_object());
        if (guess->line.bytes) put_text(choice, "line", guess->line);
        put_answer(choice, quiz, *guess, right_count);
        put_why(choice, quiz, *guess, first);
        int64_t next = !guess->is_right         ? NO_QUESTION
                       : is_same(*guess, first) ? after_first
                                                : question_after(quiz, branch, *guess);
        put_number(choice, "next", next);
    }
}

static int64_t add_question(Quiz *quiz, const Branch *branch) {
    Guesses guesses = {};
    VEC_EACH (outcome, &branch->outcomes) {
        Guess guess = guess_at(quiz, *outcome, branch->offset);
        guess.is_right = true;
        if (is_known(quiz, guess) && guesses.count < MOST_RIGHT) add_guess(&guesses, guess);
    }
    int64_t number = (int64_t)json_object_array_length(quiz->questions);
    if (guesses.count == 1 && !guesses.items[0].line.bytes)
        number = NOTHING_LEFT;
    else if (!guesses.count || number == MOST_QUESTIONS || branch->depth == MOST_LINES)
        number = NO_QUESTION;
    else
        add_choices(quiz, branch, &guesses, add_item(quiz->questions, json_object_new_array()));
    free(guesses.items);
    return number;
}

json_object *questions_of(Document *document) {
    const LsReport *report = document->report;
    Quiz quiz = {document, json_object_new_array(), report->complete && !report->uses_random_values};
    Branch all = {};
    for (size_t i = 0; i < report->outcome_count; i++) {
        VEC_PUSH(&all.outcomes, i);
        quiz.is_certain &= report->outcomes[i].status == LS_EXITED;
    }
    add_question(&quiz, &all);
    free(all.outcomes.items);
    return quiz.questions;
}
