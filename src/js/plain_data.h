/* The quick way of console.log with arrays and objects. */
#ifndef JS_PLAIN_DATA_H
#define JS_PLAIN_DATA_H

#include "js/string_builder.h"

/* Whether console.log shows it as String() does. */
bool plain_is_word(JSValueConst value);

/* Adds what util.inspect gives, if the value is plain data that fits one line. It runs none of the script's
 * code. False leaves the text spoiled. */
bool plain_add_data(JSContext *js, StringBuilder *text, JSValueConst value);

#endif
