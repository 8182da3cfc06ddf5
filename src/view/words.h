/* The strings of a page. Each is kept once, and steps refer to it by number. */
#ifndef VIEW_WORDS_H
#define VIEW_WORDS_H

#include <json.h>

#include "base/text.h"

typedef uint32_t Word; /* 0 is "" */

typedef struct Words {
    json_object *list, *numbers;
} Words;

void words_init(Words *words);
void words_free(Words *words);

Word word_of(Words *words, LsText text);
Word word_format(Words *words, const char *format, ...) PRINTF_LIKE(2);
LsText word_text(const Words *words, Word word);

#endif
