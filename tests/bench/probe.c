/* Preloaded by bench_typing.py into the app and its helpers. It notes in files of $OPCL_PROBE_FOLDER each call of
 * clBuildProgram, and how long each turn of the window's main loop worked. */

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

static int
poll_between_turns (GPollFD *descriptors, guint count, int timeout)
{
  static double woken;

  note ("turns", get_microseconds () - woken);
  int ready = g_poll (descriptors, count, timeout);
  woken = get_microseconds ();
  return ready;
}

__attribute__ ((constructor)) static void
watch_main_loop (void)
{
  if (strcmp (program_invocation_short_name, "opcl-studio") == 0)
    g_main_context_set_poll_func (NULL, poll_between_turns);
}

cl_int
clBuildProgram (cl_program program, cl_uint n_devices, const cl_device_id *devices, const char *options,
                void (*notify) (cl_program, void *), void *data)
{
  __typeof__ (clBuildProgram) *real = dlsym (RTLD_NEXT, "clBuildProgram");
  struct timespec start, end;

  clock_gettime (CLOCK_MONOTONIC, &start);
  cl_int status = real (program, n_devices, devices, options, notify, data);
  clock_gettime (CLOCK_MONOTONIC, &end);
  note ("builds", (double) (end.tv_sec - start.tv_sec) * 1e6 + (double) (end.tv_nsec - start.tv_nsec) / 1e3);
  return status;
}
