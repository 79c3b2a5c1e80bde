#include "array/statistics.h"
#include "engine/experiment/spec.h"
#include "support.h"

static Array *
make (const char *text, const char *type, const char *name, GError **error)
{
  g_autoptr (Spec) spec = spec_parse (text, error);
  const ReadOptions options = { .max_size = 64 << 20 };
  return spec ? spec_make_array (spec, get_type (type), name, "data", &options, error) : NULL;
}

static void
assert_makes (const char *text, const char *type, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Array) array = make (text, type, "a", &error);
  g_assert_no_error (error);

  g_autofree char *shape = shape_to_string (&array->shape);
  g_autoptr (GString) made = g_string_append_c (g_string_new (shape), ':');
  for (gsize i = 0; i < array->count; i++)
    {
      g_autofree char *element = array_format_element (array, i);
      g_string_append_printf (made, " %s", element);
    }
  g_assert_cmpstr (made->str, ==, expected);
}

static void
test_each_spec_makes_its_values (void)
{
  assert_makes ("2.5", "float", "1: 2.5");
  assert_makes (" 1, -2 ,0x10 ", "int", "3: 1 -2 16");
  assert_makes ("nan,-inf", "half2", "1: (nan, -inf)");
  assert_makes ("1,0,0,2,3", "Particle", "1: (1, 0, 0, 2, 3)");
  assert_makes ("Zeros:1x2", "int2", "1x2: (0, 0) (0, 0)");
  assert_makes ("fill:3:7", "uchar2", "3: (7, 7) (7, 7) (7, 7)");
  assert_makes ("fill:2:1,2,3", "float3", "2: (1, 2, 3) (1, 2, 3)");
  assert_makes ("iota:2x2", "double", "2x2: 0 1 2 3");
  assert_makes ("iota:2:100", "float3", "2: (100, 101, 102) (103, 104, 105)");
  assert_makes ("iota:3:-1", "half", "3: -1 0 1");
  assert_makes ("iota:3:511", "uchar", "3: 255 0 1");
  assert_makes ("iota:2:127", "char", "2: 127 -128");
}

/* SplitMix64's first outputs from state 0 are 0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4 and 0x06c45d188009454f. */
static void
test_random_values_never_change (void)
{
  assert_makes ("random:3:0", "int", "3: 88 43 2");
  assert_makes ("random:1:0", "uchar3", "1: (88, 43, 2)");

  g_autoptr (Array) floats = make ("random:2:0", "float", "a", NULL);
  g_assert_cmpfloat (array_get_double (floats, 0, 0), ==, 0x0.e220a8p0);
  g_assert_cmpfloat (array_get_double (floats, 1, 0), ==, 0x0.6e789ep0);
}

static void
test_default_seed_is_the_hash_of_the_name (void)
{
  g_autoptr (Array) a = make ("random:64", "double", "a", NULL);
  g_autoptr (Array) b = make ("random:64", "double", "b", NULL);
  g_autoptr (Array) seeded = make ("random:64:0xaf63dc4c8601ec8c", "double", "b", NULL);

  g_assert_false (g_bytes_equal (a->bytes, b->bytes));
  g_assert_true (g_bytes_equal (a->bytes, seeded->bytes));
}

static void
test_random_values_fill_their_range (void)
{
  g_autoptr (Array) halves = make ("random:100000", "half", "a", NULL);
  g_autoptr (Array) integers = make ("random:100000", "long", "a", NULL);
  Statistics statistics;

  statistics_compute (halves, &statistics);
  g_assert_true (statistics.min >= 0 && statistics.max < 1);
  g_assert_cmpfloat_with_epsilon (statistics.mean, 0.5, 0.01);
  statistics_compute (integers, &statistics);
  g_assert_true (statistics.min == 0 && statistics.max == 99);
}

static void
test_large_arrays_are_right_throughout_with_zero_padding (void)
{
  g_autoptr (Array) iota = make ("iota:300001", "int3", "a", NULL);
  g_autoptr (Array) fill = make ("fill:300001:1,2,3", "int3", "a", NULL);
  const gint32 *counted = g_bytes_get_data (iota->bytes, NULL), *filled = g_bytes_get_data (fill->bytes, NULL);

  for (int i = 0; i < 4 * 300001; i++)
    {
      g_assert_cmpint (counted[i], ==, i % 4 == 3 ? 0 : i - i / 4);
      g_assert_cmpint (filled[i], ==, (i + 1) % 4);
    }
}

static void
test_zeros_take_no_memory (void)
{
  g_autoptr (Array) zeros = make ("zeros:1024x1024", "float4", "a", NULL);
  g_assert_true (storage_is_zeros (zeros->bytes));
}

