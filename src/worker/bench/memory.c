#include "worker/bench/memory.h"

#include <glib/gi18n.h>

#include "worker/bench/timed-kernel.h"

#define GLOBAL_SECONDS 0.06
#define GLOBAL_LAUNCHES 3
#define LOCAL_SECONDS 0.08
#define FILL_FACTOR 2654435761u
#define TAPS 16

/* Loads for each work-item. More of them mean fewer results to write, but a longer tail of the launch. */
static const guint parallel_loads[] = { 64, 256, 0 };
static const guint serial_loads[] = { 16384, 0 };

static guint
get_block_words (const BenchSetup *setup)
{
  return setup->is_serial ? 16 : 4;
}

/* Half of the local tile, in blocks. The tile is 8 KiB. */
static guint
get_span (const BenchSetup *setup)
{
  return 1024 / get_block_words (setup);
}

void
memory_append_source (const BenchSetup *setup, GString *source)
{
  g_string_append_printf (source, "#define BLOCK uint%u\n#define BLOCK_WORDS %u\n#define SPAN %u\n#define TAPS %u\n",
                          get_block_words (setup), get_block_words (setup), get_span (setup), TAPS);
  bench_setup_append_file (source, "memory.cl");
}

/* After one launch, in which the work-items share out the whole of the large buffer. */
static TimedKernel *
sweep (BenchSetup *setup, const char *kernel, guint loads, GError **error)
{
  OpclBuffer *data = bench_setup_get_data (setup, error);
  gsize items = setup->data_size / (get_block_words (setup) * sizeof (guint32)) / loads;
  g_autoptr (TimedKernel) timed = data ? timed_kernel_new (setup, kernel, items, FILL_FACTOR, error) : NULL;
  if (timed == NULL || !opcl_kernel_set_mem_object (timed->kernel, 3, data, error)
      || !timed_kernel_launch (timed, loads, error))
    return NULL;
  return g_steal_pointer (&timed);
}

static gboolean
verify_global (TimedKernel *timed, GError **error)
{
  g_autofree guint32 *sums = timed_kernel_dup_output (timed, error);
  if (sums == NULL)
    return FALSE;

  guint32 sum = 0;
  for (gsize i = 0; i < timed->range.global[0]; i++)
    sum += sums[i];
  guint64 words = timed->setup->data_size / sizeof (guint32);
  return sum == (guint32) (words / 2 * (words - 1) * FILL_FACTOR) || fail_as_wrong (error);
}

static double
get_rate (const TimedKernel *timed)
{
  return timed->best * get_block_words (timed->setup) * sizeof (guint32) * 1e-9;
}

gboolean
memory_measure_global (BenchSetup *setup, guint unused, Reading *reading, GError **error)
{
  const guint *loads = setup->is_serial ? serial_loads : parallel_loads;
  g_autoptr (TimedKernel) filler = sweep (setup, "fill_global", *loads, error);
  if (filler == NULL)
    return FALSE;

  for (; *loads; loads++)
    {
      g_autoptr (TimedKernel) timed = sweep (setup, "read_global", *loads, error);
      g_autoptr (GTimer) timer = g_timer_new ();
      if (timed == NULL)
        return FALSE;
      for (guint i = 0; i < GLOBAL_LAUNCHES || g_timer_elapsed (timer, NULL) < GLOBAL_SECONDS; i++)
        if (!timed_kernel_launch (timed, *loads, error))
          return FALSE;
      if (!verify_global (timed, error))
        return FALSE;
      g_debug ("%u loads: %.1f", *loads, get_rate (timed));
      reading->value = MAX (reading->value, get_rate (timed));
    }

  g_autofree char *size = g_format_size_full (setup->data_size, G_FORMAT_SIZE_IEC_UNITS);
  reading->note = setup->data_size / 4 < setup->cache_size
                      ? g_strdup_printf (_ ("Reading %s, much of which fits the cache"), size)
                      : g_strdup_printf (_ ("Reading %s"), size);
  return TRUE;
}

/* With a stride of 1, the first tap goes round and round the span, and each word holds its block's number. */
static guint32
predict_local (const BenchSetup *setup, guint item, guint rounds)
{
  guint32 span = get_span (setup), firsts = rounds / span * (span * (span - 1) / 2);
  for (guint round = 0; round < rounds % span; round++)
    firsts += (item + round) % span;
  return (firsts * TAPS + rounds * (span * (TAPS - 1) / 2)) * get_block_words (setup);
}

gboolean
memory_measure_local (BenchSetup *setup, guint unused, Reading *reading, GError **error)
{
  g_autoptr (TimedKernel) timed = timed_kernel_new (setup, "read_local", setup->items, 1, error);
  if (timed == NULL || !timed_kernel_run (timed, LOCAL_SECONDS, error))
    return FALSE;

  gsize group_size = timed->range.local[0];
  g_autofree guint32 *expected = g_new (guint32, group_size);
  for (guint i = 0; i < group_size; i++)
    expected[i] = predict_local (setup, i, timed->rounds);
  if (!timed_kernel_verify (timed, expected, group_size, error))
    return FALSE;

  gboolean is_own = opcl_device_query_number (setup->device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
  reading->value = get_rate (timed) * TAPS;
  reading->note = g_strdup (is_own ? _ ("Reading, on all compute units") : _ ("Reading ordinary memory in the cache"));
  return TRUE;
}
