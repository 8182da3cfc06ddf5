#include "report/orders.h"

#include <ctype.h>

#include "base/hash.h"
#include "base/key_map.h"

enum { LONGEST_INLINE = 160, CONTEXT_LINES = 1, MOST_LINES = 40 };

/* ---- Folding ---- */

/* Takes the text before the next number, and that number, off `rest`. False when there is none left. */
static bool next_number(LsText *rest, LsText *before, LsText *number) {
    size_t start = 0, end;
    while (start < rest->size && !isdigit((unsigned char)rest->bytes[start])) start++;
    for (end = start; end < rest->size && isdigit((unsigned char)rest->bytes[end]);) end++;
    if (end + 1 < rest->size && rest->bytes[end] == '.' && isdigit((unsigned char)rest->bytes[end + 1]))
        for (end++; end < rest->size && isdigit((unsigned char)rest->bytes[end]);) end++;
    *before = (LsText){rest->bytes, start};
    *number = (LsText){rest->bytes + start, end - start};
    *rest = (LsText){rest->bytes + end, rest->size - end};
    return number->size;
}

static uint64_t shape_of(const LsOutcome *outcome) {
    uint64_t hash = hash_word(outcome->order, (uint64_t)outcome->status << 8 | (uint64_t)outcome->exit_code);
    LsText rest = outcome->out, before, number;
    while (next_number(&rest, &before, &number)) hash = hash_bytes(hash, before.bytes, before.size);
    return hash_bytes(hash, before.bytes, before.size);
}

/* Whole parts by their length, and then digit by digit. */
static bool is_below(LsText a, LsText b) {
    size_t whole_a = LESSER(strspn(a.bytes, "0123456789"), a.size),
           whole_b = LESSER(strspn(b.bytes, "0123456789"), b.size);
    int sign = memcmp(a.bytes, b.bytes, LESSER(a.size, b.size));
    return whole_a != whole_b ? whole_a < whole_b : sign ? sign < 0 : a.size < b.size;
}

static void widen(Order *order, const LsOutcome *outcome) {
    LsText rest = outcome->out, before, number;
    for (size_t i = 0; next_number(&rest, &before, &number); i++) {
        if (i == order->numbers.count) VEC_PUSH(&order->numbers, (Range){number, number});
        Range *range = &order->numbers.items[i];
        if (is_below(number, range->least)) range->least = number;
        if (is_below(range->most, number)) range->most = number;
    }
}

static void write_text(Order *order) {
    Builder builder;
    FILE *to = builder_open(&builder);
    LsText rest = order->first->out, before, number;
    for (const Range *range = order->numbers.items; next_number(&rest, &before, &number); range++) {
        fwrite(before.bytes, 1, before.size, to);
        fwrite(range->least.bytes, 1, range->least.size, to);
        if (!text_equal(range->least, range->most))
            fprintf(to, "..%.*s", (int)range->most.size, range->most.bytes);
    }
    fwrite(before.bytes, 1, before.size, to);
    order->text.bytes = builder_close(&builder);
    order->text.size = builder.size;
}

void orders_fold(Orders *orders, const LsReport *report) {
    KeyMap places = {};
    for (LsOutcome *outcome = report->outcomes; outcome < report->outcomes + report->outcome_count;
         outcome++) {
        size_t place = key_map_place(&places, shape_of(outcome));
        if (place >= orders->count) VEC_PUSH(orders, (Order){.first = outcome, .text = outcome->out});
        Order *order = &orders->items[place];
        order->seed_count += outcome->count;
        if (++order->outcome_count == 2) widen(order, order->first);
        if (order->outcome_count > 1) widen(order, outcome);
    }
    VEC_EACH (order, orders)
        if (order->outcome_count > 1) write_text(order);
    free(places.slots);
}

void orders_free(Orders *orders) {
    VEC_EACH (order, orders) {
        if (order->outcome_count > 1) free((char *)order->text.bytes);
        free(order->numbers.items);
    }
    free(orders->items);
}

/* ---- Printing ---- */

typedef VEC(LsText) Lines;

static Lines lines_of(LsText text) {
    Lines lines = {};
    for (LsText line; text_next_line(&text, &line);) VEC_PUSH(&lines, line);
    return lines;
}

static bool fits_inline(const Lines *lines) {
    size_t size = 0;
    VEC_EACH (line, lines) {
        if (lines->count > 1 && (!line->size || memmem(line->bytes, line->size, ", ", 2))) return false;
        size += line->size + 2;
    }
    return size <= LONGEST_INLINE;
}

static void print_block(FILE *to, const Lines *lines, const char *indent, const Lines *known) {
    size_t first = 0, shared_end = 0, most = LESSER(lines->count, known->count);
    while (first < most && text_equal(lines->items[first], known->items[first])) first++;
    while (first + shared_end < most && text_equal(lines->items[lines->count - 1 - shared_end],
                                                   known->items[known->count - 1 - shared_end]))
        shared_end++;
    first = first > CONTEXT_LINES + 1 ? first - CONTEXT_LINES : 0;
    shared_end = shared_end > CONTEXT_LINES + 1 ? shared_end - CONTEXT_LINES : 0;
    size_t end = lines->count - shared_end, cut = end - first > MOST_LINES ? end - first - MOST_LINES : 0;
    fprintf(to, "%zu line%s:\n", lines->count, plural(lines->count));
    if (first) fprintf(to, "%s… %zu lines as in the first order\n", indent, first);
    for (size_t i = first; i < end; i++) {
        if (cut && i == first + MOST_LINES / 2) fprintf(to, "%s… %zu more lines\n", indent, cut), i += cut;
        fprintf(to, "%s│%s", indent, lines->items[i].size ? " " : "");
        print_visibly(to, lines->items[i]);
        fputc('\n', to);
    }
    if (shared_end) fprintf(to, "%s… %zu lines as in the first order\n", indent, shared_end);
}

void print_output_lines(FILE *to, LsText out, const char *indent, const LsText *known) {
    Lines lines = lines_of(out);
    if (fits_inline(&lines)) {
        if (!out.size) fputs("(no output)", to);
        VEC_EACH (line, &lines) {
            if (line > lines.items) fputs(", ", to);
            print_visibly(to, *line);
        }
        fputc('\n', to);
    } else {
        Lines known_lines = lines_of(known ? *known : (LsText){});
        print_block(to, &lines, indent, &known_lines);
        free(known_lines.items);
    }
    free(lines.items);
}
