/* Preloaded by bench_typing.py and bench_drag.py into the app and its helpers. It notes in files of $OPCL_PROBE_FOLDER
 * each call of clBuildProgram, how long each turn of the window's main loop worked, and the stages from a drag to its
 * picture. */

#include <CL/cl.h>
#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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

/* The thread's own time, so that other programs on the machine do not count. */
static double
get_microseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e6 + (double) now.tv_nsec / 1e3;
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

static int
poll_between_turns (GPollFD *descriptors, guint count, int timeout)
{
  static double woken;

  note ("turns", get_microseconds () - woken);
  note_drag ();
  int ready = g_poll (descriptors, count, timeout);
  woken = get_microseconds ();
  woken_at = g_get_monotonic_time ();
  return ready;
}

__attribute__ ((constructor)) static void
watch_main_loop (void)
{
  if (strcmp (program_invocation_short_name, "opcl-studio") == 0)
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
