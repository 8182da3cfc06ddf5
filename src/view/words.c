#include "view/words.h"

#include "report/json.h"

void words_init(Words *words) {
    *words = (Words){must_have(json_object_new_array()), must_have(json_object_new_object())};
    word_of(words, text_of(""));
}

void words_free(Words *words) {
    json_object_put(words->list);
    json_object_put(words->numbers);
}

Word word_of(Words *words, LsText text) {
    json_object *string = json_of_text(text), *known;
    const char *key = json_object_get_string(string);
    bool can_be_key = strlen(key) == (size_t)json_object_get_string_len(string);
    if (can_be_key && json_object_object_get_ex(words->numbers, key, &known)) {
        json_object_put(string);
        return (Word)json_object_get_int(known);
    }
    Word word = (Word)json_object_array_length(words->list);
    json_object_array_add(words->list, string);
    if (can_be_key) json_object_object_add(words->numbers, key, json_object_new_int((int)word));
    return word;
}

Word word_format(Words *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = new_text_v(format, arguments);
    va_end(arguments);
    Word word = word_of(words, text_of(text));
    free(text);
    return word;
}

LsText word_text(const Words *words, Word word) {
    json_object *string = json_object_array_get_idx(words->list, word);
    return (LsText){json_object_get_string(string), (size_t)json_object_get_string_len(string)};
}
