#include "base/waiting.h"

#include <glib/gi18n.h>

#define STOP_LATENCY (20 * G_TIME_SPAN_MILLISECOND)

gboolean
fail_as_stopped (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Stopped."));
  return FALSE;
}

gboolean
wait_or_stop (GCond *condition, GMutex *lock, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_is_cancelled (cancellable))
    return fail_as_stopped (error);
  g_cond_wait_until (condition, lock, g_get_monotonic_time () + STOP_LATENCY);
  return TRUE;
}
