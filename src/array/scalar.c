#include "array/scalar-private.h"

#include <glib/gi18n.h>

#define HALF_INFINITY 0x7c00
#define HALF_NAN 0x7e00

const char *
scalar_get_name (Scalar self)
{
  return scalar_infos[self].name;
}

gsize
scalar_get_size (Scalar self)
{
  return scalar_infos[self].size;
}

gboolean
scalar_is_float (Scalar self)
{
  return scalar_infos[self].fraction_bits > 0;
}

gboolean
scalar_is_signed (Scalar self)
{
  return scalar_infos[self].is_signed;
}

double
scalar_to_double (Scalar self, gconstpointer value)
{
  return scalar_load_double (self, value);
}

guint16
half_from_double (double value)
{
  guint16 sign = signbit (value) ? 0x8000 : 0;
  double magnitude = fabs (value);
  if (isnan (value))
    return sign | HALF_NAN;
  if (magnitude >= 65520)
    return sign | HALF_INFINITY;

  /* Counted in steps of its own binade. A count that rounds up to 2048 carries into the exponent. */
  int exponent = magnitude < 0x1p-14 ? -14 : ilogb (magnitude);
  return sign | (((exponent + 14) << 10) + (int) rint (ldexp (magnitude, 10 - exponent)));
}

char *
scalar_describe_range (Scalar self)
{
  char low[SCALAR_TEXT_SIZE + 1], high[SCALAR_TEXT_SIZE + 1];
  if (!scalar_is_float (self))
    return g_strdup_printf (_ ("Type %s holds whole numbers from %s to %s."), scalar_get_name (self),
                            int128_format (scalar_get_min (self), low), int128_format (scalar_get_max (self), high));

  guint64 largest;
  guint64 all_but_sign = G_MAXUINT64 >> (65 - 8 * scalar_get_size (self));
  scalar_store_bits (self, &largest, all_but_sign ^ G_GUINT64_CONSTANT (1) << scalar_infos[self].fraction_bits);
  return g_strdup_printf (_ ("Type %s holds magnitudes up to %s."), scalar_get_name (self),
                          scalar_format (self, &largest, high));
}

ALWAYS_INLINE gboolean
convert_to_integer (Scalar self, gpointer to, Scalar source, gconstpointer from)
{
  Int128 whole;
  if (scalar_infos[source].fraction_bits == 0)
    whole = scalar_load_integer (source, from);
  else
    {
      double real = scalar_load_double (source, from);
      if (!(real >= -0x1p63 && real < 0x1p64))
        return FALSE;
      whole = real < 0x1p63 ? (Int128) (gint64) real : (Int128) (guint64) real;
      if (real < 0x1p63 && (double) (gint64) whole != real)
        return FALSE;
    }
  if (whole < scalar_get_min (self) || whole > scalar_get_max (self))
    return FALSE;
  scalar_store_bits (self, to, whole);
  return TRUE;
}

ALWAYS_INLINE gboolean
convert_value (Scalar self, gpointer to, Scalar source, gconstpointer from)
{
  if (self == source)
    scalar_store_bits (self, to, scalar_load_bits (source, from));
  else if (scalar_infos[self].fraction_bits == 0)
    return convert_to_integer (self, to, source, from);
  /* By way of a double, a 64-bit integer would be rounded twice. */
  else if (self == SCALAR_FLOAT && source == SCALAR_LONG)
    UNALIGNED (float, to) = UNALIGNED (gint64, from);
  else if (self == SCALAR_FLOAT && source == SCALAR_ULONG)
    UNALIGNED (float, to) = UNALIGNED (guint64, from);
  else
    {
      double real = scalar_load_double (source, from);
      if (self == SCALAR_HALF)
        UNALIGNED (guint16, to) = half_from_double (real);
      else if (self == SCALAR_FLOAT)
        UNALIGNED (float, to) = real;
      else
        UNALIGNED (double, to) = real;
      return !isinf (scalar_load_double (self, to)) || isinf (real);
    }
  return TRUE;
}

ALWAYS_INLINE gsize
convert_run (Scalar self, guint8 *to, gsize to_stride, Scalar source, const guint8 *from, gsize from_stride,
             gsize count)
{
  gsize i = 0;
  while (i < count && convert_value (self, to + i * to_stride, source, from + i * from_stride))
    i++;
  return i;
}

gsize
scalar_convert (Scalar self, gpointer to, gsize to_stride, Scalar source, gconstpointer from, gsize from_stride,
                gsize count)
{
  /* Plain copies get a loop of their own, and so do NumPy's default types, which most other data comes in. */
#define CONVERT(TO, FROM)                                                                                              \
  if (self == (TO) && source == (FROM))                                                                                \
  return convert_run (TO, to, to_stride, FROM, from, from_stride, count)
#define COPY(SCALAR) CONVERT (SCALAR, SCALAR)
  FOR_EACH_SCALAR (COPY);
  CONVERT (SCALAR_FLOAT, SCALAR_DOUBLE);
  CONVERT (SCALAR_FLOAT, SCALAR_LONG);
  CONVERT (SCALAR_INT, SCALAR_LONG);
  return convert_run (self, to, to_stride, source, from, from_stride, count);
}
