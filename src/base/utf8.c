#include "base/utf8.h"

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)bytes;
    size_t length = *at < 0x80 ? 1 : *at < 0xc0 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf8 ? 4 : 0;
    if (!length || length > size) return 0;
    uint32_t value = length == 1 ? *at : *at & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | (at[i] & 0x3f);
    }
    if (value < LEAST[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) return 0;
    if (code) *code = value;
    return length;
}

/* Chinese, Japanese, Korean, full-width forms and emoji. */
static bool is_wide(uint32_t code) {
    return (code >= 0x2e80 && code <= 0xd7a3) || (code >= 0xff00 && code <= 0xff60) || code >= 0x1f300;
}

size_t utf8_width(const char *bytes, size_t size) {
    size_t width = 0;
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        size_t length = utf8_decode(bytes + at, size - at, &code);
        width += 1 + is_wide(code);
        at += length ? length : 1;
    }
    return width;
}
