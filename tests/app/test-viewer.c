#include <math.h>

#include "app/viewer/buffer-strip.h"
#include "app/viewer/image-view.h"
#include "app/viewer/table-view.h"
#include "app/viewer/viewer.h"
#include "arrays.h"
#include "base/storage.h"
#include "widgets.h"

typedef struct
{
  GtkWindow *window;
  StudioViewer *viewer;
} Fixture;

static void
set_up (Fixture *f, gconstpointer unused)
{
  f->viewer = STUDIO_VIEWER (studio_viewer_new ());
  f->window = g_object_new (GTK_TYPE_WINDOW, "title", "Viewer", "default-width", 620, "default-height", 380, "child",
                            f->viewer, NULL);
  show_window (f->window);
}

static void
tear_down (Fixture *f, gconstpointer unused)
{
  gtk_window_destroy (f->window);
}

/* Takes @array. */
static void
add_buffer (Result *result, const char *name, Array *array, gboolean changed)
{
  ResultBuffer buffer = { g_strdup (name), array, changed };

  statistics_compute (array, &buffer.statistics);
  g_array_append_val (result->buffers, buffer);
}

/* Takes @array, and names it "out". */
static void
show_array (Fixture *f, Array *array)
{
  g_autoptr (Result) result = result_new ();

  add_buffer (result, "out", array, TRUE);
  studio_viewer_set_result (f->viewer, result);
  wait_for_frame (GTK_WIDGET (f->viewer));
}

static void
show_three_buffers (Fixture *f, int start)
{
  g_autoptr (Result) result = result_new ();

  add_buffer (result, "a", make_counting_array ("int", "1000", start), TRUE);
  add_buffer (result, "b", make_counting_array ("int", "1000", start + 100), TRUE);
  add_buffer (result, "c", make_counting_array ("int", "1000", start + 200), FALSE);
  studio_viewer_set_result (f->viewer, result);
  wait_for_frame (GTK_WIDGET (f->viewer));
}

static void
press (Fixture *f, const char *keys, const char *readout)
{
  gtk_widget_grab_focus (find_widget (f->viewer, STUDIO_TYPE_VIEW));
  send_input ("key %s", keys);
  wait_for_label (f->viewer, readout);
}

static GtkAdjustment *
get_rows (Fixture *f)
{
  return gtk_scrollbar_get_adjustment (find_widget (f->viewer, GTK_TYPE_SCROLLBAR));
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  g_autofree char *pasted = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  g_string_assign (text, pasted);
}

static void
test_empty_state_says_what_to_do (Fixture *f, gconstpointer unused)
{
  g_assert_nonnull (find_label (f->viewer, "Run a kernel*"));
  show_three_buffers (f, 0);
  g_assert_null (find_label (f->viewer, "Run a kernel*"));
  studio_viewer_set_result (f->viewer, NULL);
  g_assert_nonnull (find_label (f->viewer, "Run a kernel*"));
  g_assert_null (studio_viewer_get_buffer (f->viewer));
}

static void
test_starts_on_last_changed_buffer (Fixture *f, gconstpointer unused)
{
  show_three_buffers (f, 0);
  g_assert_nonnull (find_label (f->viewer, "b[0] = 100"));
  g_assert_nonnull (find_label (f->viewer, "min 100   max 1099   mean 599.5   σ 288.7"));
}

static void
test_statistics_count_what_is_not_finite (Fixture *f, gconstpointer unused)
{
  show_array (f, make_array ("float", "5", (float[]){ 1, NAN, NAN, INFINITY, 2 }));
  g_assert_nonnull (find_label (f->viewer, "NaN 2   infinite 1   min 1   max 2   mean 1.5   σ 0.5"));
}

static void
test_choice_and_position_outlast_a_result (Fixture *f, gconstpointer unused)
{
  show_three_buffers (f, 0);
  g_signal_emit_by_name (find_widget (f->viewer, STUDIO_TYPE_BUFFER_STRIP), "picked", 0);
  press (f, "ctrl+End Up", "a[998] = 998");
  wait_for_frame (GTK_WIDGET (f->viewer));
  double top = gtk_adjustment_get_value (get_rows (f));
  g_assert_cmpfloat (top, >, 950);

  show_three_buffers (f, 5000);
  g_assert_nonnull (find_label (f->viewer, "a[998] = 5998"));
  g_assert_cmpfloat (gtk_adjustment_get_value (get_rows (f)), ==, top);
}

