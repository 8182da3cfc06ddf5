#include "check/stored.h"

#include <unistd.h>

#include "base/hash.h"
#include "base/key_map.h"
#include "report/words.h"

static Section *section_of(const Stored *stored, int node) {
    VEC_EACH (section, &stored->sections)
        if (section->node == node) return section;
    return nullptr;
}

static Section *add_section(Stored *stored, int node) {
    VEC_PUSH(&stored->sections, (Section){.node = node});
    directives_init(&VEC_LAST(&stored->sections).orders);
    return &VEC_LAST(&stored->sections);
}

/* line = "format" count | "node" count | ( "max-lag" | "jitter" ) time | "expect" "order" { string } */
static void read_line(void *context, Reader *reader) {
    Stored *stored = context;
    Token word = reader->token;
    if (reader_accept(reader, "format")) {
        if (reader_count(reader, 1, INT32_MAX, "format 1") > LS_REPORT_FORMAT)
            reader_fail(reader, reader->previous, nullptr, "this format needs a newer loopsim");
    } else if (reader_accept(reader, "node")) {
        int node = (int)reader_count(reader, 0, 999, "node 24");
        if (section_of(stored, node))
            reader_fail(reader, word, "keep one of the two", "Node %d has orders already", node);
        add_section(stored, node);
    } else if ((token_is(word, "max-lag") || token_is(word, "jitter")) && stored->sections.count) {
        directives_accept(&VEC_LAST(&stored->sections).orders, reader);
    } else if (token_is(word, "expect") && stored->sections.count) {
        Directives *orders = &VEC_LAST(&stored->sections).orders;
        directives_accept(orders, reader);
        if (VEC_LAST(&orders->expectations).kind != EXPECT_ORDER)
            reader_fail(reader, word, "other expectations go into the program",
                        "this file holds orders only");
    } else if (text_equal(word.text, text_of("<"))) {
        reader_fail(reader, word, "delete this file, and run check --update",
                    "this is the mark of a merge conflict");
    } else {
        reader_expected(reader, stored->sections.count ? "`expect order` or `node`" : "`node`", "node 24");
    }
}

bool stored_parse(Stored *stored, LsText text, char **error) {
    Source source = {};
    bool is_read = source_init(&source, stored->path, text, error) &&
                   read_statements(&source, 0, source.size, read_line, stored, error);
    source_free(&source);
    return is_read;
}

bool stored_read(Stored *stored, const char *program_path, char **error) {
    *stored = (Stored){.path = new_text("%s" ORDERS_ENDING, program_path)};
    if (!(stored->exists = !access(stored->path, F_OK))) return true;
    if (access(program_path, F_OK)) {
        *error =
            new_text("%s: its program is gone\n  hint: rename this file as the program was, or delete it\n",
                     stored->path);
        return false;
    }
    LsText text;
    if (!ls_read_file(stored->path, &text, error)) return false;
    bool is_read = stored_parse(stored, text, error);
    free((char *)text.bytes);
    return is_read;
}

void stored_free(Stored *stored) {
    VEC_EACH (section, &stored->sections) {
        directives_free(&section->orders);
        free(section->replacement);
    }
    free(stored->sections.items);
    free(stored->path);
}

const Directives *stored_orders(const Stored *stored, int node) {
    const Section *section = section_of(stored, node);
    return section ? &section->orders : nullptr;
}

/* ---- Writing ---- */

static void print_quoted(FILE *to, LsText line) {
    fputs(" \"", to);
    for (size_t start = 0, at = 0; at <= line.size; at++) {
        if (at < line.size && line.bytes[at] != '"' && line.bytes[at] != '\\') continue;
        print_visibly(to, (LsText){line.bytes + start, at - start});
        if (at < line.size) fprintf(to, "\\%c", line.bytes[at]);
        start = at + 1;
    }
    fputc('"', to);
}

static void print_bounds(FILE *to, int64_t max_lag, int64_t jitter) {
    if (max_lag != LS_UNSET) fprintf(to, "max-lag %lldms\n", (long long)max_lag);
    if (jitter != LS_UNSET) fprintf(to, "jitter %lldms\n", (long long)jitter);
}

void stored_replace(Stored *stored, const LsReport *report) {
    Section *section = section_of(stored, report->node);
    if (!section) section = add_section(stored, report->node);
    Builder builder;
    FILE *to = builder_open(&builder);
    print_bounds(to, report->program->options.max_lag_ms, report->program->options.jitter_ms);
    /* Outcomes that differ only in their exit codes are one order. */
    KeyMap written = {};
    for (size_t i = 0; i < report->outcome_count; i++) {
        LsText out = report->outcomes[i].out;
        if ((*key_map_at(&written, hash_bytes(0, out.bytes, out.size)))++) continue;
        fputs("expect order", to);
        for (LsText line; text_next_line(&out, &line);) print_quoted(to, line);
        fputc('\n', to);
    }
    free(written.slots);
    free(section->replacement);
    section->replacement = builder_close(&builder);
}

static int by_version(const void *a, const void *b) {
    return ((const Section *)a)->node - ((const Section *)b)->node;
}

bool stored_write(Stored *stored, char **error) {
    bool has_changed = false;
    VEC_EACH (section, &stored->sections) has_changed |= section->replacement != nullptr;
    if (!has_changed) return true;
    qsort(stored->sections.items, stored->sections.count, sizeof(Section), by_version);
    Builder builder;
    FILE *to = builder_open(&builder);
    fprintf(to, "# Every order of the program beside this file, from `loopsim check --update`.\nformat %d\n",
            LS_REPORT_FORMAT);
    VEC_EACH (section, &stored->sections) {
        fprintf(to, "\nnode %d\n%s", section->node, section->replacement ? section->replacement : "");
        if (section->replacement) continue;
        print_bounds(to, section->orders.max_lag, section->orders.jitter);
        VEC_EACH (order, &section->orders.expectations) fprintf(to, "%s\n", order->written);
    }
    builder_close(&builder);
    bool fits = builder.size <= SOURCE_LIMIT;
    if (!fits)
        *error =
            new_text("%s: its orders would pass the limit of %d MiB\n  hint: use `expect always` instead\n",
                     stored->path, SOURCE_LIMIT >> 20);
    bool is_saved = fits && ls_save_file(stored->path, (LsText){builder.bytes, builder.size}, error);
    free(builder.bytes);
    return is_saved;
}
