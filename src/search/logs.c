#include "search/logs.h"

#include <ctype.h>

#include "base/text.h"

/* The size of the colour code that begins the text, or 0. One that is cut short by the end counts. */
static size_t colour_size(const char *at, const char *end) {
    const char *next = at + 1;
    if (*at != '\033' || (next < end && *next++ != '[')) return 0;
    while (next < end && (isdigit((unsigned char)*next) || *next == ';')) next++;
    return next == end ? (size_t)(next - at) : *next == 'm' ? (size_t)(next + 1 - at) : 0;
}

LsText as_logged(LsText text) {
    char *kept = new_zeroed(text.size + 1);
    size_t size = 0, visible = 0;
    for (size_t i = 0, skipped; i < text.size; i += GREATER(skipped, 1)) {
        char c = text.bytes[i];
        if ((skipped = colour_size(text.bytes + i, text.bytes + text.size))) continue;
        if (c == '\r' && i + 1 < text.size && text.bytes[i + 1] == '\n') continue;
        if (c == '\r') c = '\n';
        while (c == '\n' && size > visible && kept[size - 1] != '\n') size--;
        kept[size++] = c;
        if (c != '\n' && c != ' ' && c != '\t') visible = size;
    }
    size = visible + (visible && kept[visible] == '\n' && size > visible);
    kept[size] = '\0';
    return (LsText){kept, size};
}

static size_t size_but_for_newline(LsText text) {
    return text.size - (text.size && text.bytes[text.size - 1] == '\n');
}

LogMatch log_match(LsText out, const LsSearch *search) {
    LsText logged = as_logged(out), log = *search->wanted_output;
    if (search->may_print_more) logged.size = LESSER(logged.size, log.size);
    size_t same = 0, needed = size_but_for_newline(logged);
    while (same < LESSER(logged.size, log.size) && logged.bytes[same] == log.bytes[same]) same++;
    bool is_astray = same < (same == log.size ? needed : logged.size);
    free((char *)logged.bytes);
    return (LogMatch){same, is_astray, !is_astray && needed == size_but_for_newline(log)};
}