static void
test_current_cell_stays_inside_a_smaller_buffer (Fixture *f, gconstpointer unused)
{
  show_array (f, make_counting_array ("int4", "50x50", 0));
  press (f, "ctrl+End", "out[49][49].w = 9999");
  show_array (f, make_counting_array ("int", "3", 0));
  g_assert_nonnull (find_label (f->viewer, "out[2] = 2"));
}

static void
test_keys_move_through_every_shape (Fixture *f, gconstpointer unused)
{
  show_array (f, make_counting_array ("int2", "4", 0));
  press (f, "Down Right Right", "out[1].y = 3");
  show_array (f, make_counting_array ("int", "3x5", 0));
  press (f, "ctrl+Home Up Down End", "out[1][4] = 9");
  show_array (f, make_counting_array ("int", "2x3x4", 0));
  press (f, "Next Up Home Right", "out[1][1][1] = 17");
}

static void
test_last_of_five_billion_rows_is_reached (Fixture *f, gconstpointer unused)
{
  const Shape shape = { 1, { 5000000000 } };
  g_autoptr (GBytes) zeros = storage_new_zeros (shape.sizes[0], NULL);
  g_autoptr (Result) result = result_new ();
  ResultBuffer buffer = { g_strdup ("out"), array_new (element_type_from_name ("uchar"), &shape, zeros) };

  g_array_append_val (result->buffers, buffer);
  studio_viewer_set_result (f->viewer, result);
  wait_for_frame (GTK_WIDGET (f->viewer));
  g_assert_cmpfloat (gtk_adjustment_get_upper (get_rows (f)), ==, 5e9);

  GtkWidget *table = find_widget (f->viewer, STUDIO_TYPE_TABLE_VIEW);
  gtk_adjustment_set_value (get_rows (f), 5e9);
  point_at (table, 0, gtk_widget_get_height (table) / 2 - 5);
  send_input ("click 1");
  wait_for_label (f->viewer, "out[4999999999] = 0");
  press (f, "ctrl+a ctrl+c", "Too many cells to copy*");
  press (f, "ctrl+End Up", "out[4999999998] = 0");
}

static void
test_selection_is_copied_with_tabs (Fixture *f, gconstpointer unused)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (f->viewer));
  g_autoptr (GString) text = g_string_new (NULL);

  show_array (f, make_counting_array ("int", "3x5", 0));
  press (f, "Right shift+Down shift+Right ctrl+c ctrl+End", "out[2][4] = 14");
  gdk_clipboard_read_text_async (clipboard, NULL, on_pasted, text);
  WAIT_UNTIL (text->len > 0);
  g_assert_cmpstr (text->str, ==, "1\t2\n6\t7");
}

static void
test_picture_starts_as_image_until_user_chooses (Fixture *f, gconstpointer unused)
{
  show_array (f, make_counting_array ("int", "8x8", 0));
  g_assert_nonnull (find_widget (f->viewer, STUDIO_TYPE_TABLE_VIEW));
  show_array (f, make_counting_array ("int", "100x100", 0));
  g_assert_nonnull (find_widget (f->viewer, STUDIO_TYPE_IMAGE_VIEW));

  click (find_label (f->viewer, "Table"));
  WAIT_UNTIL (find_widget (f->viewer, STUDIO_TYPE_TABLE_VIEW));
  show_array (f, make_counting_array ("int", "100x100", 1));
  g_assert_nonnull (find_widget (f->viewer, STUDIO_TYPE_TABLE_VIEW));
}

static void
act (Fixture *f, const char *action, const char *label)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (f->viewer), action, NULL));
  wait_for_label (f->viewer, label);
}

static void
test_table_goes_to_an_index_and_shows_bits (Fixture *f, gconstpointer unused)
{
  show_array (f, make_counting_array ("int", "3x5", -1));
  press (f, "g 2 comma 3 Return", "out[2][3] = 12");
  press (f, "g 1 5 Return", "\"15\" is not an index from 0 to 14.");
  press (f, "x g 0 Return", "out[0][0] = 0xffffffff");
}

static void
test_buttons_work_on_the_return_to_a_view (Fixture *f, gconstpointer unused)
{
  show_array (f, make_counting_array ("int", "5", -1));
  click (find_label (f->viewer, "Plot"));
  WAIT_UNTIL (find_widget (f->viewer, STUDIO_TYPE_TABLE_VIEW) == NULL);
  click (find_label (f->viewer, "Table"));
  GtkWidget *hex = wait_for_label (f->viewer, "Hex");
  wait_for_frame (hex);
  click (hex);
  wait_for_label (f->viewer, "out[0] = 0xffffffff");
}

