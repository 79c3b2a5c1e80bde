/* What stands beside the viewer's buffer: other buffers that the user has picked, or else the buffer that it is
 * compared with and their difference. */

#pragma once

#include "app/viewer/side-by-side.h"

/* It starts zeroed. */
typedef struct
{
  char *names[MAX_COMPANIONS]; /* of buffers, from the first place on */
  char *captions[2];           /* of the two sides of a comparison, or NULL */
} Companions;

void companions_clear (Companions *self);

/* Adds a buffer, in place of the oldest if need be, or takes it away. */
void companions_toggle (Companions *self, const char *name);

void companions_compare (Companions *self, const char *const *captions);

/* Fills @panes, for a @view of @shown, which is this @slice of one of @result's buffers. */
void companions_show (const Companions *self, StudioSideBySide *panes, StudioView *view, const Result *result,
                      const ShownBuffer *shown, const Slice *slice);
