/* The reports that `merge` takes, one after the other with a form feed between, in every format. */
#include "fuzz.h"
#include "report/merge.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const NAMES[] = {"a.json", "b.json", "c.json"};
    LsText texts[COUNT_OF(NAMES)], rest = {(const char *)bytes, size};
    size_t count = 0;
    for (const char *end; count + 1 < COUNT_OF(NAMES) && (end = memchr(rest.bytes, '\f', rest.size));) {
        texts[count] = (LsText){rest.bytes, (size_t)(end - rest.bytes)};
        rest = (LsText){end + 1, rest.size - texts[count++].size - 1};
    }
    texts[count++] = rest;

    for (LsFormat format = LS_FORMAT_TEXT; format < LS_FORMAT_PERFETTO; format++) {
        Builder printed;
        char *error = nullptr;
        LsVerdict verdict =
            merge_texts(&(LsPrinter){builder_open(&printed), format, false}, NAMES, texts, count, &error);
        free(builder_close(&printed));
        if (!error) continue;
        MUST(verdict == LS_BAD_INPUT && !printed.size);
        take_refusal(error);
    }
    return 0;
}
