#include "engine/result/measurement.h"

#include <glib/gi18n.h>
#include <math.h>

/* The same binary differs by about this much from one process to the next, through where its memory lies. */
#define LEAST_CHANGE 0.02

Measurement *
measurement_new (const RepeatTimes *repeats, guint n_steps)
{
  const double *times = repeats->ms.items;
  guint count = repeats->ms.len / n_steps;
  if (count == 0 || repeats->end > REPEAT_GAVE_UP)
    return NULL;

  Measurement *self = g_atomic_rc_box_new0 (Measurement);
  self->warm_up = repeats->warm_up;
  self->end = repeats->end;
  self->steps = g_array_new (FALSE, FALSE, sizeof (Spread));
  self->times = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), count);

  g_autofree double *column = g_new (double, count);
  for (guint step = 0; step < n_steps; step++)
    {
      for (gsize run = 0; run < count; run++)
        {
          column[run] = times[run * n_steps + step];
          g_array_index (self->times, double, run) += column[run];
        }
      Spread spread = spread_compute (column, count);
      g_array_append_val (self->steps, spread);
    }
  self->total = spread_compute ((const double *) self->times->data, count);
  return self;
}

Measurement *
measurement_ref (Measurement *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
measurement_clear (gpointer data)
{
  Measurement *self = data;
  g_array_unref (self->steps);
  g_array_unref (self->times);
}

void
measurement_unref (Measurement *self)
{
  g_atomic_rc_box_release_full (self, measurement_clear);
}

char *
measurement_format_figure (double value, const char *unit)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  const char *format = value >= 99.95 || value == 0 ? "%.0f" : "%#.3g";
  return g_strconcat (g_ascii_formatd (text, sizeof text, format, value), unit, NULL);
}

char *
measurement_format_share (double share)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strconcat (g_ascii_formatd (text, sizeof text, share >= 0.0995 ? "%.0f" : "%.1f", share * 100), "%", NULL);
}

char *
measurement_format_time (double ms)
{
  if (ms >= 1000)
    return measurement_format_figure (ms / 1000, " s");
  return ms >= 0.1 || ms == 0 ? measurement_format_figure (ms, " ms") : measurement_format_figure (ms * 1000, " µs");
}

char *
measurement_format (const Spread *spread)
{
  g_autofree char *time = measurement_format_time (spread->median);
  g_autofree char *share = measurement_format_share (spread_get_uncertainty (spread));
  return spread->count < SPREAD_MIN_COUNT ? g_steal_pointer (&time) : g_strdup_printf ("%s ± %s", time, share);
}

char *
measurement_describe_end (const Measurement *self)
{
  guint n = self->total.count;
  switch (self->end)
    {
    case REPEAT_STABLE:
      return g_strdup_printf (
          ngettext ("The median was stable after %u run.", "The median was stable after %u runs.", n), n);
    case REPEAT_COUNTED:
      return g_strdup_printf (ngettext ("%u run was timed.", "%u runs were timed.", n), n);
    case REPEAT_OUT_OF_TIME:
      return g_strdup_printf (ngettext ("Time ran out after %u run, so the median is less certain than was asked.",
                                        "Time ran out after %u runs, so the median is less certain than was asked.", n),
                              n);
    default:
      return g_strdup (_ ("It was too slow to be worth timing further."));
    }
}

const char *
repeat_end_get_name (RepeatEnd end)
{
  static const char *const names[] = { "stable", "counted", "out-of-time", "gave-up" };
  return names[end];
}

Change
change_judge (const Spread *before, const Spread *after)
{
  double scatter =
      (before->upper_quartile - before->lower_quartile + after->upper_quartile - after->lower_quartile) / 2;
  if (MIN (before->count, after->count) < SPREAD_MIN_COUNT
      || fabs (after->median - before->median) <= MAX (scatter, LEAST_CHANGE * MAX (before->median, after->median)))
    return CHANGE_UNCLEAR;
  if (after->high < before->low)
    return CHANGE_FASTER;
  return after->low > before->high ? CHANGE_SLOWER : CHANGE_UNCLEAR;
}

char *
change_describe (const Spread *before, const Spread *after)
{
  Change change = change_judge (before, after);
  if (change == CHANGE_UNCLEAR)
    return g_strdup (_ ("no clear difference"));

  g_autofree char *factor =
      measurement_format_figure (MAX (before->median, after->median) / MIN (before->median, after->median), "×");
  return g_strdup_printf (change == CHANGE_FASTER ? _ ("%s faster") : _ ("%s slower"), factor);
}

const char *
change_get_name (Change change)
{
  static const char *const names[] = { "unclear", "faster", "slower" };
  return names[change];
}
