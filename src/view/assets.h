/* The files that the build puts into the binary. tools/page/assets writes their table. */
#ifndef VIEW_ASSETS_H
#define VIEW_ASSETS_H

#include "loopsim/loopsim.h"

typedef struct Asset {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} Asset;

/* Only a build with scripts has the editor and the lessons. The lessons end with a nullptr name. */
extern const Asset PAGE_ASSET, EDITOR_ASSET, LESSON_ASSETS[];

static inline LsText asset_text(const Asset *asset) {
    return (LsText){(const char *)asset->bytes, asset->size};
}

/* The page around what json_for_page gave. The caller frees it. */
char *page_with(const char *json);

#endif
