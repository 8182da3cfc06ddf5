/* RegExp.$1 and its kin, which the engine lacks. */
#ifndef JS_LAST_MATCH_H
#define JS_LAST_MATCH_H

#include "js/engine.h"

enum { MATCH_WHOLE, MATCH_LAST_GROUP = 10, MATCH_BEFORE, MATCH_AFTER, MATCH_INPUT, MATCH_PART_COUNT };

/* The script's own last match: those of built-in modules do not count. */
typedef struct LastMatch {
    JSValue subject;
    const EngineFrame *maker; /* as an identity */
    struct {
        int start, end;
    } parts[MATCH_PART_COUNT]; /* the groups 1 to 9 are at their numbers */
} LastMatch;

void last_match_init(JSContext *js);

#endif
