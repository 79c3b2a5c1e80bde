#include "app/project/benchmarks.h"

#include <glib/gi18n.h>

#include "base/tasks.h"
#include "engine/bench/bench.h"

struct _StudioBenchmarks
{
  GObject parent_instance;

  GHashTable *peaks, *failures; /* by the device's id */

  GCancellable *cancellable; /* NULL unless it is busy */
  GPtrArray *queue;          /* of Device */
  guint place;               /* of the one that is being measured */
  Peaks *so_far;
  PeakKind next;
};

G_DEFINE_FINAL_TYPE (StudioBenchmarks, studio_benchmarks, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  GTask *task;
  Peaks *so_far;
  PeakKind next;
} Advance;

static void measure_next (StudioBenchmarks *self);

static void
announce (StudioBenchmarks *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
start_task (StudioBenchmarks *self, Device *device, GTaskThreadFunc work, GCancellable *cancellable,
            GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, NULL);

  g_task_set_task_data (task, device_ref (device), (GDestroyNotify) device_unref);
  task_run_in_thread (task, work);
}

static void
load_in_thread (GTask *task, gpointer self, gpointer device, GCancellable *cancellable)
{
  g_task_return_pointer (task, peaks_load (device), (GDestroyNotify) peaks_free);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer unused)
{
  StudioBenchmarks *self = STUDIO_BENCHMARKS (source);
  const Device *device = g_task_get_task_data (G_TASK (result));
  g_autoptr (Peaks) stored = g_task_propagate_pointer (G_TASK (result), NULL);
  const Peaks *known = studio_benchmarks_get_peaks (self, device);

  if (stored == NULL || (known && known->measured_at >= stored->measured_at))
    return;
  g_hash_table_insert (self->peaks, g_strdup (device->id), g_steal_pointer (&stored));
  announce (self);
}

void
studio_benchmarks_load (StudioBenchmarks *self, Device *device)
{
  start_task (self, device, load_in_thread, NULL, on_loaded);
}

static void
show_advance (gpointer data)
{
  g_autofree Advance *advance = data;
  g_autoptr (GTask) task = advance->task;
  g_autoptr (Peaks) so_far = advance->so_far;
  StudioBenchmarks *self = g_task_get_source_object (task);

  if (g_task_get_completed (task))
    return;
  peaks_free (self->so_far);
  self->so_far = g_steal_pointer (&so_far);
  self->next = advance->next;
  announce (self);
}

static void
on_progress (const Peaks *so_far, PeakKind next, gpointer task)
{
  Advance advance = { g_object_ref (task), peaks_copy (so_far), next };

  g_timeout_add_once (0, show_advance, g_memdup2 (&advance, sizeof advance));
}

static void
measure_in_thread (GTask *task, gpointer self, gpointer device, GCancellable *cancellable)
{
  GError *error = NULL;
  Peaks *peaks = bench_measure (device, on_progress, task, cancellable, &error);

  task_return_or_fail (task, peaks, (GDestroyNotify) peaks_free, error);
}

static void
on_measured (GObject *source, GAsyncResult *result, gpointer unused)
{
  StudioBenchmarks *self = STUDIO_BENCHMARKS (source);
  const Device *device = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  Peaks *peaks = g_task_propagate_pointer (G_TASK (result), &error);

  if (peaks)
    g_hash_table_insert (self->peaks, g_strdup (device->id), peaks);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_hash_table_insert (self->failures, g_strdup (device->id), g_utf8_make_valid (error->message, -1));

  g_clear_pointer (&self->so_far, peaks_free);
  if (++self->place < self->queue->len && !g_cancellable_is_cancelled (self->cancellable))
    measure_next (self);
  else
    {
      g_clear_object (&self->cancellable);
      g_ptr_array_set_size (self->queue, 0);
      self->place = 0;
    }
  announce (self);
}

static void
measure_next (StudioBenchmarks *self)
{
  Device *device = self->queue->pdata[self->place];

  g_hash_table_remove (self->failures, device->id);
  self->so_far = peaks_new ();
  self->next = 0;
  start_task (self, device, measure_in_thread, self->cancellable, on_measured);
}

void
studio_benchmarks_add (StudioBenchmarks *self, Device *device)
{
  g_ptr_array_add (self->queue, device_ref (device));
  if (self->cancellable == NULL)
    {
      self->cancellable = g_cancellable_new ();
      measure_next (self);
    }
  announce (self);
}

void
studio_benchmarks_stop (StudioBenchmarks *self)
{
  g_cancellable_cancel (self->cancellable);
}

gboolean
studio_benchmarks_is_busy (StudioBenchmarks *self)
{
  return self->cancellable != NULL;
}

char *
studio_benchmarks_describe_progress (StudioBenchmarks *self, double *fraction)
{
  g_autofree char *name = g_utf8_make_valid (((Device *) self->queue->pdata[self->place])->title, -1);

  *fraction = (self->place + (double) self->next / N_PEAKS) / self->queue->len;
  /* Translators: a figure such as "Single precision", and a device. */
  return g_strdup_printf (_ ("Measuring “%s” on %s…"), _ (peak_get_info (self->next)->title), name);
}

const Peaks *
studio_benchmarks_get_peaks (StudioBenchmarks *self, const Device *device)
{
  return g_hash_table_lookup (self->peaks, device->id);
}

const Peaks *
studio_benchmarks_get_peaks_so_far (StudioBenchmarks *self, const Device *device)
{
  return self->so_far && g_str_equal (((Device *) self->queue->pdata[self->place])->id, device->id) ? self->so_far
                                                                                                    : NULL;
}

const char *
studio_benchmarks_get_failure (StudioBenchmarks *self, const Device *device)
{
  return g_hash_table_lookup (self->failures, device->id);
}

/* A benchmark's task holds a reference, so none is under way by now. */
static void
studio_benchmarks_finalize (GObject *object)
{
  StudioBenchmarks *self = STUDIO_BENCHMARKS (object);

  g_hash_table_unref (self->peaks);
  g_hash_table_unref (self->failures);
  g_ptr_array_unref (self->queue);
  G_OBJECT_CLASS (studio_benchmarks_parent_class)->finalize (object);
}

static void
studio_benchmarks_class_init (StudioBenchmarksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_benchmarks_finalize;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_BENCHMARKS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_benchmarks_init (StudioBenchmarks *self)
{
  self->peaks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) peaks_free);
  self->failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->queue = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
}

static void
release (gpointer shared, GObject *engine)
{
  g_clear_object ((StudioBenchmarks **) shared);
}

StudioBenchmarks *
studio_benchmarks_get (Engine *engine)
{
  static StudioBenchmarks *shared;

  if (shared == NULL)
    {
      shared = g_object_new (STUDIO_TYPE_BENCHMARKS, NULL);
      g_object_weak_ref (G_OBJECT (engine), release, &shared);
    }
  return shared;
}
