/* The plot, the histogram and the image, in a real window. */

#include <math.h>

#include "app/charts/chart.h"
#include "app/viewer/canvas-view.h"
#include "app/viewer/image-options.h"
#include "app/viewer/viewer.h"
#include "arrays.h"
#include "widgets.h"

static StudioViewer *viewer;

static gpointer
get_view (void)
{
  return find_widget (viewer, STUDIO_TYPE_CANVAS_VIEW);
}

/* Takes @array. A new @name starts with fresh views. */
static void
show_array (const char *name, const char *view, Array *array)
{
  g_autoptr (Result) result = result_new ();
  ResultBuffer buffer = { g_strdup (name), array, TRUE };

  statistics_compute (array, &buffer.statistics);
  g_array_append_val (result->buffers, buffer);
  studio_viewer_set_result (viewer, result);
  gtk_widget_activate_action (GTK_WIDGET (viewer), "viewer.view", "s", view);
  WAIT_UNTIL (!studio_canvas_view_is_analyzing (get_view ()));
  wait_for_frame (GTK_WIDGET (viewer));
}

static void
press (const char *keys, const char *readout)
{
  gtk_widget_grab_focus (get_view ());
  send_input ("key %s", keys);
  wait_for_label (viewer, readout);
}

/* How many of the view's pixels are of the colour @rgb. */
static guint
count_pixels (guint32 rgb)
{
  GtkWidget *view = get_view ();
  int width = gtk_widget_get_width (view), height = gtk_widget_get_height (view);
  g_autofree guint32 *pixels = g_new0 (guint32, (gsize) width * height);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data ((guint8 *) pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  cairo_t *cr = cairo_create (surface);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  guint count = 0;

  wait_for_frame (view);
  GTK_WIDGET_GET_CLASS (view)->snapshot (view, snapshot);
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  for (int i = 0; i < width * height; i++)
    count += pixels[i] == (0xff000000 | rgb);
  return count;
}

static void
assert_ticks (Axis axis, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Tick ticks[AXIS_MAX_TICKS];

  for (guint i = 0, n = axis_get_ticks (&axis, 20, ticks); i < n; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "", ticks[i].text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_ticks_are_round_and_distinct (void)
{
  assert_ticks ((Axis){ -0.3, 0.65, 0, 100 }, "-0.2 0 0.2 0.4 0.6");
  assert_ticks ((Axis){ -0.5, 2.5, 0, 900, .is_whole = TRUE }, "0 1 2");
  assert_ticks ((Axis){ 268435450, 268435456, 0, 40, .is_whole = TRUE }, "268435450 268435455");
  assert_ticks ((Axis){ 1e-7, 1.9e-7, 40, 0 }, "1.0e-7 1.5e-7");
  assert_ticks ((Axis){ -1.7e308, 1.7e308, 0, 100 }, "-1e308 0 1e308");
  assert_ticks ((Axis){ 0.5, 2e6, 0, 80, .is_log = TRUE }, "1 100 10000 1e6");
}

static Array *
make_spiky_array (float spike)
{
  g_autofree float *values = g_new0 (float, 3000000);

  values[1500123] = spike;
  values[2999999] = -INFINITY;
  return make_array ("float", "3000000", values);
}

static void
test_plot_loses_no_spike (void)
{
  show_array ("spiky", "plot", make_spiky_array (0));
  guint flat = count_pixels (0x3584e4);

  show_array ("spiky", "plot", make_spiky_array (9));
  g_assert_cmpuint (count_pixels (0x3584e4), >, flat + 100);
  g_assert_cmpuint (count_pixels (COLOR_OF_INFINITY), >, 9 * 9);

  /* The spike is in the middle of the axes, which the numbers at their left push to the right. */
  for (int dx = 14; dx < 20 && !find_label (viewer, "spiky[1500123] = 9"); dx++)
    {
      point_at (get_view (), dx, -60);
      wait_for_frame (get_view ());
    }
  g_assert_nonnull (find_label (viewer, "spiky[1500123] = 9"));
  press ("End", "spiky[2999999] = -inf");
}

static void
test_plot_keeps_its_zoom (void)
{
  show_array ("pairs", "plot", make_counting_array ("int2", "100000", 0));
  press ("End 1 Left Left", "pairs[99997] = (199994, 199995)");
  g_assert_cmpuint (count_pixels (0xe66100), >, 9 * 9);
  show_array ("pairs", "plot", make_counting_array ("int2", "100000", 1000000));
  press ("Left", "pairs[99996] = (1199992, 1199993)");
}

static void
test_histogram_names_bins_and_has_a_log_scale (void)
{
  g_autofree int *values = g_new0 (int, 10000);

  for (int i = 0; i < 100; i++)
    values[i] = 2;
  show_array ("counts", "histogram", make_array ("int", "10000", values));
  press ("Home", "0: 9900 values");
  press ("Right Right", "2: 100 values");

  guint linear = count_pixels (0xe66100);
  click (find_label (viewer, "Log"));
  WAIT_UNTIL (
      gtk_toggle_button_get_active (find_widget (studio_view_get_controls (get_view ()), GTK_TYPE_TOGGLE_BUTTON)));
  press ("Home", "0: 9900 values");
  press ("End", "2: 100 values");
  g_assert_cmpuint (count_pixels (0xe66100), >, 10 * linear);
}

static void
test_pointer_reads_a_zoomed_and_panned_image (void)
{
  show_array ("out", "image", make_counting_array ("int", "100x100", 0));

  /* Each pixel of the picture becomes 16 wide. The legend takes 72, and the rest has the corner of [50][50] amid it. */
  point_at (get_view (), -36 + 2 * 16 + 8, -8);
  press ("1 plus plus plus plus", "out[49][52] = 4952");
  press ("ctrl+Down", "out[52][52] = 5252");
  send_input ("mousedown 1 mousemove_relative -- -32 0 mouseup 1 mousemove_relative 32 0");
  wait_for_label (viewer, "out[52][54] = 5254");

  /* Longer numbers would widen the legend in some fonts, and so move the picture. */
  show_array ("out", "image", make_counting_array ("int", "100x100", -1));
  g_assert_nonnull (find_label (viewer, "out[52][54] = 5253"));
  press ("shift+Up End", "out[42][99] = 4298");
}

static void
test_image_shows_slices_and_photos (void)
{
  show_array ("volume", "image", make_counting_array ("int", "3x10x10", 0));
  press ("Home Next Next Next", "volume[2][5][0] = 250");
  show_array ("volume", "image", make_counting_array ("int", "2x10x10", 0));
  g_assert_nonnull (find_label (viewer, "volume[1][5][0] = 150"));
  show_array ("photo", "image", make_counting_array ("int", "10x10x3", 0));
  press ("Home", "photo[5][0] = (150, 151, 152)");
}

static void
test_image_takes_component_map_and_range (void)
{
  show_array ("field", "image", make_array ("float2", "1x2", (float[]){ 500, -1, 900, 3 }));

  StudioImageOptions *options = find_widget (viewer, STUDIO_TYPE_IMAGE_OPTIONS);
  gtk_drop_down_set_selected (studio_image_options_get_chooser (options), 2);
  press ("End", "field[0][1].y = 3");
  g_assert_cmpuint (count_pixels (0xffffff), >, 10000);
  g_assert_cmpuint (count_pixels (0x000000), >, 10000);

  click (GTK_WIDGET (options));
  gtk_drop_down_set_selected (
      GTK_DROP_DOWN (gtk_label_get_mnemonic_widget (GTK_LABEL (wait_for_label (options, "Colour Map")))),
      COLOR_MAP_VIRIDIS);
  g_assert_cmpuint (count_pixels (0xfde725), >, 10000);

  gtk_widget_grab_focus (gtk_label_get_mnemonic_widget (GTK_LABEL (find_label (options, "From"))));
  send_input ("type 4");
  wait_for_label (options, "The range must start below its end.");
  send_input ("key Tab 5");
  wait_for_label (options, "An end that is left empty*");
  g_assert_cmpuint (count_pixels (0xfde725), <, 1000);
  send_input ("key Escape");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  viewer = STUDIO_VIEWER (studio_viewer_new ());
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "title", "Charts", "default-width", 620, "default-height", 380,
                                    "child", viewer, NULL);
  show_window (window);

#define ADD(name) g_test_add_func ("/charts/" #name, test_##name)
  ADD (ticks_are_round_and_distinct);
  ADD (plot_loses_no_spike);
  ADD (plot_keeps_its_zoom);
  ADD (histogram_names_bins_and_has_a_log_scale);
  ADD (pointer_reads_a_zoomed_and_panned_image);
  ADD (image_shows_slices_and_photos);
  ADD (image_takes_component_map_and_range);

  int status = g_test_run ();
  gtk_window_destroy (window);
  return status;
}
