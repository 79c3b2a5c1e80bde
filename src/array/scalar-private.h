/* Loads and stores of single values. These are inline so that a loop over one type comes down to that type's code. */

#pragma once

#include <math.h>
#include <string.h>

#include "array/scalar.h"

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* Holds a value of any integer type, and the sum of a buffer of them. */
typedef __int128 Int128;
typedef unsigned __int128 UInt128;

typedef struct
{
  const char *name;
  guint size;
  gboolean is_signed;
  guint fraction_bits; /* 0 for an integer */
} ScalarInfo;

static const ScalarInfo scalar_infos[N_SCALARS] = {
  [SCALAR_CHAR] = { "char", 1, TRUE },         [SCALAR_UCHAR] = { "uchar", 1, FALSE },
  [SCALAR_SHORT] = { "short", 2, TRUE },       [SCALAR_USHORT] = { "ushort", 2, FALSE },
  [SCALAR_INT] = { "int", 4, TRUE },           [SCALAR_UINT] = { "uint", 4, FALSE },
  [SCALAR_LONG] = { "long", 8, TRUE },         [SCALAR_ULONG] = { "ulong", 8, FALSE },
  [SCALAR_HALF] = { "half", 2, TRUE, 10 },     [SCALAR_FLOAT] = { "float", 4, TRUE, 23 },
  [SCALAR_DOUBLE] = { "double", 8, TRUE, 52 },
};

/* Access at any alignment. */
#define UNALIGNED(type, pointer) (((struct __attribute__ ((packed, may_alias)) { type value; } *) (pointer))->value)

/* Rounds to nearest, ties to even. Too large a value becomes an infinity. */
guint16 half_from_double (double value);

/* Writes @value in decimal, in at most 41 bytes. Returns @text. */
char *int128_format (Int128 value, char *text);

ALWAYS_INLINE double
half_to_double (guint16 bits)
{
  guint64 exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;
  guint64 wide = (exponent == 0x1f ? 0x7ff : exponent + 1023 - 15) << 52 | fraction << 42;
  double magnitude = exponent == 0 ? fraction * 0x1p-24 : UNALIGNED (double, &wide);
  return copysign (magnitude, (gint16) bits);
}

ALWAYS_INLINE guint64
scalar_load_bits (Scalar self, gconstpointer value)
{
  switch (scalar_infos[self].size)
    {
    case 1:
      return UNALIGNED (guint8, value);
    case 2:
      return UNALIGNED (guint16, value);
    case 4:
      return UNALIGNED (guint32, value);
    default:
      return UNALIGNED (guint64, value);
    }
}

/* Keeps as many of the low @bits as the type has. */
ALWAYS_INLINE void
scalar_store_bits (Scalar self, gpointer value, guint64 bits)
{
  switch (scalar_infos[self].size)
    {
    case 1:
      UNALIGNED (guint8, value) = bits;
      break;
    case 2:
      UNALIGNED (guint16, value) = bits;
      break;
    case 4:
      UNALIGNED (guint32, value) = bits;
      break;
    default:
      UNALIGNED (guint64, value) = bits;
    }
}

/* The three that follow are for integer types. */
ALWAYS_INLINE Int128
scalar_get_max (Scalar self)
{
  return G_MAXUINT64 >> (64 - 8 * scalar_infos[self].size + scalar_infos[self].is_signed);
}

ALWAYS_INLINE Int128
scalar_get_min (Scalar self)
{
  return scalar_infos[self].is_signed ? -scalar_get_max (self) - 1 : 0;
}

ALWAYS_INLINE Int128
scalar_load_integer (Scalar self, gconstpointer value)
{
  guint64 bits = scalar_load_bits (self, value);
  guint spare = 64 - 8 * scalar_infos[self].size;
  return scalar_infos[self].is_signed ? (Int128) ((gint64) (bits << spare) >> spare) : (Int128) bits;
}

ALWAYS_INLINE double
scalar_load_double (Scalar self, gconstpointer value)
{
  switch (self)
    {
    case SCALAR_CHAR:
      return UNALIGNED (gint8, value);
    case SCALAR_SHORT:
      return UNALIGNED (gint16, value);
    case SCALAR_INT:
      return UNALIGNED (gint32, value);
    case SCALAR_LONG:
      return UNALIGNED (gint64, value);
    case SCALAR_HALF:
      return half_to_double (UNALIGNED (guint16, value));
    case SCALAR_FLOAT:
      return UNALIGNED (float, value);
    case SCALAR_DOUBLE:
      return UNALIGNED (double, value);
    default:
      return scalar_load_bits (self, value);
    }
}

/* Runs X (scalar) for each type, so that each gets its own copy of an inline loop. */
#define FOR_EACH_SCALAR(X)                                                                                             \
  X (SCALAR_CHAR);                                                                                                     \
  X (SCALAR_UCHAR);                                                                                                    \
  X (SCALAR_SHORT);                                                                                                    \
  X (SCALAR_USHORT);                                                                                                   \
  X (SCALAR_INT);                                                                                                      \
  X (SCALAR_UINT);                                                                                                     \
  X (SCALAR_LONG);                                                                                                     \
  X (SCALAR_ULONG);                                                                                                    \
  X (SCALAR_HALF);                                                                                                     \
  X (SCALAR_FLOAT);                                                                                                    \
  X (SCALAR_DOUBLE)
