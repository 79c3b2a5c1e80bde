/* A view that is drawn, and can be zoomed, panned and pointed at by mouse, touch and keys. Its analysis is what it
 * computes from the whole buffer, such as a histogram's counts. That is done on a thread, and only while on screen. */

#pragma once

#include "app/viewer/view.h"

#define ALL_COMPONENTS (-1)

typedef struct
{
  double x, y;
} Point;

#define STUDIO_TYPE_CANVAS_VIEW (studio_canvas_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioCanvasView, studio_canvas_view, STUDIO, CANVAS_VIEW, StudioView)

struct _StudioCanvasViewClass
{
  StudioViewClass parent_class;

  /* Makes the analysis, on any thread. It may return NULL. */
  gpointer (*analyze) (Array *array, const Statistics *statistics, int component);
  GDestroyNotify free_analysis;

  /* For a view with a chooser of components: its entry for all at once, or NULL where @type cannot be shown so. */
  const char *(*name_all) (const ElementType *type);

  /* Brings the layout in line with the size, the buffer, the analysis and the pointer, and returns the readout or NULL.
   */
  char *(*update_layout) (StudioCanvasView *self);

  /* Zooms about the point @fixed. It is NULL for a key or a button, and a @factor of 0 then asks for actual size. */
  void (*zoom) (StudioCanvasView *self, double factor, const Point *fixed);
  void (*fit) (StudioCanvasView *self);
  void (*pan) (StudioCanvasView *self, double dx, double dy);

  /* Moves the cursor by elements, or by pixels where those are larger, and keeps it in view. */
  void (*step) (StudioCanvasView *self, double right, double down);
};

/* For a subclass's init: puts @control beside the zoom buttons. @chooser is a drop-down in it, or NULL. */
void studio_canvas_view_add_control (StudioCanvasView *self, GtkWidget *control, GtkDropDown *chooser);

/* Updates the layout, and draws the view again. */
void studio_canvas_view_refresh (StudioCanvasView *self);

int studio_canvas_view_get_component (StudioCanvasView *self);

/* NULL until there is one. Until the next is ready, it is that of an earlier buffer with the same type and count. */
gconstpointer studio_canvas_view_get_analysis (StudioCanvasView *self);
gboolean studio_canvas_view_is_analyzing (StudioCanvasView *self);

/* Where the pointer is; NULL while it is elsewhere, or the keys have moved the cursor since it last moved. */
const Point *studio_canvas_view_get_pointer (StudioCanvasView *self);
gboolean studio_canvas_view_follows_keys (StudioCanvasView *self);

/* "out[2][3] = 7", or "out[2][3].y = 7" for one component. */
char *studio_canvas_view_describe (StudioCanvasView *self, const char *element, const Array *array, gsize index);
