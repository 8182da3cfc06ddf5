/* Stands in for libFuzzer, so that any compiler can try the saved inputs: replay FILE... */
#include "fuzz.h"

int main(int count, char **paths) {
    MUST(count > 1);
    for (int i = 1; i < count; i++) {
        LsText text;
        char *error;
        MUST(ls_read_file(paths[i], &text, &error));
        LLVMFuzzerTestOneInput((const uint8_t *)text.bytes, text.size);
        free((char *)text.bytes);
    }
    printf("%s: %d saved input%s\n", paths[0], count - 1, plural((uint64_t)count - 1));
    return 0;
}
