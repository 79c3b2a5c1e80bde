#include "engine/experiment/formula.h"
#include "fixture.h"

static GHashTable *
make_names (void)
{
  static const char *const pairs[][2] = {
    { "items", "1000" }, { "group", "64" },    { "shape", "480x640" }, { "twice", "{2*items}" }, { "seven", "{7.0}" },
    { "minus", "-3" },   { "ping", "{pong}" }, { "pong", "{ping+1}" }, { "bare", "2*items" },
  };
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_hash_table_insert (names, g_strdup (pairs[i][0]), g_strdup (pairs[i][1]));
  return names;
}

static void
test_gives_the_values_of_c (void)
{
  static const char *const cases[][2] = {
    { "zeros:{items}x{ group }", "zeros:1000x64" },
    { "{shape}", "480x640" },
    { "{1+2*3} {(1+2)*3} {10-3-2} {2*-3} {- -2} {-(1+1)} {1-minus}", "7 9 5 -6 2 -2 4" },
    { "{7/2} {-7/2} {7%4} {-7%4} {7/2.0} {seven/2} {7.5%2}", "3 -3 3 -3 3.5 3.5 1.5" },
    { "{010} {0x10} {0x1e+1} {1e3} {.5f} {0.1+0.2}", "10 16 31 1000.0 0.5 0.30000000000000004" },
    { "{9007199254740992+1} {-9223372036854775808%-1}", "9007199254740993 0" },
    { "{roundup(items, group)} {roundup(128,64)} {roundup(-5,4)} {RoundUp(64.5,64)}", "1024 128 -4 128" },
    { "{min(3,2,5)} {max(twice,1)} {max(1,0.5)}", "2 2000 1.0" },
    { "{{{group}}} }}{{", "{64} }{" },
  };
  g_autoptr (GHashTable) names = make_names ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = formula_expand (cases[i][0], names, NULL);
      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_errors_name_their_cause (void)
{
  static const char *const cases[][2] = {
    { "a{itmes}b", "{itmes}: *Did you mean \"items\"?" },
    { "{rondup(1,2)}", "*Did you mean \"roundup\"?" },
    { "{1/0}", "*divides by zero*" },
    { "{1%0.0}", "*divides by zero*" },
    { "{9223372036854775807+1}", "*64-bit*" },
    { "{9223372036854775808}", "*64-bit*" },
    { "{-9223372036854775808/-1}", "*64-bit*" },
    { "{roundup(9223372036854775807,2)}", "*64-bit*" },
    { "{1e308*10}", "*too large*" },
    { "{ping}", "*\"ping\" depends on itself*" },
    { "{bare+1}", "*\"bare\" is not a number*braces*" },
    { "{roundup(1,0)}", "*above zero*" },
    { "{min(1)}", "*two values*" },
    { "{(1}", "*\")\" is missing*" },
    { "{1", "*\"}\" is missing*" },
    { "{1 2}", "*missing after a value*" },
    { "{}", "*A number*missing*" },
    { "}", "*\"}}\"*" },
  };
  g_autoptr (GHashTable) names = make_names ();
  GError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (formula_expand (cases[i][0], names, &error));
      assert_refused (&error, cases[i][1]);
    }
}

/* Each of p1, p2, … names the one before it twice. */
static GHashTable *
make_chain (guint length, const char *between)
{
  GHashTable *names = make_names ();
  g_hash_table_insert (names, g_strdup ("p0"), g_strdup ("1"));
  for (guint i = 0; i < length; i++)
    g_hash_table_insert (names, g_strdup_printf ("p%u", i + 1), g_strdup_printf ("{p%u%sp%u}", i, between, i));
  return names;
}

static void
test_each_param_is_worked_out_once (void)
{
  g_autoptr (GHashTable) names = make_chain (62, "+");
  g_autofree char *text = formula_expand ("{p62}", names, NULL);
  g_assert_cmpstr (text, ==, "4611686018427387904");
}

static void
test_refuses_past_its_limits (void)
{
  g_autoptr (GHashTable) names = make_chain (1000, "}{");
  g_autofree char *deep = g_strnfill (100000, '(');
  GError *error = NULL;

  deep[0] = '{';
  g_assert_null (formula_expand (deep, names, &error));
  assert_refused (&error, "*nested*");
  g_assert_null (formula_expand ("{p1000}", names, &error));
  assert_refused (&error, "*nested*");
  g_assert_null (formula_expand ("{p60}", names, &error));
  assert_refused (&error, "*MiB*");
}

static void
test_any_text_expands_or_is_refused_and_survives_escaping (void)
{
  static const char *const pieces[] = { "{", "{", "}", "(", ")",    "-",     "*",    "/", "%", ",",
                                        "0", "7", ".", "e", "min(", "items", "ping", "é", NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GHashTable) names = make_names ();

  for (guint i = 0; i < 5000; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *text = fixture_jumble (random, pieces, 8);
      g_autofree char *expanded = formula_expand (text, names, &error);
      g_assert_true ((expanded == NULL) == (error != NULL));

      g_autofree char *escaped = formula_escape (text);
      g_autofree char *restored = formula_expand (escaped, names, NULL);
      g_assert_cmpstr (restored, ==, text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formula/gives-the-values-of-c", test_gives_the_values_of_c);
  g_test_add_func ("/formula/errors-name-their-cause", test_errors_name_their_cause);
  g_test_add_func ("/formula/each-param-is-worked-out-once", test_each_param_is_worked_out_once);
  g_test_add_func ("/formula/refuses-past-its-limits", test_refuses_past_its_limits);
  g_test_add_func ("/formula/any-text-expands-or-is-refused-and-survives-escaping",
                   test_any_text_expands_or_is_refused_and_survives_escaping);
  return fixture_run ();
}