static void
test_what_is_not_finite_is_found_both_ways (Fixture *f, gconstpointer unused)
{
  show_array (f, make_array ("float2", "3", (float[]){ 1, 2, 3, NAN, -INFINITY, 2 }));
  press (f, "n", "out[1].y = nan");
  press (f, "n", "out[2].x = -inf");
  press (f, "n", "out[1].y = nan");
  press (f, "N", "out[2].x = -inf");
}

static void
test_slice_outlasts_a_result_while_it_fits (Fixture *f, gconstpointer unused)
{
  show_array (f, make_array ("uchar", "9", (guint8[]){ 9, 1, 0, 2, 0, 3, 0, 0, 1 }));
  click (find_label (f->viewer, "uchar, 9"));
  wait_for_label (f->viewer, "A shape is a count*");
  send_input ("key Tab s h o r t Tab 1 shift+Tab shift+Tab 2 x 3");
  wait_for_label (f->viewer, "The shape needs 6 elements, but from offset 1 there is room for 4*");
  send_input ("key BackSpace 2 Return");
  wait_for_label (f->viewer, "short, 2 × 2 from byte 1");
  wait_for_label (f->viewer, "min 1   max 256   mean 65.5   σ 110");

  show_array (f, make_array ("uchar", "9", (guint8[]){ 9, 7, [8] = 0 }));
  wait_for_label (f->viewer, "out[0][0] = 7");
  show_array (f, make_array ("uchar", "2", (guint8[]){ 4, 5 }));
  wait_for_label (f->viewer, "The buffer has 2 bytes*");
  wait_for_label (f->viewer, "out[0] = 4");
}

static void
test_changes_are_counted_found_and_subtracted (Fixture *f, gconstpointer unused)
{
  show_array (f, make_array ("uchar", "4", (guint8[]){ 1, 200, 3, 4 }));
  act (f, "viewer.compare", "What the next run changes*");
  show_array (f, make_array ("uchar", "4", (guint8[]){ 1, 2, 3, 9 }));
  wait_for_label (f->viewer, "2 elements of 4 changed since the last run");
  press (f, "c", "out[1] = 2 instead of 200");
  act (f, "viewer.difference", "out[1] = -198");
  g_assert_nonnull (find_label (f->viewer, "min -198   max 5*"));
  press (f, "c", "out[3] = 5");
  show_array (f, make_array ("uchar", "1", (guint8[]){ 1 }));
  wait_for_label (f->viewer, "The last run had no such buffer*");
}

static void
test_another_result_is_compared_at_a_given_element (Fixture *f, gconstpointer unused)
{
  g_autoptr (Result) other = result_new ();

  add_buffer (other, "a", make_counting_array ("int", "1000", 1), TRUE);
  show_three_buffers (f, 0);
  studio_viewer_compare_with (f->viewer, other, "Other GPU", (const char *[]){ "This", "Other" });
  g_assert_false (studio_viewer_show_element (f->viewer, "a", 1000));
  g_assert_true (studio_viewer_show_element (f->viewer, "a", 700));
  wait_for_label (f->viewer, "a[700] = 700 instead of 701");
  g_assert_nonnull (find_label (f->viewer, "1000 elements of 1000 differ from Other GPU"));
  wait_for_label (f->viewer, "a[700] = 701");
  wait_for_label (f->viewer, "a[700] = -1");

  /* The next result is not compared with anything. */
  show_three_buffers (f, 5000);
  wait_for_label (f->viewer, "a[700] = 5700");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

#define ADD(name) g_test_add ("/viewer/" #name, Fixture, NULL, set_up, test_##name, tear_down)
  ADD (empty_state_says_what_to_do);
  ADD (starts_on_last_changed_buffer);
  ADD (statistics_count_what_is_not_finite);
  ADD (choice_and_position_outlast_a_result);
  ADD (current_cell_stays_inside_a_smaller_buffer);
  ADD (keys_move_through_every_shape);
  ADD (last_of_five_billion_rows_is_reached);
  ADD (selection_is_copied_with_tabs);
  ADD (picture_starts_as_image_until_user_chooses);
  ADD (table_goes_to_an_index_and_shows_bits);
  ADD (buttons_work_on_the_return_to_a_view);
  ADD (what_is_not_finite_is_found_both_ways);
  ADD (slice_outlasts_a_result_while_it_fits);
  ADD (changes_are_counted_found_and_subtracted);
  ADD (another_result_is_compared_at_a_given_element);
  return g_test_run ();
}
