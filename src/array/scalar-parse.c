#include "array/scalar-private.h"

#include <fenv.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>

#include "array/decimal.h"
#include "base/fault.h"

/* Any exponent beyond this means the same: no text has that many digits. */
#define EXPONENT_LIMIT (G_GINT64_CONSTANT (1) << 48)

/* A number's text, taken apart. */
typedef struct
{
  char sign;          /* '+', '-' or 0 */
  gboolean is_finite; /* the rest is for finite ones */
  gboolean is_hex;
  gboolean is_plain;        /* neither a point nor an exponent */
  const char *digits, *end; /* with the point, if there is one */
  gint64 n_whole_digits;
  gint64 exponent;
} Numeral;

static const char *
skip_spaces (const char *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

static inline gboolean
take_word (const char **text, const char *word)
{
  gsize length = 0;
  for (; word[length] != '\0'; length++)
    if ((*text)[length] != word[length]
        && !(g_ascii_isupper ((*text)[length]) && (*text)[length] - 'A' + 'a' == word[length]))
      return FALSE;
  *text += length;
  return TRUE;
}

static char
take_sign (const char **text)
{
  return **text == '+' || **text == '-' ? *(*text)++ : 0;
}

static gint64
take_digits (const char **text, gboolean is_hex)
{
  const char *start = *text;
  while (is_hex ? g_ascii_isxdigit (**text) : g_ascii_isdigit (**text))
    (*text)++;
  return *text - start;
}

static gboolean
take_exponent (const char **text, gint64 *exponent)
{
  char sign = take_sign (text);
  if (!g_ascii_isdigit (**text))
    return FALSE;
  for (; g_ascii_isdigit (**text); (*text)++)
    *exponent = MIN (*exponent * 10 + (**text - '0'), EXPONENT_LIMIT);
  if (sign == '-')
    *exponent = -*exponent;
  return TRUE;
}

static gboolean
scan (const char *text, Numeral *numeral)
{
  text = skip_spaces (text);
  *numeral = (Numeral){ .sign = take_sign (&text) };
  if (take_word (&text, "nan") || take_word (&text, "infinity") || take_word (&text, "inf"))
    return *skip_spaces (text) == '\0';

  numeral->is_finite = TRUE;
  numeral->is_hex = take_word (&text, "0x");
  numeral->digits = text;
  numeral->n_whole_digits = take_digits (&text, numeral->is_hex);
  gint64 n_fraction_digits = take_word (&text, ".") ? take_digits (&text, numeral->is_hex) : 0;
  numeral->end = text;
  if (numeral->n_whole_digits + n_fraction_digits == 0)
    return FALSE;
  if (take_word (&text, numeral->is_hex ? "p" : "e") && !take_exponent (&text, &numeral->exponent))
    return FALSE;
  numeral->is_plain = text - numeral->digits == numeral->n_whole_digits;
  return *skip_spaces (text) == '\0';
}

gboolean
scalar_is_number (const char *text)
{
  Numeral numeral;
  return scan (text, &numeral);
}

/* Exact, with no float on the way. Fails for a fraction, and past 64 bits. Hex goes bit by bit, as its exponent does.
 */
static gboolean
get_magnitude (const Numeral *numeral, Int128 *magnitude)
{
  int base = numeral->is_hex ? 2 : 10, places_per_digit = numeral->is_hex ? 4 : 1;
  gint64 whole_places = numeral->n_whole_digits * places_per_digit + numeral->exponent;

  *magnitude = 0;
  for (const char *c = numeral->digits; c < numeral->end; c++)
    for (int place = places_per_digit - 1; place >= 0 && *c != '.'; place--)
      {
        int digit = numeral->is_hex ? g_ascii_xdigit_value (*c) >> place & 1 : *c - '0';
        if (whole_places-- > 0)
          *magnitude = *magnitude * base + digit;
        else if (digit != 0)
          return FALSE;
        if (*magnitude > G_MAXUINT64)
          return FALSE;
      }
  for (; whole_places > 0 && *magnitude != 0 && *magnitude <= G_MAXUINT64; whole_places--)
    *magnitude *= base;
  return *magnitude <= G_MAXUINT64;
}

static gboolean
read_integer (Scalar self, const Numeral *numeral, gpointer value)
{
  Int128 whole;
  if (!numeral->is_finite || !get_magnitude (numeral, &whole))
    return FALSE;
  if (numeral->sign == '-')
    whole = -whole;

  gboolean gives_bits = numeral->is_hex && numeral->is_plain && numeral->sign == 0;
  Int128 min = scalar_get_min (self), max = scalar_get_max (self);
  if (whole < min || whole > (gives_bits ? max - min : max))
    return FALSE;
  scalar_store_bits (self, value, whole);
  return TRUE;
}

static locale_t
get_c_locale (void)
{
  static locale_t locale;
  if (g_once_init_enter (&locale))
    g_once_init_leave (&locale, newlocale (LC_ALL_MASK, "C", NULL));
  return locale;
}

/* Of the two doubles around the number, the one with an odd last bit. Unlike the nearest, it never lands on a tie
 * between two halves that the number itself is not on. */
static double
read_rounding_to_odd (const char *text)
{
  int mode = fegetround ();
  fesetround (FE_DOWNWARD);
  double below = strtod_l (text, NULL, get_c_locale ());
  fesetround (FE_UPWARD);
  double above = strtod_l (text, NULL, get_c_locale ());
  fesetround (mode);
  return UNALIGNED (guint64, &below) & 1 ? below : above;
}

static gboolean
read_float (Scalar self, const Numeral *numeral, const char *text, gpointer value)
{
  guint64 read;
  if (self == SCALAR_HALF)
    UNALIGNED (guint16, &read) = half_from_double (read_rounding_to_odd (text));
  else if (self == SCALAR_FLOAT)
    UNALIGNED (float, &read) = strtof_l (text, NULL, get_c_locale ());
  else
    UNALIGNED (double, &read) = strtod_l (text, NULL, get_c_locale ());

  if (numeral->is_finite && isinf (scalar_to_double (self, &read)))
    return FALSE;
  memcpy (value, &read, scalar_get_size (self));
  return TRUE;
}

gboolean
scalar_parse (Scalar self, const char *text, gpointer value, GError **error)
{
  guint64 plain;
  Decimal decimal;
  const char *end = decimal_scan (text, &decimal);
  if (end && *end == '\0' && decimal_store (&decimal, self, &plain))
    {
      memcpy (value, &plain, scalar_get_size (self));
      return TRUE;
    }

  Numeral numeral;
  if (!scan (text, &numeral))
    return refuse (error, _ ("\"%s\" is not a number. Write one like 3, -2.5, 1e-6, 0xff, nan or inf."), text);
  if (scalar_is_float (self) ? read_float (self, &numeral, skip_spaces (text), value)
                             : read_integer (self, &numeral, value))
    return TRUE;

  g_autofree char *range = scalar_describe_range (self);
  /* Translators: the last %s is a sentence such as "Type uchar holds whole numbers from 0 to 255." */
  return refuse (error, _ ("%s does not fit type %s. %s"), text, scalar_get_name (self), range);
}
