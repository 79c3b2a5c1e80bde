/* Reads the usual decimal number in one pass, many times as fast as strtod(). It is inline for the loop over a table.
 */

#pragma once

#include <float.h>

#include "array/scalar-private.h"

/* So many digits always fit 64 bits. */
#define PLAIN_MAX_DIGITS 19
/* The greatest power of ten that a long double holds exactly. */
#define PLAIN_MAX_POWER 27

ALWAYS_INLINE const char *
plain_take_digits (const char *text, guint64 *digits)
{
  guint64 sum = *digits;
  for (guint digit; (digit = (guchar) *text - (guint) '0') < 10; text++)
    sum = sum * 10 + digit;
  *digits = sum;
  return text;
}

/* Gives up where the error of its own arithmetic could change the result. */
ALWAYS_INLINE gboolean
plain_store_real (Scalar scalar, double sign, guint64 digits, gssize exponent, gpointer value)
{
  static const long double tens[] = { 1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
                                      1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
                                      1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L };
  if (ABS (exponent) > PLAIN_MAX_POWER || scalar == SCALAR_HALF)
    return FALSE;

  if (scalar == SCALAR_FLOAT)
    {
      double ten = (double) tens[ABS (exponent)];
      double real = exponent < 0 ? (double) digits / ten : (double) digits * ten;
      double inner = real * (1 - 4 * DBL_EPSILON), outer = real * (1 + 4 * DBL_EPSILON);
      if (outer > FLT_MAX || (float) inner != (float) outer)
        return FALSE;
      UNALIGNED (float, value) = (float) (sign * real);
      return TRUE;
    }

  long double real = exponent < 0 ? digits / tens[-exponent] : digits * tens[exponent];
  UNALIGNED (double, value) = sign * (double) real;
  return (double) (real * (1 - 4 * LDBL_EPSILON)) == (double) (real * (1 + 4 * LDBL_EPSILON));
}

/* Reads a number such as -12.5e3 at the start of @text into @value, and returns its end. NULL says only that this is a
 * case for scalar_parse(), and @value may then have changed. */
ALWAYS_INLINE const char *
plain_number_read (Scalar scalar, const char *text, gpointer value)
{
  gboolean is_negative = *text == '-';
  guint64 digits = 0;
  const char *start = text + is_negative, *end = plain_take_digits (start, &digits);
  gssize n_digits = end - start, exponent = 0;

  if (scalar_infos[scalar].fraction_bits == 0)
    {
      Whole whole = is_negative ? -(Whole) digits : digits;
      scalar_store_bits (scalar, value, (guint64) whole);
      gboolean fits = whole >= scalar_get_min (scalar) && whole <= scalar_get_max (scalar);
      return n_digits > 0 && n_digits <= PLAIN_MAX_DIGITS && fits ? end : NULL;
    }

  if (*end == '.')
    {
      const char *fraction = end + 1;
      end = plain_take_digits (fraction, &digits);
      exponent = fraction - end;
      n_digits -= exponent;
    }
  if (n_digits == 0)
    return NULL;
  for (const char *c = start; n_digits > PLAIN_MAX_DIGITS; c++)
    if (*c == '0')
      n_digits--;
    else if (*c != '.')
      return NULL;

  if (*end == 'e' || *end == 'E')
    {
      const char *sign = end + 1, *first = sign + (*sign == '-' || *sign == '+');
      guint64 power = 0;
      end = plain_take_digits (first, &power);
      if (end == first || end - first > 3)
        return NULL;
      exponent += *sign == '-' ? -(gssize) power : (gssize) power;
    }
  return plain_store_real (scalar, is_negative ? -1 : 1, digits, exponent, value) ? end : NULL;
}
