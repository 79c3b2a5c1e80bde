#include <math.h>

#include "array/comparison.h"
#include "array/scalar-private.h"
#include "support.h"

/* @text is the tolerance, or NULL for the default. */
static Comparison
compare (const char *type, gconstpointer actual, gconstpointer expected, gsize count, const char *text)
{
  g_autoptr (Array) got = make_array (type, actual, count);
  g_autoptr (Array) wanted = make_array (type, expected, count);
  Tolerance tolerance = { TOLERANCE_DEFAULT };
  Comparison comparison;

  g_assert_true (text == NULL || tolerance_parse (text, &tolerance, NULL));
  comparison_compute (got, wanted, &tolerance, &comparison);
  return comparison;
}

static void
test_each_tolerance_has_its_edge (void)
{
  static const struct
  {
    const char *tolerance;
    float actual, expected;
    gboolean passes;
  } cases[] = {
    { NULL, 1.00001f, 1, TRUE },
    { NULL, 1.0001f, 1, FALSE },
    { NULL, 0, 1e-20f, FALSE },
    { NULL, 1e-20f, 0, FALSE },
    { NULL, -0.0f, 0, TRUE },
    { NULL, -NAN, NAN, TRUE },
    { "1e30", NAN, 1, FALSE },
    { "1e30", 1, NAN, FALSE },
    { "1ulp", FLT_MAX, INFINITY, FALSE },
    { "100%", -INFINITY, INFINITY, FALSE },
    { "0.5", 10.5f, 10, TRUE },
    { "0.5", 10.51f, 10, FALSE },
    { "1 %", -201.9f, -200, TRUE },
    { "1%", -202.1f, -200, FALSE },
    { "4ULP", 0x1.000008p0f, 1, TRUE },
    { "4ulp", 0x1.00000ap0f, 1, FALSE },
    { "2ulps", -0x1p-149f, 0x1p-149f, TRUE },
    { "1ulp", -0x1p-149f, 0x1p-149f, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpuint (compare ("float", &cases[i].actual, &cases[i].expected, 1, cases[i].tolerance).n_different, ==,
                      !cases[i].passes);
}

static void
test_integers_are_exact_unless_told_otherwise (void)
{
  const guint64 actual = G_MAXUINT64, expected = G_MAXUINT64 - 1;
  g_assert_cmpuint (compare ("ulong", &actual, &expected, 1, NULL).n_different, ==, 1);
  g_assert_cmpuint (compare ("ulong", &actual, &expected, 1, "1").n_different, ==, 0);
  g_assert_cmpuint (compare ("long", &(gint64){ G_MININT64 }, &(gint64){ G_MAXINT64 }, 1, "2ulp").n_different, ==, 1);
}

static void
test_default_passes_rounding_and_fails_a_lost_term (void)
{
  enum
  {
    N_SUMS = 256,
    N_TERMS = 4096
  };
  g_autoptr (GRand) rng = g_rand_new_with_seed (1);
  float rounded[N_SUMS] = { 0 }, short_of_one[N_SUMS], exact[N_SUMS];

  for (int i = 0; i < N_SUMS; i++)
    {
      double sum = 0;
      for (int term = 0; term < N_TERMS; term++)
        {
          float value = (float) (g_rand_double_range (rng, 0.1, 1) * (g_rand_boolean (rng) ? 1 : -1));
          short_of_one[i] = rounded[i];
          rounded[i] += value;
          sum += value;
        }
      exact[i] = (float) sum;
    }
  g_assert_cmpuint (compare ("float", rounded, exact, N_SUMS, "0.002%").n_different, >, 0);
  g_assert_cmpuint (compare ("float", rounded, exact, N_SUMS, NULL).n_different, ==, 0);
  g_assert_cmpuint (compare ("float", short_of_one, exact, N_SUMS, NULL).n_different, ==, N_SUMS);
}

static void
test_large_neighbours_do_not_hide_a_difference (void)
{
  const float actual[] = { FLT_MAX, INFINITY, NAN, 3 }, expected[] = { FLT_MAX, INFINITY, NAN, 2 };
  g_assert_cmpuint (compare ("float", actual, expected, 4, NULL).first, ==, 3);

  const Particle moved = { 1, { 0 }, { 1, 2, 4 }, 1e20 }, still = { 1, { 0 }, { 1, 2, 3 }, 1e20 };
  g_assert_cmpuint (compare ("Particle", &moved, &still, 1, NULL).n_different, ==, 1);
}

static Comparison
compare_reals (const char *type, const double *actual, const double *expected, gsize count, const char *text)
{
  if (g_str_has_prefix (type, "double"))
    return compare (type, actual, expected, count, text);

  g_autofree float *got = g_new (float, count), *wanted = g_new (float, count);
  for (gsize i = 0; i < count; i++)
    got[i] = (float) actual[i], wanted[i] = (float) expected[i];
  return compare (type, got, wanted, g_str_equal (type, "float4") ? count / 4 : count, text);
}

/* Small values lie among markers, markers of both signs, masses, or the top of a curve. Each of them is a bit off. */
static void
test_unrelated_values_excuse_nothing (void)
{
  static const gsize layouts[][2] = { { 2, 2 }, { 10, 10 }, { 8, 2 }, { 4096, 4096 }, { 4096, 200 }, { 4096, 4 } };
  static const char *const types[] = { "float", "double", "float4" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  static double actual[4096], expected[4096];

  for (guint round = 0; round < 72; round++)
    {
      gsize count = layouts[round % 6][0], every = layouts[round % 6][1], n_small = 0;
      const char *type = types[round / 24];
      if (count % 4 != 0 && g_str_equal (type, "float4"))
        continue;
      for (gsize i = 0; i < count; i++)
        {
          const double large[] = { 1e9, i % 3 ? 1e9 : -1e9, g_rand_double (random) * 6e24, 1e4 * exp (i * 0.01) };
          gboolean is_small = i % every == 0;
          expected[i] = is_small ? g_rand_double_range (random, 1, 10) : large[round / 6 % 4];
          actual[i] = expected[i] * (is_small ? 1 + (g_str_equal (type, "double") ? 1e-10 : 1e-3) : 1);
          n_small += is_small && (!g_str_equal (type, "float4") || i % 4 == 0);
        }
      g_assert_cmpuint (compare_reals (type, actual, expected, count, NULL).n_different, ==, n_small);
    }

  g_assert_false (compare ("half", (guint16[]){ 0x3c40, 0x7b00 }, (guint16[]){ 0x3c00, 0x7b00 }, 2, NULL).passes);
  g_assert_false (compare ("float", (float[]){ 0.5f, 1e9f, 1e9f }, (float[]){ 0, 1e9f, 1e9f }, 3, NULL).passes);
}

static void
test_curves_may_cross_zero_and_underflow (void)
{
  static float actual[4096], expected[4096];
  for (int i = 0; i < 4096; i++)
    expected[i] = (float) sin (i * G_PI / 256), actual[i] = sinf ((float) (i * G_PI / 256));
  g_assert_true (compare ("float", actual, expected, 4096, NULL).passes);

  for (int i = 0; i < 4096; i++)
    expected[i] = (float) exp (i * -0.03), actual[i] = expected[i] < FLT_MIN ? 0 : expected[i];
  g_assert_true (compare ("float", actual, expected, 4096, NULL).passes);
  actual[2000] = 0;
  g_assert_cmpuint (compare ("float", actual, expected, 4096, NULL).n_different, ==, 1);
}

static void
test_tolerance_that_is_named_passes (void)
{
  static const struct
  {
    float actual[2], expected[2];
    const char *named;
  } cases[] = {
    { { 1.0003f, 2 }, { 1, 2 }, "0.05%" }, { { 0, 1e9f }, { 3, 1e9f }, "rms" },
    { { 3e-4f, 1 }, { 0, 1 }, "0.0005" },  { { 2, 2 }, { 1, 2 }, "" },
    { { NAN, 2 }, { 1, 2 }, "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Comparison found = compare ("float", cases[i].actual, cases[i].expected, 2, NULL);
      g_assert_false (found.passes);
      g_assert_cmpstr (found.would_pass, ==, cases[i].named);
      g_assert_true (!*cases[i].named
                     || compare ("float", cases[i].actual, cases[i].expected, 2, cases[i].named).passes);
    }
}

static void
test_elements_are_counted_and_padding_is_ignored (void)
{
  const gsize count = 400000;
  g_autofree gint32 *actual = g_new0 (gint32, 4 * count), *expected = g_new0 (gint32, 4 * count);
  actual[4 * 5 + 3] = actual[4 * 1234] = actual[4 * 1234 + 1] = actual[4 * count - 2] = 1;

  Comparison comparison = compare ("int3", actual, expected, count, NULL);
  g_assert_cmpuint (comparison.n_different, ==, 2);
  g_assert_cmpuint (comparison.first, ==, 1234);
}

static void
test_bad_tolerances_are_refused (void)
{
  static const char *const cases[] = { "", "%", "ulp", "-1", "nan", "inf", "0,1%", "1%%", "4ul" };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GError *error = NULL;
      g_assert_false (tolerance_parse (cases[i], &(Tolerance){ 0 }, &error));
      assert_refused (&error, "is not a tolerance");
    }
}

#define N_SCREENED 3000

/* Pairs that are a few steps apart, with @n_odd odd values among them. */
static void
make_near_values (Scalar scalar, GRand *random, guint n_odd, guint8 values[2][N_SCREENED * sizeof (double)])
{
  static const double odd[] = { NAN, INFINITY, -INFINITY, 0, -0.0, 1e-45, -3, FLT_MAX, -FLT_MAX };
  gsize size = scalar_get_size (scalar);

  for (gsize i = 0; i < N_SCREENED; i++)
    {
      double real = g_rand_double_range (random, -2, 2);
      guint64 bits = scalar == SCALAR_UCHAR   ? (guint64) g_rand_int_range (random, 0, 250)
                     : scalar == SCALAR_FLOAT ? UNALIGNED (guint32, &(float){ (float) real })
                                              : UNALIGNED (guint64, &real);
      scalar_store_bits (scalar, values[1] + i * size, bits);
      scalar_store_bits (scalar, values[0] + i * size, bits + g_rand_int_range (random, 0, i % 997 ? 3 : 6));
    }
  for (guint i = 0; i < n_odd && scalar != SCALAR_UCHAR; i++)
    {
      guint8 *place = values[g_rand_boolean (random)] + g_rand_int_range (random, 0, N_SCREENED) * size;
      double value = odd[g_rand_int (random) % G_N_ELEMENTS (odd)];
      memcpy (place, scalar == SCALAR_FLOAT ? (gpointer) & (float){ (float) value } : &value, size);
    }
}

/* These types are screened in blocks, and a struct's fields are not. Both ways must find the same. */
static void
test_screening_misses_nothing (void)
{
  static const Scalar scalars[] = { SCALAR_FLOAT, SCALAR_DOUBLE, SCALAR_UCHAR };
  static const double steps[] = { FLT_EPSILON, DBL_EPSILON, 1 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 360; round++)
    {
      Scalar scalar = scalars[round % 3];
      const Tolerance tolerances[] = { { TOLERANCE_DEFAULT },
                                       { TOLERANCE_ABSOLUTE, steps[round % 3] * 2 },
                                       { TOLERANCE_RELATIVE, steps[round % 3] * 2.5 },
                                       { TOLERANCE_ULP, 2 } };
      const char *name = scalar_get_name (scalar);
      const ElementType *boxed =
          element_type_get_struct ("Box", scalar_get_size (scalar), &(Component){ "x", scalar }, 1);
      guint8 values[2][N_SCREENED * sizeof (double)];
      make_near_values (scalar, random, round % 5, values);

      g_autoptr (Array) got = make_array (name, values[0], N_SCREENED);
      g_autoptr (Array) wanted = make_array (name, values[1], N_SCREENED);
      g_autoptr (Array) boxed_got = array_new (boxed, &got->shape, got->bytes);
      g_autoptr (Array) boxed_wanted = array_new (boxed, &got->shape, wanted->bytes);
      Comparison fast, plain;
      comparison_compute (got, wanted, &tolerances[round % 4], &fast);
      comparison_compute (boxed_got, boxed_wanted, &tolerances[round % 4], &plain);
      g_assert_cmpuint (fast.n_different, ==, plain.n_different);
      g_assert_cmpuint (fast.first, ==, plain.first);
      g_assert_cmpmem (&fast.absolute, sizeof (Deviation), &plain.absolute, sizeof (Deviation));
      g_assert_cmpmem (&fast.relative, sizeof (Deviation), &plain.relative, sizeof (Deviation));
      g_assert_cmpmem (&fast.ulp, sizeof (Deviation), &plain.ulp, sizeof (Deviation));
    }
}

static void
test_share_of_mismatches_has_its_edge (void)
{
  int values[2][100] = { 0 };
  for (guint i = 0; i < 29; i++)
    values[0][i] = 1;
  g_autoptr (Array) got = make_array ("int", values[0], 100);
  g_autoptr (Array) wanted = make_array ("int", values[1], 100);
  Tolerance tolerance = { TOLERANCE_DEFAULT };
  Comparison comparison;

  g_assert_true (tolerance_parse_mismatches ("29%", &tolerance, NULL));
  comparison_compute (got, wanted, &tolerance, &comparison);
  g_assert_true (comparison.passes);
  g_assert_true (tolerance_parse_mismatches ("28.9%", &tolerance, NULL));
  comparison_compute (got, wanted, &tolerance, &comparison);
  g_assert_false (comparison.passes);

  for (const char *const *text = (const char *const[]){ "100%", "0.5", "-1%", "2ulp", "", NULL }; *text; text++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_false (tolerance_parse_mismatches (*text, &tolerance, &error));
      assert_refused (&error, "is not a share");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/comparison/each-tolerance-has-its-edge", test_each_tolerance_has_its_edge);
  g_test_add_func ("/comparison/integers-are-exact-unless-told-otherwise",
                   test_integers_are_exact_unless_told_otherwise);
  g_test_add_func ("/comparison/default-passes-rounding-and-fails-a-lost-term",
                   test_default_passes_rounding_and_fails_a_lost_term);
  g_test_add_func ("/comparison/large-neighbours-do-not-hide-a-difference",
                   test_large_neighbours_do_not_hide_a_difference);
  g_test_add_func ("/comparison/elements-are-counted-and-padding-is-ignored",
                   test_elements_are_counted_and_padding_is_ignored);
  g_test_add_func ("/comparison/unrelated-values-excuse-nothing", test_unrelated_values_excuse_nothing);
  g_test_add_func ("/comparison/curves-may-cross-zero-and-underflow", test_curves_may_cross_zero_and_underflow);
  g_test_add_func ("/comparison/tolerance-that-is-named-passes", test_tolerance_that_is_named_passes);
  g_test_add_func ("/comparison/bad-tolerances-are-refused", test_bad_tolerances_are_refused);
  g_test_add_func ("/comparison/screening-misses-nothing", test_screening_misses_nothing);
  g_test_add_func ("/comparison/share-of-mismatches-has-its-edge", test_share_of_mismatches_has_its_edge);
  return g_test_run ();
}
