/* Reads the usual decimal number, such as -12.5e3, many times as fast as strtod(), and leaves rare cases to
 * scalar_parse(). It is inline for the loop over a table. */

#pragma once

#include <float.h>

#include "array/scalar-private.h"

/* So many digits always fit 64 bits. */
#define DECIMAL_MAX_DIGITS 19
/* The greatest power of ten that a long double holds exactly. */
#define DECIMAL_MAX_POWER 27
#define DECIMAL_POWERS                                                                                                 \
  1e0L, 1e1L, 1e2L, 1e3L, 1e4L, 1e5L, 1e6L, 1e7L, 1e8L, 1e9L, 1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L,  \
      1e18L, 1e19L, 1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L

/* sign × digits × 10^exponent. It is packed, since a table's row may hold millions. */
typedef struct __attribute__ ((packed, aligned (4)))
{
  guint64 digits;
  gint16 exponent;
  gint8 sign; /* 1 or -1; 0 if this is no number */
  guint8 has_point;
} Decimal;

ALWAYS_INLINE const char *
decimal_take_digits (const char *text, guint64 *digits)
{
  guint64 sum = *digits;
  for (guint digit; (digit = (guchar) *text - (guint) '0') < 10; text++)
    sum = sum * 10 + digit;
  *digits = sum;
  return text;
}

/* Fills in @self from the number at the start of @text, and returns its end; or NULL. */
ALWAYS_INLINE const char *
decimal_scan (const char *text, Decimal *self)
{
  gboolean is_negative = *text == '-';
  guint64 digits = 0;
  const char *start = text + is_negative, *end = decimal_take_digits (start, &digits);
  gssize n_digits = end - start, exponent = 0;

  gboolean has_point = *end == '.';
  if (has_point)
    {
      const char *fraction = end + 1;
      end = decimal_take_digits (fraction, &digits);
      exponent = fraction - end;
      n_digits -= exponent;
    }
  if (n_digits == 0)
    return NULL;
  for (const char *c = start; n_digits > DECIMAL_MAX_DIGITS; c++)
    if (*c == '0')
      n_digits--;
    else if (*c != '.')
      return NULL;

  if (*end == 'e' || *end == 'E')
    {
      const char *sign = end + 1, *first = sign + (*sign == '-' || *sign == '+');
      guint64 power = 0;
      end = decimal_take_digits (first, &power);
      if (end == first || end - first > 3)
        return NULL;
      exponent += *sign == '-' ? -(gssize) power : (gssize) power;
    }
  *self = (Decimal){ digits, (gint16) exponent, is_negative ? -1 : 1, has_point };
  return ABS (exponent) <= DECIMAL_MAX_POWER ? end : NULL;
}

/* Writes the number to @value as a @scalar. It gives up if that does not fit, or if the error of its own arithmetic
 * could change the result. @value may then have changed. */
ALWAYS_INLINE gboolean
decimal_store (const Decimal *self, Scalar scalar, gpointer value)
{
  static const double tens[] = { DECIMAL_POWERS };
  static const long double long_tens[] = { DECIMAL_POWERS };
  guint64 digits = self->digits;
  int exponent = self->exponent, sign = self->sign;

  if (scalar == SCALAR_FLOAT)
    {
      double real = exponent < 0 ? (double) digits / tens[-exponent] : (double) digits * tens[exponent];
      double inner = real * (1 - 4 * DBL_EPSILON), outer = real * (1 + 4 * DBL_EPSILON);
      if (outer > FLT_MAX || (float) inner != (float) outer)
        return FALSE;
      UNALIGNED (float, value) = (float) (sign * real);
      return TRUE;
    }
  if (scalar == SCALAR_DOUBLE)
    {
      long double real = exponent < 0 ? digits / long_tens[-exponent] : digits * long_tens[exponent];
      UNALIGNED (double, value) = sign * (double) real;
      return (double) (real * (1 - 4 * LDBL_EPSILON)) == (double) (real * (1 + 4 * LDBL_EPSILON));
    }

  Int128 whole = sign * (Int128) digits;
  scalar_store_bits (scalar, value, (guint64) whole);
  return scalar != SCALAR_HALF && exponent == 0 && whole >= scalar_get_min (scalar) && whole <= scalar_get_max (scalar);
}
