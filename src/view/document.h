/* All that the page shows of a program, as JSON. src/view/page/types.d.ts describes it. */
#ifndef VIEW_DOCUMENT_H
#define VIEW_DOCUMENT_H

#include "loopsim/search.h"
#include "view/film.h"

/* An order that the page can step through. */
typedef struct Take {
    LsOutcome *outcome;
    LsText text; /* its output, with a range for each number that lag can change */
    Film film;
} Take;

typedef struct Document {
    LsReport *report;
    Words words;
    VEC(Take) takes; /* numbered as `explore` numbers them; as many as there is room for */
} Document;

/* How much a page holds. */
typedef struct Room {
    size_t orders, frames_of_one, frames;
} Room;

/* `extra` may be nullptr, or a further run to show, and to open on. The caller frees the text. It has no `<`,
 * so it can stand inside a script element. */
char *document_text(LsReport *report, LsOutcome *extra, Room room);

/* The questions of predict mode, of which the first is about the first line of output. */
json_object *questions_of(Document *document);

/* Frees the value. */
char *json_for_page(json_object *value);
/* What the playground is sent in place of a document. */
char *json_for_problem(const char *problem);

#endif
