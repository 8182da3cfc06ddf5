/* Expectation files, FILE.orders. */
#include "check/stored.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Stored stored = {.path = new_text("fuzz.loop.orders")};
    char *error = nullptr;
    if (!stored_parse(&stored, (LsText){(const char *)bytes, size}, &error)) take_refusal(error);
    stored_free(&stored);
    return 0;
}
