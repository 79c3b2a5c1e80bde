/* Holds the viewer's view, and up to two more of the same kind beside it, which share its cursor. */

#pragma once

#include "app/viewer/shown-buffer.h"
#include "app/viewer/view.h"

#define MAX_COMPANIONS 2

/* What one of the other panes shows. */
typedef struct
{
  const char *caption;
  ShownBuffer *shown; /* not yet completed */
  gboolean as_difference;
} Companion;

#define STUDIO_TYPE_SIDE_BY_SIDE (studio_side_by_side_get_type ())
G_DECLARE_FINAL_TYPE (StudioSideBySide, studio_side_by_side, STUDIO, SIDE_BY_SIDE, GtkBox)

/* Puts @view, which may be NULL, in the first pane. That is the property "view". Takes the companions' buffers. */
void studio_side_by_side_show (StudioSideBySide *self, StudioView *view, const char *caption,
                               const Companion *companions, guint count);
