/* Preloaded into the app and its helpers. It notes in files of $OPCL_PROBE_FOLDER each call of clBuildProgram, how long
 * each turn of a window's main loop took, when each frame, click and typed key came, and the stages
 * from a drag to its picture. */

#include <CL/cl.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib-object.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static void
note (const char *name, double value)
{
  char path[4096];
  snprintf (path, sizeof path, "%s/%s", getenv ("OPCL_PROBE_FOLDER"), name);
  FILE *file = fopen (path, "ae");
  if (file == NULL)
    abort ();
  fprintf (file, "%ld\n", (long) value);
  fclose (file);
}

/* A clock that stands still while the main thread waits for a core, so that other programs do not count. */
static gint64
get_own_microseconds (void)
{
  static int statistics = -1;
  char text[128] = "";

  if (statistics < 0)
    statistics = open ("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
  if (pread (statistics, text, sizeof text - 1, 0) <= 0)
    abort ();
  return g_get_monotonic_time () - strtoll (strchr (text, ' '), NULL, 10) / 1000;
}

static gint64 dragged_at, shown_at, texture_at, woken_at;

/* The slider's handler asks for the value first of all. */
double gtk_range_get_value (void *range);
double
gtk_range_get_value (void *range)
{
  __typeof__ (gtk_range_get_value) *real = dlsym (RTLD_NEXT, "gtk_range_get_value");
  dragged_at = g_get_monotonic_time ();
  return real (range);
}

void gtk_label_set_text (void *label, const char *text);
void
gtk_label_set_text (void *label, const char *text)
{
  __typeof__ (gtk_label_set_text) *real = dlsym (RTLD_NEXT, "gtk_label_set_text");
  if (dragged_at && g_str_has_prefix (text, "min "))
    shown_at = g_get_monotonic_time ();
  real (label, text);
}

void gtk_snapshot_append_texture (void *snapshot, void *texture, const void *bounds);
void
gtk_snapshot_append_texture (void *snapshot, void *texture, const void *bounds)
{
  __typeof__ (gtk_snapshot_append_texture) *real = dlsym (RTLD_NEXT, "gtk_snapshot_append_texture");
  if (shown_at)
    texture_at = g_get_monotonic_time ();
  real (snapshot, texture, bounds);
}

static void
note_drag (void)
{
  gint64 now = g_get_monotonic_time ();

  if (dragged_at && shown_at)
    {
      note ("results", (double) (now - dragged_at));
      dragged_at = 0;
    }
  if (texture_at)
    {
      note ("layouts", (double) (texture_at - woken_at));
      note ("paints", (double) (now - texture_at));
      shown_at = texture_at = 0;
    }
}

static gboolean painted, typed;

static gboolean
on_paint (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  painted = TRUE;
  return TRUE;
}

static gboolean
on_click (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  note ("clicks", (double) g_get_monotonic_time ());
  return TRUE;
}

/* A key counts once it lands in a text that holds the file. */
static gboolean
on_insert (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  int (*count_lines) (void *) = dlsym (RTLD_DEFAULT, "gtk_text_buffer_get_line_count");
  typed |= g_value_get_int (&values[3]) == 1 && count_lines (g_value_get_object (&values[0])) > 2;
  return TRUE;
}

/* GTK makes a class only when it is needed. */
static void
hook_once (gulong *hook, const char *type_name, const char *signal, GSignalEmissionHook func)
{
  GType type = *hook ? 0 : g_type_from_name (type_name);
  if (type && g_type_class_peek (type))
    *hook = g_signal_add_emission_hook (g_signal_lookup (signal, type), 0, func, NULL, NULL);
}

static void
note_frame (void)
{
  static gulong paint_hook, click_hook, insert_hook;

  hook_once (&paint_hook, "GdkFrameClock", "paint", on_paint);
  hook_once (&click_hook, "GtkButton", "clicked", on_click);
  hook_once (&insert_hook, "GtkTextBuffer", "insert-text", on_insert);
  if (painted)
    note ("frames", (double) g_get_monotonic_time ());
  if (painted && typed)
    note ("typed", (double) g_get_monotonic_time ());
  typed &= !painted;
  painted = FALSE;
}

static int
poll_between_turns (GPollFD *descriptors, guint count, int timeout)
{
  static gint64 woken;

  if (woken)
    note ("turns", (double) (get_own_microseconds () - woken));
  note_drag ();
  note_frame ();
  int ready = g_poll (descriptors, count, timeout);
  woken = get_own_microseconds ();
  woken_at = g_get_monotonic_time ();
  return ready;
}

__attribute__ ((constructor)) static void
watch_main_loop (void)
{
  if (g_strv_contains ((const char *[]){ "opcl-studio", "gnome-text-editor", NULL }, program_invocation_short_name))
    g_main_context_set_poll_func (NULL, poll_between_turns);
}

cl_int
clBuildProgram (cl_program program, cl_uint num_devices, const cl_device_id *device_list, const char *options,
                void (*pfn_notify) (cl_program, void *), void *user_data)
{
  __typeof__ (clBuildProgram) *real = dlsym (RTLD_NEXT, "clBuildProgram");
  struct timespec start, end;

  clock_gettime (CLOCK_MONOTONIC, &start);
  cl_int status = real (program, num_devices, device_list, options, pfn_notify, user_data);
  clock_gettime (CLOCK_MONOTONIC, &end);
  note ("builds", (double) (end.tv_sec - start.tv_sec) * 1e6 + (double) (end.tv_nsec - start.tv_nsec) / 1e3);
  return status;
}
