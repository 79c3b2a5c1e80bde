#include "widgets.h"

#define PATIENCE (20 * G_TIME_SPAN_SECOND)

void
wait_briefly (gint64 started, const char *condition)
{
  if (g_get_monotonic_time () - started > PATIENCE)
    g_error ("Waited in vain for: %s", condition);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

void
wait_for_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_begin_updating (clock);
  WAIT_UNTIL (gdk_frame_clock_get_frame_counter (clock) > frame + 1);
  gdk_frame_clock_end_updating (clock);
}

void
show_window (GtkWindow *window)
{
  send_input ("mousemove 1365 767");
  gtk_window_present (window);
  wait_for_frame (GTK_WIDGET (window));
  send_input ("search --sync --onlyvisible --name ^%s$ windowfocus --sync", gtk_window_get_title (window));
  WAIT_UNTIL (gtk_window_is_active (window));
}

static GtkWidget *
find (GtkWidget *widget, GType type, const char *pattern)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (g_type_is_a (G_OBJECT_TYPE (widget), type)
      && (!pattern || g_pattern_match_simple (pattern, gtk_label_get_text (GTK_LABEL (widget)))))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, type, pattern);
  return found;
}

gpointer
find_widget (gpointer root, GType type)
{
  return find (root, type, NULL);
}

GtkWidget *
find_label (gpointer root, const char *pattern)
{
  return find (root, GTK_TYPE_LABEL, pattern);
}

GtkWidget *
wait_for_label (gpointer root, const char *pattern)
{
  for (gint64 started = g_get_monotonic_time (); !find_label (root, pattern);)
    wait_briefly (started, pattern);
  return find_label (root, pattern);
}

void
send_input (const char *format, ...)
{
  va_list arguments;
  int status;

  va_start (arguments, format);
  g_autofree char *words = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *command = g_strconcat ("xdotool ", words, NULL);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

void
point_at (GtkWidget *widget, int dx, int dy)
{
  GtkNative *window = gtk_widget_get_native (widget);
  graphene_rect_t bounds;
  graphene_point_t middle;
  double left, top;

  wait_for_frame (widget);
  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
  graphene_rect_get_center (&bounds, &middle);
  gtk_native_get_surface_transform (window, &left, &top);

  /* With no window manager, a window lies in the screen's corner. */
  send_input ("mousemove %d %d", (int) (left + middle.x) + dx, (int) (top + middle.y) + dy);
}

void
click (GtkWidget *widget)
{
  point_at (widget, 0, 0);
  send_input ("click 1");
}
