/* Opens a 1 GiB buffer of noise in one view, moves about in it, and prints milliseconds: for the statistics, from the
 * result to the first complete frame, and for each move with the frame that it causes, up to the hand-over to GSK. */

#include <adwaita.h>

#include "app/viewer/canvas-view.h"
#include "app/viewer/viewer.h"

#define SIDE 16384
#define N_ZOOMS 26

static void
run_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  while (gdk_frame_clock_get_frame_counter (clock) == frame)
    g_main_context_iteration (NULL, TRUE);
}

static void
print_since (gint64 start)
{
  g_print ("%" G_GINT64_FORMAT "e-3\n", g_get_monotonic_time () - start);
}

static Array *
make_noise (void)
{
  const Shape shape = { 2, { SIDE, SIDE } };
  Storage *storage = storage_new (sizeof (float) * SIDE * SIDE, NULL);
  guint32 state = 1;

  if (!storage)
    g_error ("There is not enough memory for 1 GiB.");

  float *values = storage_get_data (storage);
  for (gsize i = 0; i < (gsize) SIDE * SIDE; i++)
    values[i] = (state = state * 1664525 + 1013904223) * 0x1p-32f;
  return array_new_from_storage (element_type_get (SCALAR_FLOAT, 1), &shape, storage);
}

/* Cairo nodes are rasterised here too: that is the processor's work under any renderer. */
static void
rasterise_cairo_nodes (GskRenderNode *node, cairo_t *cr)
{
  if (gsk_render_node_get_node_type (node) == GSK_CAIRO_NODE)
    gsk_render_node_draw (node, cr);
  else if (gsk_render_node_get_node_type (node) == GSK_CLIP_NODE)
    rasterise_cairo_nodes (gsk_clip_node_get_child (node), cr);
  else if (gsk_render_node_get_node_type (node) == GSK_CONTAINER_NODE)
    for (guint i = 0; i < gsk_container_node_get_n_children (node); i++)
      rasterise_cairo_nodes (gsk_container_node_get_child (node, i), cr);
}

static void
finish_move (GtkWidget *view, gint64 start, cairo_t *cr)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  GTK_WIDGET_GET_CLASS (view)->size_allocate (view, gtk_widget_get_width (view), gtk_widget_get_height (view), -1);
  GTK_WIDGET_GET_CLASS (view)->snapshot (view, snapshot);
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  rasterise_cairo_nodes (node, cr);
  print_since (start);
  run_frame (view);
}

static GtkWidget *
find_mapped (GtkWidget *widget, GType type)
{
  GtkWidget *found = g_type_is_a (G_OBJECT_TYPE (widget), type) && gtk_widget_get_mapped (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_mapped (child, type);
  return found;
}

static void
move_about (GtkWidget *view)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, gtk_widget_get_width (view), gtk_widget_get_height (view));
  cairo_t *cr = cairo_create (surface);

  for (int move = 0; move < 2 * N_ZOOMS; move++)
    {
      gint64 start = g_get_monotonic_time ();

      if (!STUDIO_IS_CANVAS_VIEW (view))
        {
          GtkAdjustment *rows = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (find_mapped (view, GTK_TYPE_SCROLLBAR)));
          gtk_adjustment_set_value (rows, gtk_adjustment_get_upper (rows) * (move + 1) / (2 * N_ZOOMS));
        }
      else if (move % 2 == 0)
        gtk_widget_activate_action (view, "view.zoom-in", NULL);
      else
        gtk_widget_activate_action (view, "view.pan", "(dd)", 1.0, 1.0);
      finish_move (view, start, cr);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 2, 2);
  adw_init ();

  GtkWidget *viewer = studio_viewer_new ();
  GtkWindow *window =
      g_object_new (GTK_TYPE_WINDOW, "default-width", 1366, "default-height", 768, "child", viewer, NULL);
  g_autoptr (Result) result = result_new ();
  ResultBuffer buffer = { g_strdup ("out"), make_noise (), TRUE };

  gtk_window_present (window);
  run_frame (viewer);

  gint64 start = g_get_monotonic_time ();
  statistics_compute (buffer.data, &buffer.statistics);
  g_array_append_val (result->buffers, buffer);
  print_since (start);

  start = g_get_monotonic_time ();
  studio_viewer_set_result (STUDIO_VIEWER (viewer), result);
  gtk_widget_activate_action (viewer, "viewer.view", "s", argv[1]);

  GtkWidget *view = find_mapped (viewer, STUDIO_TYPE_VIEW);
  while (STUDIO_IS_CANVAS_VIEW (view) && studio_canvas_view_is_analyzing (STUDIO_CANVAS_VIEW (view)))
    g_main_context_iteration (NULL, TRUE);
  run_frame (viewer);
  print_since (start);

  move_about (view);
  gtk_window_destroy (window);
  return 0;
}
