#include <math.h>

#include "array/statistics.h"
#include "support.h"

static Statistics
compute (const char *type, gconstpointer data, gsize count)
{
  g_autoptr (Array) array = make_array (type, data, count);
  Statistics statistics;
  statistics_compute (array, &statistics);
  return statistics;
}

static void
assert_texts (Statistics statistics, const char *min, const char *max, const char *sum)
{
  g_assert_cmpstr (statistics.min_text, ==, min);
  g_assert_cmpstr (statistics.max_text, ==, max);
  g_assert_cmpstr (statistics.sum_text, ==, sum);
}

static void
test_values_that_are_not_finite_are_counted_and_left_out (void)
{
  Statistics some = compute ("float", (float[]){ NAN, 2, 4, 4, INFINITY, 4, 5, 5, -INFINITY, 7, 9 }, 11);
  assert_texts (some, "2", "9", "40");
  g_assert_cmpuint (some.n_finite, ==, 8);
  g_assert_cmpuint (some.n_nan, ==, 1);
  g_assert_cmpuint (some.n_inf, ==, 2);
  g_assert_cmpfloat (some.mean, ==, 5);
  g_assert_cmpfloat (some.deviation, ==, 2);

  Statistics none = compute ("half", (guint16[]){ 0x7e00, 0xfc00 }, 2);
  assert_texts (none, "nan", "nan", "0");
  g_assert_true (isnan (none.min) && isnan (none.max) && isnan (none.mean) && isnan (none.deviation));
}

static void
test_integers_are_exact (void)
{
  assert_texts (compute ("ulong", (guint64[]){ G_MAXUINT64, G_MAXUINT64 - 1 }, 2), "18446744073709551614",
                "18446744073709551615", "36893488147419103229");
  assert_texts (compute ("long", (gint64[]){ G_MININT64, G_MAXINT64, -2 }, 3), "-9223372036854775808",
                "9223372036854775807", "-3");
  assert_texts (compute ("char2", (gint8[]){ -128, 127, -1, 0 }, 2), "-128", "127", "-2");
  assert_texts (compute ("uint", (guint32[]){ G_MAXUINT32, 1 }, 2), "1", "4294967295", "4294967296");
}

static void
test_padding_is_left_out (void)
{
  assert_texts (compute ("int3", (gint32[]){ 1, 2, 3, 99, 4, 5, 6, -99 }, 2), "1", "6", "21");

  Statistics mixed = compute ("Particle", &(Particle){ 7, { 99 }, { 0.1f, 1, 2, 99 }, 3, 99 }, 1);
  g_assert_cmpuint (mixed.n_finite, ==, 5);
  assert_texts (mixed, "0.1", "7", "13.100000001490116");
}

static void
test_huge_doubles_do_not_overflow_on_the_way (void)
{
  Statistics statistics = compute ("double", (double[]){ 1e308, 1e308, -1e308, -1e308 }, 4);
  assert_texts (statistics, "-1e+308", "1e+308", "0");
  g_assert_cmpuint (statistics.n_inf, ==, 0);
  g_assert_cmpfloat_with_epsilon (statistics.deviation, 1e308, 1e293);
}

/* The values lie far from zero, where a sum of their squares would lose the deviation. */
static void
test_large_array_matches_the_formulas_for_a_series (void)
{
  const gsize count = 1000003;
  const double n = count, start = 1e9;
  g_autofree double *values = g_new (double, count + 1);
  for (gsize i = 0; i < count; i++)
    values[i] = start + (double) (i * 7919 % count);
  values[count] = values[count / 3];
  values[count / 3] = NAN;

  Statistics statistics = compute ("double", values, count + 1);
  g_assert_cmpuint (statistics.n_nan, ==, 1);
  g_assert_cmpfloat (statistics.min, ==, start);
  g_assert_cmpfloat (statistics.max, ==, start + n - 1);
  g_assert_cmpfloat (statistics.sum, ==, n * start + n * (n - 1) / 2);
  g_assert_cmpfloat_with_epsilon (statistics.deviation, sqrt ((n * n - 1) / 12), 1e-7);
}

static void
test_zeros_are_not_read (void)
{
  const gsize count = G_GUINT64_CONSTANT (1) << 32;
  g_autoptr (GBytes) zeros = storage_new_zeros (count * 16, NULL);
  g_autoptr (Array) array = array_new (get_type ("float3"), &(Shape){ 1, { count } }, zeros);
  Statistics statistics;

  statistics_compute (array, &statistics);
  assert_texts (statistics, "0", "0", "0");
  g_assert_cmpuint (statistics.n_finite, ==, 3 * count);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statistics/values-that-are-not-finite-are-counted-and-left-out",
                   test_values_that_are_not_finite_are_counted_and_left_out);
  g_test_add_func ("/statistics/integers-are-exact", test_integers_are_exact);
  g_test_add_func ("/statistics/padding-is-left-out", test_padding_is_left_out);
  g_test_add_func ("/statistics/huge-doubles-do-not-overflow-on-the-way", test_huge_doubles_do_not_overflow_on_the_way);
  g_test_add_func ("/statistics/large-array-matches-the-formulas-for-a-series",
                   test_large_array_matches_the_formulas_for_a_series);
  g_test_add_func ("/statistics/zeros-are-not-read", test_zeros_are_not_read);
  return g_test_run ();
}
