/* What the page says of a frame. */
#ifndef VIEW_CAPTIONS_H
#define VIEW_CAPTIONS_H

#include "view/film.h"

/* One sentence, from the state of the run as the frame begins. For a callback it says why that one is next.
 */
Word caption_of(Camera *camera, Sim *sim, const Event *event, const Frame *frame);

/* A few words. A frame may grow longer after its caption is made, so only this names its duration. */
Word heading_of(Words *words, const Frame *frame);

#endif
