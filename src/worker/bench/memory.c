#include "worker/bench/memory.h"

#include <glib/gi18n.h>

#include "worker/bench/gauge.h"

#define GLOBAL_SECONDS 0.06
#define GLOBAL_LAUNCHES 3
#define LOCAL_SECONDS 0.08
#define FILL_FACTOR 2654435761u
#define TAPS 16

/* Loads for each work-item. More of them mean fewer results to write, but a longer tail of the launch. */
static const guint parallel_loads[] = { 64, 256, 0 };
static const guint serial_loads[] = { 16384, 0 };

static guint
get_block_words (const Rig *rig)
{
  return rig->is_serial ? 16 : 4;
}

/* Half of the local tile, in blocks. The tile is 8 KiB. */
static guint
get_span (const Rig *rig)
{
  return 1024 / get_block_words (rig);
}

void
memory_append_source (const Rig *rig, GString *source)
{
  g_string_append_printf (source, "#define BLOCK uint%u\n#define BLOCK_WORDS %u\n#define SPAN %u\n#define TAPS %u\n",
                          get_block_words (rig), get_block_words (rig), get_span (rig), TAPS);
  rig_append_file (source, "memory.cl");
}

/* After one launch, in which the work-items share out the whole of the large buffer. */
static Gauge *
sweep (Rig *rig, const char *kernel, guint loads, GError **error)
{
  OpclBuffer *data = rig_get_data (rig, error);
  gsize items = rig->data_size / (get_block_words (rig) * sizeof (guint32)) / loads;
  g_autoptr (Gauge) gauge = data ? gauge_new (rig, kernel, items, FILL_FACTOR, error) : NULL;
  if (gauge == NULL || !opcl_kernel_set_mem_object (gauge->kernel, 3, data, error)
      || !gauge_launch (gauge, loads, error))
    return NULL;
  return g_steal_pointer (&gauge);
}

static gboolean
verify_global (Gauge *gauge, GError **error)
{
  g_autofree guint32 *sums = gauge_dup_output (gauge, error);
  if (sums == NULL)
    return FALSE;

  guint32 sum = 0;
  for (gsize i = 0; i < gauge->range.global[0]; i++)
    sum += sums[i];
  guint64 words = gauge->rig->data_size / sizeof (guint32);
  return sum == (guint32) (words / 2 * (words - 1) * FILL_FACTOR) || fail_as_wrong (error);
}

static double
get_rate (const Gauge *gauge)
{
  return gauge->best * get_block_words (gauge->rig) * sizeof (guint32) * 1e-9;
}

gboolean
memory_measure_global (Rig *rig, guint unused, Reading *reading, GError **error)
{
  const guint *loads = rig->is_serial ? serial_loads : parallel_loads;
  g_autoptr (Gauge) filler = sweep (rig, "fill_global", *loads, error);
  if (filler == NULL)
    return FALSE;

  for (; *loads; loads++)
    {
      g_autoptr (Gauge) gauge = sweep (rig, "read_global", *loads, error);
      g_autoptr (GTimer) timer = g_timer_new ();
      if (gauge == NULL)
        return FALSE;
      for (guint i = 0; i < GLOBAL_LAUNCHES || g_timer_elapsed (timer, NULL) < GLOBAL_SECONDS; i++)
        if (!gauge_launch (gauge, *loads, error))
          return FALSE;
      if (!verify_global (gauge, error))
        return FALSE;
      g_debug ("%u loads: %.1f", *loads, get_rate (gauge));
      reading->value = MAX (reading->value, get_rate (gauge));
    }

  g_autofree char *size = g_format_size_full (rig->data_size, G_FORMAT_SIZE_IEC_UNITS);
  reading->note = rig->data_size / 4 < rig->cache_size
                      ? g_strdup_printf (_ ("Reading %s, much of which fits the cache"), size)
                      : g_strdup_printf (_ ("Reading %s"), size);
  return TRUE;
}

/* With a stride of 1, the first tap goes round and round the span, and each word holds its block's number. */
static guint32
predict_local (const Rig *rig, guint item, guint rounds)
{
  guint32 span = get_span (rig), firsts = rounds / span * (span * (span - 1) / 2);
  for (guint round = 0; round < rounds % span; round++)
    firsts += (item + round) % span;
  return (firsts * TAPS + rounds * (span * (TAPS - 1) / 2)) * get_block_words (rig);
}

gboolean
memory_measure_local (Rig *rig, guint unused, Reading *reading, GError **error)
{
  g_autoptr (Gauge) gauge = gauge_new (rig, "read_local", rig->items, 1, error);
  if (gauge == NULL || !gauge_run (gauge, LOCAL_SECONDS, error))
    return FALSE;

  gsize group_size = gauge->range.local[0];
  g_autofree guint32 *expected = g_new (guint32, group_size);
  for (guint i = 0; i < group_size; i++)
    expected[i] = predict_local (rig, i, gauge->rounds);
  if (!gauge_verify (gauge, expected, group_size, error))
    return FALSE;

  gboolean is_own = opcl_device_query_number (rig->device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
  reading->value = get_rate (gauge) * TAPS;
  reading->note = g_strdup (is_own ? _ ("Reading, on all compute units") : _ ("Reading ordinary memory in the cache"));
  return TRUE;
}
