#include "worker/bench/host.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/spread.h"
#include "worker/bench/setup.h"

#define TRANSFER_SECONDS 0.05
#define MIN_TRANSFERS 2
#define WORDS_PER_STAMP 1024
#define LAUNCH_SECONDS 0.05
#define MIN_LAUNCHES 21
#define MAX_LAUNCHES 2001

/* Puts a word of its own in each page, which also takes the page faults. */
static void
stamp (guint32 *words, gsize size, guint32 seed)
{
  for (gsize i = 0; i < size / sizeof *words; i += WORDS_PER_STAMP)
    words[i] = seed + i;
}

static gboolean
has_stamps (const guint32 *words, gsize size, guint32 seed)
{
  for (gsize i = 0; i < size / sizeof *words; i += WORDS_PER_STAMP)
    if (words[i] != (guint32) (seed + i))
      return FALSE;
  return TRUE;
}

/* Copies once; or, given @rate, several times, and sets it to the best. A write may return before it has arrived. */
static gboolean
transfer (BenchSetup *setup, gboolean from_device, gpointer host, gsize size, double *rate, GError **error)
{
  OpclBuffer *data = bench_setup_get_data (setup, error);
  g_autoptr (GTimer) timer = g_timer_new ();
  for (guint i = 0; data && (i < MIN_TRANSFERS || g_timer_elapsed (timer, NULL) < TRANSFER_SECONDS); i++)
    {
      double start = g_timer_elapsed (timer, NULL);
      if (!(from_device ? opcl_buffer_read (data, 0, host, size, error)
                        : opcl_buffer_write (data, 0, host, size, error))
          || !opcl_device_finish (setup->device, error))
        return FALSE;
      if (rate == NULL)
        break;
      double seconds = g_timer_elapsed (timer, NULL) - start;
      *rate = MAX (*rate, size * 1e-9 / seconds);
    }
  return data != NULL;
}

/* The stamps must survive the way there and back, of which one direction is timed. */
static gboolean
make_round_trip (BenchSetup *setup, gboolean times_return, guint32 *host, gsize size, double *rate, GError **error)
{
  guint32 seed = g_random_int ();
  stamp (host, size, seed);
  if (!transfer (setup, FALSE, host, size, times_return ? NULL : rate, error))
    return FALSE;

  stamp (host, size, ~seed);
  return transfer (setup, TRUE, host, size, times_return ? rate : NULL, error)
         && (has_stamps (host, size, seed) || fail_as_wrong (error));
}

gboolean
host_measure_transfer (BenchSetup *setup, guint flags, Reading *reading, GError **error)
{
  gsize size = setup->transfer_size;
  guint32 *host = bench_setup_get_host_memory (setup, flags & TRANSFER_PINNED, error);
  if (host == NULL || !make_round_trip (setup, flags & TRANSFER_FROM_DEVICE, host, size, &reading->value, error))
    return FALSE;

  g_autofree char *text = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
  reading->note = g_strdup_printf (_ ("Copying %s"), text);
  return TRUE;
}

static double
read_microseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec * 1e-3;
}

gboolean
host_measure_launch (BenchSetup *setup, guint unused, Reading *reading, GError **error)
{
  const OpclRange range = { 1, { 1 }, { 1 } };
  guint32 counted = 0, launches = 0;
  g_autoptr (OpclKernel) kernel = bench_setup_new_kernel (setup, "count_launch", error);
  g_autoptr (OpclBuffer) counter =
      kernel ? opcl_buffer_new (setup->context, CL_MEM_READ_WRITE, sizeof counted, &counted, error) : NULL;
  if (counter == NULL || !opcl_kernel_set_mem_object (kernel, 0, counter, error)
      || !opcl_kernel_run (kernel, setup->device, &range, error))
    return FALSE;

  double times[MAX_LAUNCHES], last = read_microseconds (), deadline = last + LAUNCH_SECONDS * 1e6;
  while (launches < MIN_LAUNCHES || (launches < MAX_LAUNCHES && last < deadline))
    {
      if (!opcl_kernel_enqueue (kernel, setup->device, &range, NULL, error)
          || !opcl_device_finish (setup->device, error))
        return FALSE;
      double now = read_microseconds ();
      times[launches++] = now - last;
      last = now;
    }
  if (!opcl_buffer_read (counter, 0, &counted, sizeof counted, error))
    return FALSE;
  if (counted != launches + 1)
    return fail_as_wrong (error);

  reading->value = spread_compute (times, launches).median;
  reading->note = g_strdup (_ ("From enqueueing a kernel to knowing that it has ended"));
  return TRUE;
}
