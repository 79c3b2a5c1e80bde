#include "engine/experiment/slider.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/fault.h"
#include "engine/experiment/number.h"

/* Integers up to here are exact in a double, and are printed in full. */
#define LARGEST 1e15
/* The least number of values that a slider without a step has, or a log one in each power of ten. */
#define FINENESS 1000

static gboolean
take_word (const char **text, const char *word)
{
  *text += strspn (*text, " \t");
  if (g_ascii_strncasecmp (*text, word, strlen (word)) != 0)
    return FALSE;
  *text += strlen (word);
  return TRUE;
}

static gboolean
take_number (const char **text, double *value, gboolean *is_integer)
{
  Number number;

  *text += strspn (*text, " \t");
  if (!number_read (text, &number, NULL))
    return FALSE;
  *value = number.real;
  *is_integer &= !number.is_float;
  return TRUE;
}

static gboolean
read_words (const char *text, Slider *self)
{
  gboolean unused = FALSE;
  gboolean ok = take_number (&text, &self->min, &self->is_integer) && take_word (&text, "to")
                && take_number (&text, &self->max, &self->is_integer);

  while (ok)
    if (take_word (&text, "step"))
      ok = take_number (&text, &self->step, &self->is_integer) && self->step > 0;
    else if (take_word (&text, "play"))
      ok = take_number (&text, &self->speed, &unused) && self->speed > 0;
    else if (take_word (&text, "across"))
      ok = take_number (&text, &self->across, &unused) && isfinite (self->across);
    else if (take_word (&text, "down"))
      ok = take_number (&text, &self->down, &unused) && isfinite (self->down);
    else if (take_word (&text, "wheel"))
      self->is_zoom = TRUE;
    else if (take_word (&text, "log"))
      self->is_log = TRUE;
    else
      return *text == '\0';
  return FALSE;
}

gboolean
slider_parse (const char *text, Slider *self, GError **error)
{
  *self = (Slider){ .is_integer = TRUE };
  if (!read_words (text, self))
    return refuse (error,
                   _ ("\"%s\" is not a slider. Write its ends, as in \"0 to 10\", and then any of \"step 2\", \"log\" "
                      "and \"play 30\", with numbers above zero."),
                   text);
  if (self->min >= self->max)
    return refuse (error, _ ("A slider must end above its start. Write the smaller number first."));
  if (MAX (MAX (-self->min, self->max), self->speed) > LARGEST || (self->step > 0 && self->step < 1 / LARGEST))
    return refuse (error, _ ("A slider's numbers can be at most 1e15, and its step at least 1e-15. Scale the value "
                             "in a formula."));
  if (self->is_log && self->min <= 0)
    return refuse (error, _ ("A log scale cannot reach zero. Start above zero, or leave out \"log\"."));
  if (self->is_zoom && self->min <= 0)
    return refuse (error, _ ("The wheel multiplies a param, so its slider must start above zero."));
  if (self->step > self->max - self->min)
    return refuse (error, _ ("The step is longer than the slider. Use a smaller one."));

  if (self->is_integer && self->step == 0)
    self->step = 1;
  return TRUE;
}

static char *
write_number (double value, gboolean is_integer)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  GString *text = g_string_new (NULL);

  /* Fifteen digits drop the noise of 3 * 0.1, and adding zero the sign of -0. */
  value = g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", value), NULL) + 0.0;
  number_append (&(Number){ !is_integer, llround (value), value }, text);
  return g_string_free (text, FALSE);
}

char *
slider_suggest (const char *name, double value, gboolean is_integer)
{
  if (g_strv_contains ((const char *[]){ "t", "time", "frame", NULL }, name))
    return g_strdup (is_integer ? "0 to 999 play 30" : "0.0 to 60.0 play 1");

  double end = value == 0 && !is_integer ? 1 : pow (10, ceil (log10 (MAX (2 * fabs (value), is_integer ? 10 : 0))));
  g_autofree char *min = write_number (value < 0 ? -MIN (end, LARGEST) : 0, is_integer);
  g_autofree char *max = write_number (MIN (end, LARGEST), is_integer);
  return g_strconcat (min, " to ", max, NULL);
}

double
slider_get_position (const Slider *self, double value)
{
  value = CLAMP (value, self->min, self->max);
  return self->is_log ? (log (value) - log (self->min)) / (log (self->max) - log (self->min))
                      : (value - self->min) / (self->max - self->min);
}

double
slider_get_value (const Slider *self, double position)
{
  return self->is_log ? pow (self->min, 1 - position) * pow (self->max, position)
                      : self->min * (1 - position) + self->max * position;
}

double
slider_advance (const Slider *self, double value, double seconds)
{
  /* The last step is shown for as long as the others, each from half a step before it. */
  double start = self->min - self->step / 2;
  return start + fmod (MAX (value, start) - start + self->speed * seconds, self->max - self->min + self->step);
}

char *
slider_format (const Slider *self, double value)
{
  value = CLAMP (value, self->min, self->max);

  double span = self->max - self->min;
  double unit = pow (10, floor (log10 ((self->is_log ? MIN (value, span) : span) / FINENESS)));
  if (self->step > 0)
    {
      value = self->min + round ((value - self->min) / self->step) * self->step;
      /* Near zero, that sum leaves noise in the first digits. */
      unit = pow (10, floor (log10 (MAX (fabs (self->min), self->step))) - 12);
    }
  if (!self->is_integer && unit > 0)
    value = round (value / unit) * unit;
  return write_number (CLAMP (value, self->min, self->max), self->is_integer);
}

char *
slider_format_finely (const Slider *self, double value, double precision)
{
  double unit = pow (10, floor (log10 (precision)));

  value = unit > 0 && !self->is_integer ? round (value / unit) * unit : value;
  return write_number (CLAMP (value, self->min, self->max), self->is_integer);
}
