#include "engine/bench/bench.h"

#include <glib/gi18n.h>
#include <sched.h>
#include <unistd.h>

#include "base/fault.h"

/* For one figure, with the build that the first one includes. */
#define TIMEOUT 60

/* On a busy machine PoCL's threads often wake on one core, which halves a short launch's rate, unless each is bound to
 * its own. That would override a narrower set of cores that the user chose, which we cannot see on another machine. */
static GVariant *
make_environment (const Device *device)
{
  cpu_set_t cores;
  if (device->machine || g_getenv ("POCL_AFFINITY") || sched_getaffinity (0, sizeof cores, &cores) != 0
      || CPU_COUNT (&cores) < sysconf (_SC_NPROCESSORS_ONLN))
    return NULL;
  return g_variant_new_parsed ("{'POCL_AFFINITY': '1'}");
}

static gboolean
is_loss (const GError *error)
{
  return g_error_matches (error, FAULT, FAULT_CRASH) || g_error_matches (error, FAULT, FAULT_TIMEOUT);
}

static void
explain_loss (Helper *worker, GError **error)
{
  g_autofree char *how = g_steal_pointer (&(*error)->message);
  (*error)->message =
      (*error)->code == FAULT_CRASH
          ? g_strdup_printf (_ ("The driver crashed during this measurement (%s). Update it."), how)
          : g_strdup_printf (_ ("The driver hung during this measurement (%s). Update it, or free the device."), how);
  worker_add_last_words (worker, error);
}

static gboolean
measure (Device *device, PeakKind kind, Peak *peak, GCancellable *cancellable, GError **error)
{
  g_autoptr (Helper) worker = supervisor_get_worker (device->supervisor, NULL, cancellable, error);
  if (worker == NULL)
    return FALSE;

  g_autoptr (MeasureReply) reply =
      helper_perform (worker, &call_measure, &(MeasureRequest){ device->number, peak_get_info (kind)->key }, TIMEOUT,
                      cancellable, error);
  if (reply == NULL)
    {
      if (is_loss (*error))
        explain_loss (worker, error);
      return FALSE;
    }
  peak->value = reply->value;
  peak->note = g_steal_pointer (&reply->note);
  peak->state = peak->value > 0 ? PEAK_MEASURED : PEAK_UNSUPPORTED;
  return TRUE;
}

Peaks *
bench_measure (Device *device, BenchProgress progress, gpointer data, GCancellable *cancellable, GError **error)
{
  if (device->is_simulator)
    {
      refuse (error, _ ("The simulator's speed says nothing about any hardware. Choose another device."));
      return NULL;
    }

  /* Its own worker gives the large buffers back when it ends, and leaves the warm one's programs alone. */
  g_autoptr (Device) own = device_new_sibling (device, make_environment (device));
  g_autoptr (Peaks) peaks = peaks_new ();
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GError) first_failure = NULL;
  gboolean any = FALSE;

  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    {
      g_autoptr (GError) failure = NULL;
      Peak *peak = &peaks->figures[kind];
      if (progress)
        progress (peaks, kind, data);
      if (measure (own, kind, peak, cancellable, &failure))
        {
          any |= peak->state == PEAK_MEASURED;
          continue;
        }
      if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED) || g_error_matches (failure, FAULT, FAULT_LOST))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      *peak = (Peak){ PEAK_FAILED, 0, g_utf8_make_valid (failure->message, -1),
                      is_loss (failure) || g_error_matches (failure, FAULT, FAULT_KILLED) };
      if (first_failure == NULL)
        first_failure = g_steal_pointer (&failure);
    }
  if (!any)
    {
      if (first_failure)
        g_propagate_error (error, g_steal_pointer (&first_failure));
      else
        refuse (error, _ ("The device gave no figure at all. \"opcl doctor\" tells whether it works."));
      return NULL;
    }

  peaks->measured_at = g_get_real_time () / G_USEC_PER_SEC;
  peaks->seconds = g_timer_elapsed (timer, NULL);

  /* The figures are good even where the cache cannot be written. */
  peaks_save (peaks, device, NULL);
  return g_steal_pointer (&peaks);
}
