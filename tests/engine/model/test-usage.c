#include "engine/source/usage.h"
#include "fixture.h"

static Usage
scan (const char *text)
{
  Usage usage;
  fixture_write ("k.cl", text);
  g_autoptr (Sources) sources = fixture_collect ("k.cl", "-DDEPTH=2 '-DROW=get_global_id (1)'", NULL);
  usage_scan (sources, "k", &usage);
  return usage;
}

static void
test_counts_the_dimensions_that_the_kernel_reaches (void)
{
  static const struct
  {
    guint dimensions;
    const char *text;
  } cases[] = {
    { 1, "kernel void k () {}" },
    { 2, "kernel void k () { get_global_id (0); if (1) { get_global_size ( 1u ); } }" },
    { 1, "kernel void k () { /* get_global_id (1) */ printf (\"} get_global_id (2)\"); }" },
    { 1, "kernel void a () { get_global_id (2); } kernel void k () {} kernel void b () { get_global_id (1); }" },
    { 2, "int y (); kernel void k () { y (); } int y () { return y () + get_global_id (1); }" },
    { 1, "#define Y get_global_id (1)\nkernel void k () {}" },
    { 2, "kernel void k () { ROW; }" },
    { 3, "kernel void k () { get_global_id (DEPTH); }" },
    { 2, "#define ID(d) get_global_id (d)\nkernel void k () { ID (1); other (2); }" },
    { 3, "#include \"a.h\"\nkernel void k () { z (); }" },
    { 2, "#define MAKE(n) kernel void n () { get_global_id (1); }\nMAKE (k)" },
    { 1, "kernel void k () __attribute__ ((x (1))) {}\nvoid b () { get_global_id (1); }" },
  };

  fixture_write ("a.h", "int z () { return get_global_id (2); }");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpuint (scan (cases[i].text).dimensions, ==, cases[i].dimensions);
}

static void
test_sees_groups_only_where_the_kernel_uses_them (void)
{
  g_assert_true (scan ("kernel void k (__local int *t) {}").uses_groups);
  g_assert_true (scan ("kernel void k () { get_group_id (0); }").uses_groups);
  g_assert_true (scan ("#define SYNC barrier (1)\nvoid f () { SYNC; }\nkernel void k () { f (); }").uses_groups);
  g_assert_false (scan ("kernel void a (local int *t) {}\nkernel void k () { int local_sum; } // local").uses_groups);
  g_assert_false (scan ("#define SYNC barrier (1)\nkernel void k () {}").uses_groups);
  g_assert_false (scan ("kernel\n#define SYNC barrier (1)\nvoid a () {}\nkernel void k () {}").uses_groups);
}

static void
test_sees_variables_that_outlive_a_launch (void)
{
  static const char *const with[] = {
    "global int n = 0;",
    "int n;",
    "volatile __global atomic_int n = ATOMIC_VAR_INIT (0);",
    "int a[2] = { 1, 2 };",
    "struct { int a; } s;",
    "typedef int T; T t;",
    "constant int *p;",
    "int __attribute__ ((aligned (8))) n;",
    "void f () { static global int n; }",
    "#define COUNT(x) int x\nCOUNT (n);",
    "#define COUNT global int n = 0;\nCOUNT",
    "#define ONCE static int done;\nvoid f () { ONCE }",
  };
  static const char *const without[] = {
    "",
    "constant int a[2] = { 1, 2 };",
    "const sampler_t s = 1;",
    "struct S { int a; };",
    "enum { A = 1, B };",
    "typedef struct { int a; } S;",
    "static inline int f (global int *p);",
    "void f () { global int *p; int n = 0; };",
    "#define INLINE static inline\n#define OUT global int *\n#define GLOBAL global\nINLINE void f () {}",
    "void f () { static constant int n = 1; }",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (with) + G_N_ELEMENTS (without); i++)
    {
      gboolean has = i < G_N_ELEMENTS (with);
      g_autofree char *text =
          g_strconcat (has ? with[i] : without[i - G_N_ELEMENTS (with)], "\nkernel void k () {}", NULL);
      g_test_message ("%s", text);
      g_assert_cmpint (scan (text).has_variables, ==, has);
    }
}

static void
test_any_text_shows_no_more_than_it_holds (void)
{
  static const char *const pieces[] = { "\n#define ", "\n#", "typedef ",      "k ", "(",  ")",  "{", "}", ";",
                                        "*",          "1",   "get_global_id", "\n", "\"", "/*", NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint i = 0; i < 1000; i++)
    {
      g_autofree char *text = fixture_jumble (random, pieces, 25);
      Usage usage = scan (text);
      g_assert_true (usage.dimensions == 1 || usage.dimensions == 2);
      g_assert_false (usage.uses_groups);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/usage/counts-the-dimensions-that-the-kernel-reaches",
                   test_counts_the_dimensions_that_the_kernel_reaches);
  g_test_add_func ("/usage/sees-groups-only-where-the-kernel-uses-them",
                   test_sees_groups_only_where_the_kernel_uses_them);
  g_test_add_func ("/usage/sees-variables-that-outlive-a-launch", test_sees_variables_that_outlive_a_launch);
  g_test_add_func ("/usage/any-text-shows-no-more-than-it-holds", test_any_text_shows_no_more_than_it_holds);
  return fixture_run ();
}
