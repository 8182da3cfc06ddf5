#include "report/results.h"

typedef struct Result {
    LsVerdict verdict;
    char *name; /* safe to print */
    const char *file, *summary, *details;
    json_object *failures;
} Result;

static Result result_at(const json_object *report, size_t index) {
    const json_object *json = json_object_array_get_idx(get_array(report, "results"), index);
    Builder name;
    print_visibly(builder_open(&name), text_of(get_string(json, "file")));
    if (get_flag(report, "several_versions") && get_number(json, "node"))
        fprintf(name.stream, " on Node %d", (int)get_number(json, "node"));
    return (Result){verdict_named(get_string(json, "verdict")),
                    builder_close(&name),
                    get_string(json, "file"),
                    get_string(json, "summary"),
                    get_string(json, "details"),
                    get_array(json, "failures")};
}

/* Each of `special` is printed as the format says. */
static void print_escaped(FILE *to, const char *text, const char *special, const char *format) {
    for (; *text; text++) fprintf(to, strchr(special, *text) ? format : "%c", *text);
}

static char *visible_lines(const char *lines) {
    Builder builder;
    print_indented(builder_open(&builder), "", lines);
    return builder_close(&builder);
}

/* ---- Formats that go result by result ---- */

static void print_as_text(const LsPrinter *printer, const Result *result) {
    static const char *const MARKS[] = {"ok", "FAIL", "BAD", "?"};
    static const Colour COLOURS[] = {GREEN, RED, RED, YELLOW};
    print_in(printer, COLOURS[result->verdict], "%-5s", MARKS[result->verdict]);
    fprintf(printer->to, "%s: ", result->name);
    print_indented(printer->to, "", result->summary);
    print_indented(printer->to, "     ", result->details);
}

static void print_as_tap(FILE *to, const Result *result, size_t number) {
    fprintf(to, "%s %zu - ", result->verdict == LS_HELD ? "ok" : "not ok", number);
    print_escaped(to, result->name, "#\\", "\\%c");
    fputs(": ", to);
    print_indented(to, "", result->summary);
    print_indented(to, "# ", result->details);
}

static void annotate(FILE *to, LsSite site, const char *title, const char *message) {
    fputs("::error file=", to);
    print_escaped(to, site.file, "%\r\n:,#", "%%%02X");
    if (site.line) fprintf(to, ",line=%d", site.line);
    fputs(",title=", to);
    print_escaped(to, title, "%\r\n:,", "%%%02X");
    fputs("::", to);
    char *text = visible_lines(message);
    if (*text) text[strlen(text) - 1] = '\0';
    print_escaped(to, text, "%\r\n", "%%%02X");
    fputc('\n', to);
    free(text);
}

/* Annotations alone: on a line of its own, a program's output could pass for a command to the runner. */
static void print_as_github(FILE *to, const Result *result) {
    if (result->verdict == LS_HELD) return;
    const json_object *first = result->failures ? json_object_array_get_idx(result->failures, 0) : nullptr;
    LsSite site = {get_string(first, "file"), (int)get_number(first, "line")};
    char *title = new_text("%s: %s", result->name, result->summary);
    annotate(to, *site.file ? site : (LsSite){result->file, 0}, title, result->details);
    free(title);
}

void print_results_head(const LsPrinter *printer) {
    if (printer->format == LS_FORMAT_TAP) fputs("TAP version 13\n", printer->to);
}

void print_result(const LsPrinter *printer, const json_object *report, size_t index) {
    Result result = result_at(report, index);
    if (printer->format == LS_FORMAT_TEXT) print_as_text(printer, &result);
    if (printer->format == LS_FORMAT_TAP) print_as_tap(printer->to, &result, index + 1);
    if (printer->format == LS_FORMAT_GITHUB) print_as_github(printer->to, &result);
    free(result.name);
}

/* ---- The end ---- */

static void print_xml(FILE *to, const char *before, const char *text, const char *after) {
    fputs(before, to);
    print_escaped(to, text, "<>&\"'", "&#%d;");
    fputs(after, to);
}

static void print_test_case(FILE *to, const Result *result) {
    char *details = visible_lines(result->details), *summary = visible_lines(result->summary);
    summary[strcspn(summary, "\n")] = '\0';
    print_xml(to, "    <testcase classname=\"loopsim\" name=\"", result->name, "\">\n");
    if (result->verdict == LS_HELD) {
        print_xml(to, "      <system-out>", summary, "\n");
        print_xml(to, "", details, "</system-out>\n");
    } else {
        const char *element = result->verdict == LS_FAILED ? "failure" : "error";
        fprintf(to, "      <%s type=\"%s\"", element, verdict_name(result->verdict));
        print_xml(to, " message=\"", summary, "\">");
        print_xml(to, "", details, "");
        fprintf(to, "</%s>\n", element);
    }
    fputs("    </testcase>\n", to);
    free(details);
    free(summary);
}

static void print_as_junit(FILE *to, const json_object *report, size_t total, const size_t *counts) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", to);
    fprintf(to, "  <testsuite name=\"loopsim\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", total,
            counts[LS_FAILED], counts[LS_BAD_INPUT] + counts[LS_NO_VERDICT]);
    for (size_t i = 0; i < total; i++) {
        Result result = result_at(report, i);
        print_test_case(to, &result);
        free(result.name);
    }
    fputs("  </testsuite>\n</testsuites>\n", to);
}

LsVerdict print_results_end(const LsPrinter *printer, json_object *report) {
    FILE *to = printer->to;
    size_t counts[LS_NO_VERDICT + 1] = {}, total = 0;
    LsVerdict worst = LS_HELD;
    JSON_EACH (result, get_array(report, "results")) {
        LsVerdict verdict = verdict_named(get_string(result, "verdict"));
        worst = ls_worse_verdict(worst, verdict);
        counts[verdict]++;
        total++;
    }
    put_string(report, "verdict", verdict_name(worst));
    if (printer->format == LS_FORMAT_JSON) {
        fprintf(to, "%s\n", json_text(report));
    } else if (printer->format == LS_FORMAT_JUNIT) {
        print_as_junit(to, report, total, counts);
    } else if (printer->format == LS_FORMAT_TAP) {
        fprintf(to, "1..%zu\n", total);
    } else {
        print_in(printer, BOLD, "\n%zu passed, %zu failed", counts[LS_HELD], counts[LS_FAILED]);
        if (counts[LS_NO_VERDICT]) fprintf(to, ", %zu with no verdict", counts[LS_NO_VERDICT]);
        if (counts[LS_BAD_INPUT]) fprintf(to, ", %zu with bad input", counts[LS_BAD_INPUT]);
        fputc('\n', to);
    }
    json_object_put(report);
    return worst;
}
