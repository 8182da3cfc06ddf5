#include "loopsim/view.h"
#include "view/assets.h"
#include "view/document.h"

/* At some 70 bytes a frame, this keeps a page within what a browser opens in a few seconds. */
static const Room ROOM = {.orders = 500, .frames_of_one = 400000, .frames = 400000};

char *page_with(const char *json) {
    static const char SLOT[] = "@DATA@";
    LsText page = asset_text(&PAGE_ASSET);
    const char *slot = memmem(page.bytes, page.size, SLOT, strlen(SLOT)), *rest = slot + strlen(SLOT);
    return new_text("%.*s%s%.*s", (int)(slot - page.bytes), page.bytes, json,
                    (int)(page.bytes + page.size - rest), rest);
}

char *ls_page(LsReport *report, LsSchedule opening, char **error) {
    LsRun *run = nullptr;
    if ((opening.seeded || opening.replay) && !(run = ls_run(report->program, opening, error)))
        return nullptr;
    char *json = document_text(report, run ? &run->outcome : nullptr, ROOM), *page = page_with(json);
    free(json);
    ls_run_free(run);
    return page;
}
