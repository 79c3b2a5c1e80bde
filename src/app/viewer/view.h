/* One way of looking at one buffer. A new view is a subclass, and a row in buffer-page.c. */

#pragma once

#include <gtk/gtk.h>

#include "engine/result/result.h"

#define STUDIO_TYPE_VIEW (studio_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioView, studio_view, STUDIO, VIEW, GtkWidget)

struct _StudioViewClass
{
  GtkWidgetClass parent_class;

  /* The buffer has new contents, and perhaps a new type or shape. The view stays where it is, as far as it can. */
  void (*buffer_changed) (StudioView *self);

  /* Looks at the same place as @leader, a view of the same type. It may be NULL. */
  void (*follow) (StudioView *self, StudioView *leader);

  /* The group "view", for the key bindings and the controls. Each is called with the view as its data. */
  const GActionEntry *actions;
  guint n_actions;

  /* A .ui resource whose object "controls" goes in the viewer's toolbar. */
  const char *controls_resource;
};

/* The view copies or references what it needs of @buffer. Call it before the view is first shown. */
void studio_view_set_buffer (StudioView *self, const ResultBuffer *buffer);
const ResultBuffer *studio_view_get_buffer (StudioView *self);

/* Also gives an array of the same type and count, or NULL, whose differences from the buffer the view may mark. */
void studio_view_set_compared_buffer (StudioView *self, const ResultBuffer *buffer, Array *other,
                                      gboolean is_difference);
const Array *studio_view_get_other (StudioView *self);

/* Whether the buffer is one array minus another. */
gboolean studio_view_shows_difference (StudioView *self);

GtkWidget *studio_view_get_controls (StudioView *self);

/* The property "readout": one line on the place that the user points at. It is also the accessible description.
 * Each call emits "moved". */
void studio_view_set_readout (StudioView *self, const char *readout);

/* "out[2][3]": an element as C would name it. */
char *studio_view_name_element (StudioView *self, gsize index);