static void
test_file_is_found_from_the_folder (void)
{
  enter_empty_folder ();
  g_autofree char *path = g_canonicalize_filename ("data/a:1, 2.bin", NULL);
  g_autofree char *absolute = g_strconcat ("@", path, NULL);
  g_assert_no_errno (g_mkdir_with_parents ("data", 0700));
  g_assert_true (g_file_set_contents (path, "\1\2", 2, NULL));

  assert_makes ("@a:1, 2.bin", "uchar", "2: 1 2");
  assert_makes (absolute, "uchar", "2: 1 2");
}

static void
test_local_and_null_are_recognised (void)
{
  g_autoptr (Spec) local = spec_parse ("local:64", NULL);
  g_autoptr (Spec) null = spec_parse ("NULL", NULL);

  g_assert_cmpint (local->kind, ==, SPEC_LOCAL);
  g_assert_cmpuint (shape_get_count (&local->shape), ==, 64);
  g_assert_cmpint (null->kind, ==, SPEC_NULL);
}

static void
test_bad_specs_are_refused_with_the_cause (void)
{
  static const char *const cases[][3] = {
    { " ", "int", "missing" },
    { "@", "int", "name must follow" },
    { "data.npy", "int", "@FILE" },
    { "ones:4", "int", "zeros:SHAPE" },
    { "zeros", "int", "zeros:SHAPE" },
    { "zeros:4:1", "int", "zeros:SHAPE" },
    { "zeros:0", "int", "size of zero" },
    { "fill:4", "int", "fill:SHAPE:VALUE" },
    { "fill:4:x", "int", "\"x\" is not a number" },
    { "fill:4:1,2", "int4", "int4 has 4, but 2" },
    { "fill:4:0.5", "int", "0.5 does not fit" },
    { "iota:4:0.5", "float", "cannot start at" },
    { "iota:70000", "half", "too far" },
    { "random:4:-1", "int", "not a seed" },
    { "expr:4", "int", "expr:SHAPE:EXPRESSION" },
    { "expr:4:1); out[0] = (2", "int", "column 2" },
    { "expr:4:1 /* i", "int", "column 3" },
    { "expr:4:sin(i", "int", "at its end" },
    { "1,,2", "int", "Value 2" },
    { "1 2", "int", "Put commas" },
    { "1", "float4", "takes 4 values" },
    { "1,3000000000", "int", "3000000000 does not fit type int" },
    { "zeros:900000000000", "float", "the limit for one buffer is 64.0" },
    { "iota:0xffffffffffffffff", "float", "decimal" },
    { "random:18446744073709551615", "float", "the limit for one buffer" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GError *error = NULL;
      g_assert_null (make (cases[i][0], cases[i][1], "a", &error));
      assert_refused (&error, cases[i][2]);
    }
}

static void
test_random_text_gives_an_array_or_an_error (void)
{
  static const char *const pieces[] = { "zeros:", "fill:", "iota:", "random:", ":", ":", "x",
                                        ",",      "1",     "2",     "-",       ".", " " };
  g_autoptr (GRand) rng = g_rand_new_with_seed (1);
  guint n_made = 0;

  for (int i = 0; i < 20000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      for (int n = g_rand_int_range (rng, 0, 7); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rng, 0, G_N_ELEMENTS (pieces))]);

      g_autoptr (GError) error = NULL;
      g_autoptr (Array) array = make (text->str, i % 2 ? "short" : "float2", "a", &error);
      g_assert_true ((array == NULL) != (error == NULL));
      n_made += array && array->count > 0;
    }
  g_assert_cmpuint (n_made, >, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spec/each-spec-makes-its-values", test_each_spec_makes_its_values);
  g_test_add_func ("/spec/random-values-never-change", test_random_values_never_change);
  g_test_add_func ("/spec/default-seed-is-the-hash-of-the-name", test_default_seed_is_the_hash_of_the_name);
  g_test_add_func ("/spec/random-values-fill-their-range", test_random_values_fill_their_range);
  g_test_add_func ("/spec/large-arrays-are-right-throughout-with-zero-padding",
                   test_large_arrays_are_right_throughout_with_zero_padding);
  g_test_add_func ("/spec/zeros-take-no-memory", test_zeros_take_no_memory);
  g_test_add_func ("/spec/file-is-found-from-the-folder", test_file_is_found_from_the_folder);
  g_test_add_func ("/spec/local-and-null-are-recognised", test_local_and_null_are_recognised);
  g_test_add_func ("/spec/bad-specs-are-refused-with-the-cause", test_bad_specs_are_refused_with_the_cause);
  g_test_add_func ("/spec/random-text-gives-an-array-or-an-error", test_random_text_gives_an_array_or_an_error);
  return g_test_run ();
}
