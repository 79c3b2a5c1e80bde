#include <math.h>

#include "array/difference.h"
#include "array/search.h"
#include "array/slice.h"
#include "support.h"

static Array *
slice (Array *array, const char *type, const char *offset, const char *shape, GError **error)
{
  Slice parsed;

  return slice_parse (type, offset, shape, &parsed, error) ? array_slice (array, &parsed, error) : NULL;
}

static void
test_slice_shares_the_bytes (void)
{
  g_autoptr (Array) array = make_array ("float", (float[]){ 0, 1, 2, 3, 4, 5, 6, 7 }, 8);
  g_autoptr (Array) pairs = slice (array, " complex float", "0x4", "", NULL);
  g_autoptr (Array) rows = slice (array, "", "", "× 3", NULL);
  g_autoptr (Array) bytes = slice (rows, "uchar", "", "", NULL);
  g_autofree char *shape = shape_to_string (&bytes->shape);

  g_assert_cmpuint (pairs->count, ==, 3);
  g_assert_true (array_get_component (pairs, 2, 1) == array_get_component (array, 6, 0));
  g_assert_cmpstr (shape, ==, "2x12");
}

static void
test_slice_never_leaves_the_array (void)
{
  static const char *const types[] = { "", "char", "float3", "complex double", "flaot" };
  static const char *const offsets[] = { "", "3", "31", "32", "-1", "1.5", "18446744073709551615" };
  static const char *const shapes[] = { "", "1", "x", "x2", "x2x2", "2x", "0", "33", "x18446744073709551615" };
  g_autoptr (Array) array = make_array ("char", (char[32]){ 0 }, 32);
  const char *start = g_bytes_get_data (array->bytes, NULL);

  for (guint t = 0; t < G_N_ELEMENTS (types); t++)
    for (guint o = 0; o < G_N_ELEMENTS (offsets); o++)
      for (guint s = 0; s < G_N_ELEMENTS (shapes); s++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (Array) part = slice (array, types[t], offsets[o], shapes[s], &error);

          g_assert_true ((part == NULL) == (error != NULL));
          if (part)
            g_assert_cmpuint ((const char *) array_get_component (part, 0, 0) - start + part->count * part->type->size,
                              <=, 32);
        }
}

static void
test_difference_ignores_padding_and_kinds_of_nan (void)
{
  g_autoptr (Array) now = make_array ("Particle", (Particle[]){ { 1, { 7 }, { NAN } }, { G_MININT32, .mass = 2 } }, 2);
  g_autoptr (Array) before = make_array ("Particle", (Particle[]){ { 1, { 8 }, { -NAN } }, { 1, .mass = 0.5 } }, 2);
  g_autoptr (Array) difference = difference_compute (now, before, NULL);
  g_autofree char *first = array_format_element (difference, 0), *second = array_format_element (difference, 1);

  g_assert_cmpuint (difference_count (now, before), ==, 1);
  g_assert_cmpstr (first, ==, "(0, 0, 0, 0, 0)");
  g_assert_cmpstr (second, ==, "(-2147483649, 0, 0, 0, 1.5)");
}

static void
test_difference_of_large_integers_is_exact (void)
{
  g_autoptr (Array) now = make_array ("ulong", (guint64[]){ G_MAXUINT64 - 3 }, 1);
  g_autoptr (Array) before = make_array ("ulong", (guint64[]){ G_MAXUINT64 }, 1);
  g_autoptr (Array) difference = difference_compute (now, before, NULL);

  g_assert_cmpfloat (array_get_double (difference, 0, 0), ==, -3);
}

static void
test_search_visits_each_match_in_order (void)
{
  enum
  {
    COUNT = 20000
  };
  static const gsize matches[] = { 0, 8191, 8192, 17001, COUNT - 1 };
  const guint n = G_N_ELEMENTS (matches);
  g_autofree float *values = g_new0 (float, COUNT);
  g_autoptr (Array) zeros = make_array ("float2", values, COUNT / 2);
  gsize position = 5;

  g_assert_false (array_search (zeros, NULL, FALSE, &position, NULL));
  g_assert_false (array_search (zeros, zeros, TRUE, &position, NULL));
  for (guint i = 0; i < n; i++)
    values[matches[i]] = i % 2 ? NAN : -INFINITY;

  g_autoptr (Array) array = make_array ("float2", values, COUNT / 2);
  for (guint mode = 0; mode < 4; mode++)
    for (guint i = 0; i < n; i++)
      {
        gboolean backwards = mode % 2;

        position = matches[i];
        g_assert_true (array_search (array, mode < 2 ? NULL : zeros, backwards, &position, NULL));
        g_assert_cmpuint (position, ==, matches[(i + (backwards ? n - 1 : 1)) % n]);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(name) g_test_add_func ("/difference/" #name, test_##name)
  ADD (slice_shares_the_bytes);
  ADD (slice_never_leaves_the_array);
  ADD (difference_ignores_padding_and_kinds_of_nan);
  ADD (difference_of_large_integers_is_exact);
  ADD (search_visits_each_match_in_order);
  return g_test_run ();
}
