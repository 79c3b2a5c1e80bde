#include "engine/experiment/number.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/fault.h"

static gboolean
set_integer (Number *self, gint64 value, gboolean overflowed, GError **error)
{
  *self = (Number){ .integer = value, .real = (double) value };
  return !overflowed || refuse (error, _ ("A value does not fit a 64-bit integer. Use smaller numbers, or floats."));
}

static gboolean
set_float (Number *self, double value, GError **error)
{
  *self = (Number){ .is_float = TRUE, .real = value };
  return isfinite (value) || refuse (error, _ ("A value is too large for a float. Use smaller numbers."));
}

gboolean
number_read (const char **text, Number *number, GError **error)
{
  const char *digits = *text + (**text == '-' || **text == '+');
  char *integer_end, *float_end;

  if (!g_ascii_isdigit (digits[digits[0] == '.']))
    return refuse (error, _ ("A number, a name or \"(\" is missing."));

  double real = g_ascii_strtod (*text, &float_end);
  errno = 0;
  gint64 integer = g_ascii_strtoll (*text, &integer_end, g_ascii_strncasecmp (digits, "0x", 2) == 0 ? 16 : 10);
  gboolean overflowed = errno == ERANGE;

  *text = float_end;
  if (integer_end == float_end)
    return set_integer (number, integer, overflowed, error);

  *text += **text == 'f' || **text == 'F';
  return set_float (number, real, error);
}

void
number_append (const Number *self, GString *text)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!self->is_float)
    {
      g_string_append_printf (text, "%" G_GINT64_FORMAT, self->integer);
      return;
    }

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, formats[i], self->real), NULL) == self->real)
      break;
  g_string_append (text, digits);
  if (strpbrk (digits, ".e") == NULL)
    g_string_append (text, ".0");
}

static gboolean
operate_on_integers (Number *self, char symbol, gint64 b, GError **error)
{
  gint64 a = self->integer, result;
  gboolean overflowed = FALSE;

  if (symbol == '+')
    overflowed = __builtin_add_overflow (a, b, &result);
  else if (symbol == '-')
    overflowed = __builtin_sub_overflow (a, b, &result);
  else if (symbol == '*' || (symbol == '/' && b == -1))
    overflowed = __builtin_mul_overflow (a, b, &result);
  else if (symbol == '/')
    result = a / b;
  else
    result = b == -1 ? 0 : a % b;
  return set_integer (self, result, overflowed, error);
}

gboolean
number_operate (Number *self, char symbol, const Number *other, GError **error)
{
  double a = self->real, b = other->real;

  if ((symbol == '/' || symbol == '%') && b == 0)
    return refuse (error, _ ("It divides by zero."));
  if (!self->is_float && !other->is_float)
    return operate_on_integers (self, symbol, other->integer, error);

  switch (symbol)
    {
    case '+':
      return set_float (self, a + b, error);
    case '-':
      return set_float (self, a - b, error);
    case '*':
      return set_float (self, a * b, error);
    case '/':
      return set_float (self, a / b, error);
    default:
      return set_float (self, fmod (a, b), error);
    }
}

gboolean
number_round_up (Number *self, const Number *multiple, GError **error)
{
  if (multiple->real <= 0)
    return refuse (error, _ ("The second value of roundup must be above zero."));
  if (multiple->is_float)
    return set_float (self, ceil (self->real / multiple->real) * multiple->real, error);

  if (self->is_float)
    {
      gboolean fits = fabs (self->real) < 0x1p63;
      if (!set_integer (self, fits ? (gint64) ceil (self->real) : 0, !fits, error))
        return FALSE;
    }

  gint64 rest = self->integer % multiple->integer;
  return operate_on_integers (self, '+', rest > 0 ? multiple->integer - rest : -rest, error);
}

gboolean
number_min (Number *self, const Number *other, GError **error)
{
  if (self->is_float || other->is_float)
    return set_float (self, MIN (self->real, other->real), error);
  return set_integer (self, MIN (self->integer, other->integer), FALSE, error);
}

gboolean
number_max (Number *self, const Number *other, GError **error)
{
  if (self->is_float || other->is_float)
    return set_float (self, MAX (self->real, other->real), error);
  return set_integer (self, MAX (self->integer, other->integer), FALSE, error);
}
