/* Spans are long doubles, since that of two doubles may be more than a double holds. */

#include "app/charts/axis.h"

#include <math.h>

/* A span below this share of its values has too few doubles in it to be marked. */
#define LEAST_SHARE 1e-14

void
axis_cover (Axis *self, double min, double max, double margin)
{
  long double span = (long double) max - min, size = MAX (fabs (min), fabs (max));
  long double extra = span == 0 ? (size == 0 ? 1 : size / 2) : MAX (span * margin, (size * LEAST_SHARE - span) / 2);

  self->from = (double) MAX (-G_MAXDOUBLE, min - extra);
  self->to = (double) MIN (G_MAXDOUBLE, max + extra);
}

static long double
transform (const Axis *self, double value)
{
  return self->is_log ? log10 (value) : value;
}

double
axis_get_pixel (const Axis *self, double value)
{
  long double from = transform (self, self->from);

  return self->start
         + (double) ((transform (self, value) - from) / (transform (self, self->to) - from))
               * (self->end - self->start);
}

static long double
round_step_up (long double least)
{
  long double power = powl (10, floorl (log10l (least))), ratio = least / power;

  return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

/* Plain where that is short, and with just the digits that tell ticks @step apart. */
static void
format_tick (Tick *tick, long double step, long double size, gboolean is_whole)
{
  int last = (int) floorl (log10l (step) + 1e-9), first = (int) floorl (log10l (size) + 1e-9);
  char format[16];

  if (tick->value == 0)
    g_strlcpy (format, "%.0f", sizeof format);
  else if (first >= -4 && first < (is_whole && last < 6 ? 16 : 6))
    g_snprintf (format, sizeof format, "%%.%df", CLAMP (-last, 0, 20));
  else
    g_snprintf (format, sizeof format, "%%.%de", CLAMP (first - last, 0, 16));
  g_ascii_formatd (tick->text, sizeof tick->text, format, tick->value);

  /* "2.5e+06" becomes "2.5e6". */
  char *exponent = strchr (tick->text, 'e');
  if (exponent)
    g_snprintf (exponent + 1, 6, "%d", (int) g_ascii_strtoll (exponent + 1, NULL, 10));
}

guint
axis_get_ticks (const Axis *self, double spacing, Tick ticks[AXIS_MAX_TICKS])
{
  long double from = transform (self, self->from), to = transform (self, self->to);
  long double least = (to - from) / CLAMP (fabs (self->end - self->start) / spacing, 1, AXIS_MAX_TICKS - 1);
  long double step = self->is_log ? ceill (least) : round_step_up (self->is_whole ? MAX (1, least) : least);
  long double first = ceill (from / step - 1e-9);
  guint n = 0;

  for (; n < AXIS_MAX_TICKS && first + n <= to / step + 1e-9; n++)
    {
      long double place = (first + n) * step;

      ticks[n].value = (double) (self->is_log ? powl (10, place) : place);
      if (self->is_log)
        format_tick (&ticks[n], ticks[n].value, ticks[n].value, FALSE);
      else
        format_tick (&ticks[n], step, MAX (fabsl (from), fabsl (to)), self->is_whole);
    }
  return n;
}
