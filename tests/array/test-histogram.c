#include "array/envelope.h"
#include "array/histogram.h"

static Array *
wrap (const char *type, gsize count, gconstpointer values)
{
  const ElementType *element = element_type_from_name (type);
  g_autoptr (GBytes) bytes = g_bytes_new (values, count * element->size);

  return array_new (element, &(Shape){ 1, { count } }, bytes);
}

/* Takes @array. */
static void
assert_bins (Array *array, guint max_bins, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Statistics statistics;
  Histogram histogram;

  statistics_compute (array, &statistics);
  histogram_compute (array, &statistics, max_bins, &histogram);
  for (guint bin = 0; bin < histogram.n_bins; bin++)
    {
      g_autofree char *name = histogram_name_bin (&histogram, bin);
      g_string_append_printf (text, "%s%s:%zu", bin > 0 ? " " : "", name, histogram.counts[bin]);
    }
  g_assert_cmpstr (text->str, ==, expected);
  array_unref (array);
}

static void
test_floats_fall_in_half_open_bins (void)
{
  assert_bins (wrap ("float", 8, (float[]){ 0, 0.5, 0.49, 1, NAN, INFINITY, -INFINITY, 0.75 }), 2,
               "[0, 0.5):2 [0.5, 1]:3");
  assert_bins (wrap ("float3", 2, (float[]){ 0, 1, 2, 99, 3, 4, 4, 99 }), 2, "[0, 2):2 [2, 4]:4");
  assert_bins (wrap ("double", 3, (double[]){ -1e308, 1, 1e308 }), 2, "[-1e+308, 0):1 [0, 1e+308]:2");
  assert_bins (wrap ("double", 2, (double[]){ 0, 0x1p-1073 }), 2, "[0, 4.941e-324):1 [4.941e-324, 9.881e-324]:1");
  assert_bins (wrap ("float", 2, (float[]){ 7, 7 }), 10, "7:2");
  assert_bins (wrap ("float", 1, (float[]){ NAN }), 10, "");
}

static void
test_integer_bins_are_equally_wide (void)
{
  assert_bins (wrap ("char", 4, (gint8[]){ -1, 1, 1, 0 }), 10, "-1:1 0:1 1:2");
  assert_bins (wrap ("int", 5, (int[]){ 0, 2, 3, 6, 7 }), 3, "[0, 2]:2 [3, 5]:1 [6, 8]:2");
  assert_bins (wrap ("ulong", 2, (guint64[]){ 0, G_MAXUINT64 }), 2, "[0, 9.223e+18):1 [9.223e+18, 1.845e+19]:1");
}

static void
test_threads_count_each_value_once (void)
{
  gsize count = 3 * 500001;
  g_autofree int *values = g_new (int, count);

  for (gsize i = 0; i < count; i++)
    values[i] = i % 3;
  assert_bins (wrap ("int", count, values), 256, "0:500001 1:500001 2:500001");
}

static void
test_envelope_agrees_with_a_plain_loop (void)
{
  const int count = 300007;
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autofree float *values = g_new (float, 2 * count);

  for (int i = 0; i < 2 * count; i++)
    values[i] = g_rand_int_range (random, 0, 50000) == 0 ? NAN : g_rand_double_range (random, -1, 1);
  values[2 * count - 1] = -INFINITY;

  g_autoptr (Array) array = wrap ("float2", count, values);
  g_autoptr (Envelope) envelope = envelope_new (array, 0, 2);

  for (int round = 0; round < 300; round++)
    {
      int start = round == 0 ? 0 : g_rand_int_range (random, 0, count);
      int length = round == 0 ? count : g_rand_int_range (random, 0, 2 << round % 19),
          end = MIN (count, start + length);
      Extent measured = envelope_measure (envelope, 1, start, end), plain = EXTENT_EMPTY;

      for (int i = start; i < end; i++)
        {
          float value = values[2 * i + 1];

          plain.flags |= (isnan (value) ? EXTENT_NAN : 0) | (isinf (value) ? EXTENT_MINUS_INFINITY : 0);
          if (isfinite (value))
            plain.min = fmin (plain.min, value), plain.max = fmax (plain.max, value);
        }
      g_assert_cmpfloat (measured.min, ==, plain.min);
      g_assert_cmpfloat (measured.max, ==, plain.max);
      g_assert_cmpint (measured.flags, ==, plain.flags);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/histogram/floats-fall-in-half-open-bins", test_floats_fall_in_half_open_bins);
  g_test_add_func ("/histogram/integer-bins-are-equally-wide", test_integer_bins_are_equally_wide);
  g_test_add_func ("/histogram/threads-count-each-value-once", test_threads_count_each_value_once);
  g_test_add_func ("/envelope/agrees-with-a-plain-loop", test_envelope_agrees_with_a_plain_loop);
  return g_test_run ();
}
