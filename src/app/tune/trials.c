#include "app/tune/trials.h"

#include <glib/gi18n.h>

#include "engine/result/measurement.h"

/* A fault of the kernel says more than a size that was not allowed. */
static int
get_class (const TuneTrial *trial)
{
  if (trial->message)
    return trial->outcome == TUNE_ILLEGAL ? 4 : 3;
  return trial->is_best ? 0 : trial->is_tied ? 1 : 2;
}

gboolean
trials_is_ahead (const TuneTrial *trial, const TuneTrial *other)
{
  if (other == NULL)
    return TRUE;
  if (get_class (trial) != get_class (other))
    return get_class (trial) < get_class (other);
  return trial->time_ms < other->time_ms;
}

TuneTrial *
trials_find_leader (const GPtrArray *trials)
{
  TuneTrial *leader = NULL;

  for (guint i = 0; i < trials->len; i++)
    if (trials_is_ahead (trials->pdata[i], leader))
      leader = trials->pdata[i];
  return leader && leader->message == NULL ? leader : NULL;
}

char *
trials_explain (const TuneTrial *trial)
{
  g_autofree char *values = tune_trial_describe (trial);
  g_autofree char *time = measurement_format_time (trial->time_ms);
  g_autofree char *low = measurement_format_time (trial->low_ms);
  g_autofree char *high = measurement_format_time (trial->high_ms);
  g_autofree char *timing = g_strdup_printf (
      /* Translators: a time, the two ends of its likely range, and a count. */
      ngettext ("%s (%s to %s) in %u run.", "%s (%s to %s) in %u runs.", trial->n_runs), time, low, high,
      trial->n_runs);
  g_autofree char *text = g_strjoin ("\n", values, trial->message ? trial->message : timing, NULL);

  return g_utf8_make_valid (text, -1);
}
