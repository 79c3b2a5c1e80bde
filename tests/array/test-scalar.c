#include <math.h>

#include "support.h"

static Scalar
get_scalar (const char *name)
{
  return get_type (name)->components[0].scalar;
}

static void
test_numbers_read_and_print_exactly (void)
{
  static const char *const cases[][3] = {
    { "long", "-9223372036854775808", "-9223372036854775808" },
    { "long", "9007199254740993", "9007199254740993" },
    { "ulong", "18446744073709551615", "18446744073709551615" },
    { "ulong", "1.8446744073709551615e19", "18446744073709551615" },
    { "int", "010", "10" },
    { "int", " +7 ", "7" },
    { "int", "1e3", "1000" },
    { "int", "3.0", "3" },
    { "int", "1500e-2", "15" },
    { "int", "0e99999999999999999999999", "0" },
    { "int", "0xffffffff", "-1" },
    { "int", "-0x10", "-16" },
    { "int", "0x1.8p1", "3" },
    { "char", "0X80", "-128" },
    { "uint", "-0", "0" },
    { "float", "0.1", "0.1" },
    { "float", ".5", "0.5" },
    { "float", "-0", "-0" },
    { "float", "0x1.8p1", "3" },
    { "float", "16777217", "16777216" },
    { "float", "1.00000005960464477539062500000001", "1.0000001" },
    { "float", "3.4028235e38", "3.4028235e+38" },
    { "float", "1e-50", "0" },
    { "float", "-NaN", "nan" },
    { "float", "-Infinity", "-inf" },
    { "double", "1e-4", "0.0001" },
    { "double", "0.00001", "1e-05" },
    { "double", "1e15", "1000000000000000" },
    { "double", "1e16", "1e+16" },
    { "double", "-2.2250738585072014e-308", "-2.2250738585072014e-308" },
    { "half", "65519.9", "65504" },
    { "half", "2049", "2048" },
    { "half", "2049.00000000000000000001", "2050" },
    { "half", "2050.99999999999999999999", "2050" },
    { "half", "2051", "2052" },
    { "half", "inf", "inf" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      char text[SCALAR_TEXT_SIZE];
      guint64 value;
      scalar_parse (get_scalar (cases[i][0]), cases[i][1], &value, &error);
      g_assert_no_error (error);
      g_assert_cmpstr (scalar_format (get_scalar (cases[i][0]), &value, text), ==, cases[i][2]);
    }
}

static void
test_bad_numbers_are_refused (void)
{
  static const char *const cases[][3] = {
    { "int", "3000000000", "does not fit type int" },
    { "int", "2147483648", "from -2147483648 to 2147483647" },
    { "int", "2.5", "whole numbers" },
    { "int", "1.00000000000000000000001", "whole numbers" },
    { "int", "nan", "whole numbers" },
    { "int", "0x100000000", "does not fit" },
    { "int", "-0xffffffff", "does not fit" },
    { "int", "1e99999999999999999999999", "does not fit" },
    { "uchar", "-1", "from 0 to 255" },
    { "long", "-9223372036854775809", "does not fit" },
    { "ulong", "18446744073709551616", "to 18446744073709551615" },
    { "half", "65520", "up to 65504" },
    { "half", "-1e999", "up to 65504" },
    { "float", "1e39", "up to 3.4028235e+38" },
    { "double", "1e309", "up to 1.7976931348623157e+308" },
    { "float", "", "not a number" },
    { "float", "1,5", "not a number" },
    { "float", "1e", "not a number" },
    { "float", "0x", "not a number" },
    { "float", "- 1", "not a number" },
    { "float", "nano", "not a number" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GError *error = NULL;
      guint64 value = 42;
      g_assert_false (scalar_parse (get_scalar (cases[i][0]), cases[i][1], &value, &error));
      assert_refused (&error, cases[i][2]);
      g_assert_cmpuint (value, ==, 42);
    }
}

static void
test_any_value_reads_back_from_its_text (void)
{
  g_autoptr (GRand) rng = g_rand_new_with_seed (1);

  for (Scalar scalar = 0; scalar < N_SCALARS; scalar++)
    for (guint32 i = 0; i <= G_MAXUINT16; i++)
      {
        guint32 value[2] = { scalar_get_size (scalar) > 2 ? g_rand_int (rng) : i, g_rand_int (rng) }, back[2];
        char text[SCALAR_TEXT_SIZE];
        g_assert_true (scalar_parse (scalar, scalar_format (scalar, value, text), back, NULL));
        if (isnan (scalar_to_double (scalar, value)))
          g_assert_true (isnan (scalar_to_double (scalar, back)));
        else
          g_assert_cmpmem (back, scalar_get_size (scalar), value, scalar_get_size (scalar));
      }
}

static void
test_random_text_is_read_as_the_c_library_reads_it (void)
{
  static const char letters[] = "00112589..eepx-+f";
  g_autoptr (GRand) rng = g_rand_new_with_seed (2);

  for (int i = 0; i < 100000; i++)
    {
      char text[8] = "", *end;
      for (int length = g_rand_int_range (rng, 1, sizeof text); length-- > 0;)
        text[length] = letters[g_rand_int_range (rng, 0, sizeof letters - 1)];

      double expected = g_ascii_strtod (text, &end);
      g_assert_cmpint (scalar_is_number (text), ==, *end == '\0');

      gint32 whole;
      gboolean fits = *end == '\0' && expected == trunc (expected) && fabs (expected) < 0x1p31;
      if (expected != 0)
        g_assert_cmpint (scalar_parse (SCALAR_INT, text, &whole, NULL), ==, fits);
      if (expected != 0 && fits)
        g_assert_cmpfloat (whole, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scalar/numbers-read-and-print-exactly", test_numbers_read_and_print_exactly);
  g_test_add_func ("/scalar/bad-numbers-are-refused", test_bad_numbers_are_refused);
  g_test_add_func ("/scalar/any-value-reads-back-from-its-text", test_any_value_reads_back_from_its_text);
  g_test_add_func ("/scalar/random-text-is-read-as-the-c-library-reads-it",
                   test_random_text_is_read_as_the_c_library_reads_it);
  return g_test_run ();
}
