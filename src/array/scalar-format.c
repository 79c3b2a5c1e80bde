/* The shortest digits of a float are found by Raffaello Giulietti's Schubfach method: scale the interval of numbers
 * that round to it by a power of ten, so that it holds at least one whole number and at most one multiple of ten. */

#include "array/decimal.h"

#define MIN_POWER (-292)
#define MAX_POWER 324
#define LAST_EXACT_POWER 55 /* 5^55 has 128 bits */
#define N_LIMBS 16

/* The leading 128 bits of each power of ten, rounded up. They are those of the same power of five. */
static UInt128 powers[MAX_POWER - MIN_POWER + 1];

static UInt128
get_leading_bits (const guint64 limbs[N_LIMBS])
{
  int top = N_LIMBS - 1;
  while (limbs[top] == 0)
    top--;
  int shift = __builtin_clzll (limbs[top]);
  return ((UInt128) limbs[top] << 64 | limbs[top - 1]) << shift | (UInt128) limbs[top - 2] << shift >> 64;
}

static void
compute_powers (void)
{
  guint64 rising[N_LIMBS] = { [2] = 1 }, falling[N_LIMBS] = { [N_LIMBS - 1] = 1 };

  for (int power = 0; power <= MAX_POWER; power++)
    {
      powers[power - MIN_POWER] = get_leading_bits (rising) + (power > LAST_EXACT_POWER);
      UInt128 carry = 0;
      for (int i = 0; i < N_LIMBS; i++, carry >>= 64)
        rising[i] = carry += (UInt128) rising[i] * 5;
    }
  for (int power = -1; power >= MIN_POWER; power--)
    {
      UInt128 rest = 0;
      for (int i = N_LIMBS - 1; i >= 0; i--, rest %= 5)
        {
          rest = rest << 64 | falling[i];
          falling[i] = rest / 5;
        }
      powers[power - MIN_POWER] = get_leading_bits (falling) + 1;
    }
}

static UInt128
get_power (int power)
{
  static gsize computed;
  if (g_once_init_enter (&computed))
    {
      compute_powers ();
      g_once_init_leave (&computed, 1);
    }
  return powers[power - MIN_POWER];
}

/* @power × @value / 2^128, made odd where that leaves a rest, so that it compares rightly with any even number. */
static guint64
scale (UInt128 power, guint64 value)
{
  UInt128 product = (power >> 64) * value + ((UInt128) (guint64) power * value >> 64);
  return (guint64) (product >> 64) | ((guint64) product > 1);
}

/* For @significand × 2^@exponent. At the start of a binade the float below is nearer than the one above. */
static Decimal
find_shortest (guint64 significand, int exponent, gboolean starts_binade)
{
  /* The constants are log10 (2), log10 (4/3) and log2 (10) in fixed point. */
  int tens = (exponent * 1262611 - (starts_binade ? 524031 : 0)) >> 22;
  int shift = exponent + (-tens * 1741647 >> 19) + 1;
  UInt128 power = get_power (-tens);

  /* In quarters. The interval's ends belong to an even significand. */
  guint64 low = scale (power, (4 * significand - 2 + starts_binade) << shift) + significand % 2;
  guint64 value = scale (power, 4 * significand << shift);
  guint64 high = scale (power, (4 * significand + 2) << shift) - significand % 2;

  for (guint64 step = value < 40 ? 1 : 10; step > 0; step /= 10)
    {
      guint64 below = value / 4 / step * step;
      gboolean below_fits = low <= 4 * below, above_fits = 4 * (below + step) <= high;
      if (below_fits != above_fits)
        return (Decimal){ below_fits ? below : below + step, (gint16) tens };
    }
  return (Decimal){ (value + 1 + value / 4 % 2) / 4, (gint16) tens };
}

/* Writes the digits so that they end before @end, and returns their start. */
static char *
write_digits_backwards (guint64 value, char *end)
{
  do
    *--end = (char) ('0' + value % 10);
  while ((value /= 10) > 0);
  return end;
}

char *
int128_format (Int128 value, char *text)
{
  char digits[SCALAR_TEXT_SIZE] = "", *start = digits + sizeof digits - 1;
  UInt128 magnitude = value < 0 ? -(UInt128) value : (UInt128) value;

  for (; magnitude > G_MAXUINT64; magnitude /= 10)
    *--start = (char) ('0' + magnitude % 10);
  text[0] = '-';
  g_stpcpy (text + (value < 0), write_digits_backwards (magnitude, start));
  return text;
}

static char *
write_zeros (char *text, int count)
{
  return (char *) memset (text, '0', count) + count;
}

/* Plain from 0.0001 up to 1e16, and otherwise with an exponent as printf() writes it. */
static void
write_decimal (Decimal decimal, char *text)
{
  for (; decimal.digits % 10 == 0; decimal.digits /= 10)
    decimal.exponent++;

  char buffer[24] = "", *end = buffer + sizeof buffer - 1;
  const char *digits = write_digits_backwards (decimal.digits, end);
  int length = (int) (end - digits), magnitude = length + decimal.exponent - 1;
  gboolean is_plain = magnitude >= -4 && magnitude < 16;
  int before_point = is_plain ? magnitude + 1 : 1;

  if (before_point <= 0)
    text = g_stpcpy (write_zeros (g_stpcpy (text, "0."), -before_point), digits);
  else if (before_point >= length)
    text = write_zeros (g_stpcpy (text, digits), before_point - length);
  else
    text = g_stpcpy (g_stpcpy (mempcpy (text, digits, before_point), "."), digits + before_point);

  if (!is_plain)
    {
      text = write_zeros (g_stpcpy (text, magnitude < 0 ? "e-" : "e+"), ABS (magnitude) < 10);
      text = g_stpcpy (text, write_digits_backwards (ABS (magnitude), end));
    }
  *text = '\0';
}

static void
write_magnitude (Scalar self, guint64 bits, char *text)
{
  int fraction_bits = (int) scalar_infos[self].fraction_bits;
  int exponent_bits = 8 * (int) scalar_infos[self].size - 1 - fraction_bits;
  int stored = (int) (bits >> fraction_bits) & ((1 << exponent_bits) - 1), bias = (1 << (exponent_bits - 1)) - 1;
  guint64 one = G_GUINT64_CONSTANT (1) << fraction_bits, fraction = bits & (one - 1);

  write_decimal (find_shortest (stored > 0 ? one | fraction : fraction, MAX (stored, 1) - bias - fraction_bits,
                                fraction == 0 && stored > 1),
                 text);
}

char *
scalar_format (Scalar self, gconstpointer value, char text[SCALAR_TEXT_SIZE])
{
  if (!scalar_is_float (self))
    return int128_format (scalar_load_integer (self, value), text);

  double real = scalar_load_double (self, value), magnitude = fabs (real);
  char *after_sign = signbit (real) && !isnan (real) ? g_stpcpy (text, "-") : text;

  if (!isfinite (real))
    g_stpcpy (after_sign, isnan (real) ? "nan" : "inf");
  /* No longer than the fewest digits, and truer: the largest half is 65504, not 65500. */
  else if (magnitude < 0x1p24 && magnitude == (int) magnitude)
    int128_format ((int) magnitude, after_sign);
  else
    write_magnitude (self, scalar_load_bits (self, value), after_sign);
  return text;
}
