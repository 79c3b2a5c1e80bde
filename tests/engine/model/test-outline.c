#include "engine/source/outline.h"
#include "fixture.h"

static Outline *
make (const char *text, const char *options)
{
  fixture_write ("k.cl", text);
  g_autoptr (Sources) sources = fixture_collect ("k.cl", options, NULL);
  return outline_new (sources);
}

static void
test_changes_only_with_what_types_depend_on (void)
{
  static const struct
  {
    const char *text; /* its @ becomes 1, and then 2 */
    gboolean counts;
  } cases[] = {
    { "void f () { { } int a = @; } typedef int T;", FALSE },
    { "typedef int T; // @", FALSE },
    { "#define N @\ntypedef int T; void f () { N; }", FALSE },
    { "void f () {\n#if @\n#pragma unroll @\n#endif\n}", FALSE },
    { "void f () { } typedef int T[@];", TRUE },
    { "#define M @\n#define N M\ntypedef int T[N];", TRUE },
    { "#if @\ntypedef int T;\n#endif", TRUE },
    { "#if @\n#else\n#define N 4\n#endif\ntypedef int T[N];", TRUE },
    { "void f () {\n#define N @\n} typedef int T[N];", TRUE },
    { "struct ALIGNED (4) { int a[@]; };", TRUE },
    { "#define N_A @\n#define GET(x) N_##x\ntypedef int T[GET (A)];", TRUE },
    { "#pragma pack (@)", TRUE },
    { "#if A\nvoid f () {\n#else\nvoid g () {\n#endif\n} typedef int T[@];", TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *first = g_strdelimit (g_strdup (cases[i].text), "@", '1');
      g_autofree char *second = g_strdelimit (g_strdup (cases[i].text), "@", '2');
      g_autoptr (Outline) before = make (first, NULL);
      g_autoptr (Outline) after = make (second, NULL);
      if (g_str_equal (before->hash, after->hash) == cases[i].counts)
        g_test_fail_printf ("%s", cases[i].text);
    }
}

static void
test_counts_only_the_options_that_it_uses (void)
{
  const char *text = "typedef int T[N]; void f () { M; }";
  g_autoptr (Outline) first = make (text, "-DN=1 -DM=1");
  g_autoptr (Outline) other_m = make (text, "-DN=1 -DM=2");
  g_autoptr (Outline) other_n = make (text, "-DN=2 -DM=1");
  g_assert_cmpstr (first->hash, ==, other_m->hash);
  g_assert_cmpstr (first->hash, !=, other_n->hash);
}

static void
test_lists_the_tested_names (void)
{
  g_autoptr (Outline) outline = make ("#ifndef GUARD\n#define GUARD\n#define B C\n#if defined A || B || GIVEN\n"
                                      "typedef int T;\n#endif\nvoid f () {\n#ifdef D\n#endif\n}\n#endif",
                                      "-DGIVEN");
  g_assert_cmpstrv (outline->tested, ((const char *[]){ "A", "B", "C", NULL }));
  g_assert_cmpstrv (outline->all_tested, ((const char *[]){ "A", "B", "C", "D", NULL }));
}

static void
test_lists_only_identifiers_in_any_text (void)
{
  static const char *const pieces[] = { "\n#if ", "\n#else", "\n#endif", "\n#define ", "\n#undef ", "\n#",
                                        "\n",     "A ",      "B ",       "##",         "{",         "}",
                                        "(",      ")",       "\"",       "struct ",    NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (guint round = 0; round < 300; round++)
    {
      g_autofree char *text = fixture_jumble (random, pieces, 60);
      g_autoptr (Outline) outline = make (text, NULL);
      for (char **name = outline->tested; *name; name++)
        {
          g_assert_true (g_regex_match_simple ("^[A-Za-z_]\\w*$", *name, 0, 0));
          g_assert_true (g_strv_contains ((const char *const *) outline->all_tested, *name));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/outline/changes-only-with-what-types-depend-on", test_changes_only_with_what_types_depend_on);
  g_test_add_func ("/outline/counts-only-the-options-that-it-uses", test_counts_only_the_options_that_it_uses);
  g_test_add_func ("/outline/lists-the-tested-names", test_lists_the_tested_names);
  g_test_add_func ("/outline/lists-only-identifiers-in-any-text", test_lists_only_identifiers_in_any_text);
  return fixture_run ();
}
