/* Shows the buffers of a result: their thumbnails, the views of the chosen buffer, and its statistics.
 *
 * The signal "steer" (const Steering *) offers a drag or a zoom of a whole picture. A handler that takes it returns
 * TRUE, and the picture then stays as it is. */

#pragma once

#include <gtk/gtk.h>

#include "engine/result/pictures.h"

/* All lengths are in heights of the picture. */
typedef struct
{
  double right, down; /* how far the middle moves */
  double factor;      /* of a zoom, or 1 */
  double x, y;        /* the point that a zoom leaves in place, from the middle */
} Steering;

#define STUDIO_TYPE_VIEWER (studio_viewer_get_type ())
G_DECLARE_FINAL_TYPE (StudioViewer, studio_viewer, STUDIO, VIEWER, GtkWidget)

GtkWidget *studio_viewer_new (void);

/* Takes a reference. NULL, or a result without buffers, shows the empty state. The user's choice of buffer and view,
 * the zoom and the scroll position carry over to a buffer of the same name. */
void studio_viewer_set_result (StudioViewer *self, Result *result);

/* The buffer that is shown, or NULL. It belongs to the result. */
const ResultBuffer *studio_viewer_get_buffer (StudioViewer *self);

/* The rule by which the result's buffers become pictures. */
PictureRange studio_viewer_get_picture_range (StudioViewer *self);

/* Call it when a run starts. It frees large buffers that were kept only for Changes, to leave memory for the new ones.
 */
void studio_viewer_expect_result (StudioViewer *self);

/* Turns to the table of @buffer, as its own type, at element @index. FALSE if the result has no such element. */
gboolean studio_viewer_show_element (StudioViewer *self, const char *buffer, gsize index);

/* Until the next result is set, shows the buffer of @other, which messages call @name, and the difference beside each
 * buffer. The two @captions are for this result and for @other. */
void studio_viewer_compare_with (StudioViewer *self, const Result *other, const char *name,
                                 const char *const *captions);
