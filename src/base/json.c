#include "base/json.h"

#include "base/utf8.h"

json_object *json_of_text(LsText text) {
    Builder valid;
    FILE *to = builder_open(&valid);
    for (size_t at = 0, size; at < text.size; at += GREATER(size, 1)) {
        size = utf8_decode(text.bytes + at, text.size - at, NULL);
        fwrite(size ? text.bytes + at : REPLACEMENT_CHARACTER, 1, size ? size : strlen(REPLACEMENT_CHARACTER),
               to);
    }
    char *bytes = builder_close(&valid);
    json_object *string = must_have(json_object_new_string_len(bytes, (int)valid.size));
    free(bytes);
    return string;
}
