/* Just enough of UTF-8 to count columns and to keep invalid bytes out of reports. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* The length of the character at `bytes`, or 0 if it is not valid. `code` may be nullptr. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code);

/* How many cells of a terminal the text takes. It does not depend on the locale. */
size_t utf8_width(const char *bytes, size_t size);

#endif
