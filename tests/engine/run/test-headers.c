/* The driver reads nothing but the worker's copies. The headers here are unsaved, so it has nowhere else to find them.
 */

#include "rig.h"

#define KERNEL "\nkernel void f (global int *a) { a[0] = VALUE; }"
#define STR "#define S(x) #x\n#define STR(x) S(x)\n"

static Result *
run (Rig *rig, const char *device, const char *source, const char *options, const char *value)
{
  const char *const headers[][2] = {
    { "/nowhere/far/a.h", "#include \"../b.h\"" },
    { "/nowhere/b.h", value },
    { "/c.h", "#include </nowhere/far/a.h>" },
  };
  g_autofree char *settings = g_strdup_printf ("[experiment]\noptions=%s\n[step a]\nglobal=1\narg.a=zeros:1", options);
  g_autoptr (Request) request = rig_request (source, settings);
  SET_IN_CONTEXT (request, device_query, device);
  for (guint i = 0; i < G_N_ELEMENTS (headers); i++)
    g_hash_table_insert (request->context->unsaved, g_strdup (headers[i][0]),
                         g_bytes_new (headers[i][1], strlen (headers[i][1])));
  return request_perform (request, rig->engine, NULL);
}

static void
assert_each_kind_of_include_reaches_the_copy (Rig *rig, const char *device)
{
  static const char *const cases[][2] = {
    { "// \r\n  #include \\\r\n \"/nowhere/far/a.h\"" KERNEL, "" },
    { "#if __has_include (\"//c.h\")\n#include \"/dev/../c.h\"\n#endif" KERNEL, "" },
    { "#define H \"/c.h\"\n#include H" KERNEL, "" },
    { STR "#include STR(DIR/a.h)" KERNEL, "-DDIR=/nowhere/far" },
    { "#include H" KERNEL, "-DH=<far/a.h>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Result) result = run (rig, device, cases[i][0], cases[i][1], "#define VALUE 42");
      g_assert_cmpfloat (result_value (result, "a", 0), ==, 42);
    }
}

static void
assert_error_at (const Result *result, const char *path, guint line, guint column, const char *pattern)
{
  const Diagnostic *diagnostic = result->build->diagnostics->pdata[0];
  g_assert_cmpstr (diagnostic->path, ==, path);
  g_assert_cmpuint (diagnostic->line, ==, line);
  g_assert_cmpuint (diagnostic->column, ==, column);
  g_assert_true (g_pattern_match_simple (pattern, diagnostic->message));
}

static void
assert_errors_keep_their_places (Rig *rig, const char *device)
{
  g_autoptr (Result) inside = run (rig, device, "#include \"/c.h\"", "", "\n/* é */ constant int x = y;");
  assert_error_at (inside, "/nowhere/b.h", 2, 26, "*'y'*");

  g_autoptr (Result) after = run (rig, device, "#if __has_include (\"/c.h\") + )\n#endif", "", "");
  assert_error_at (after, "/nowhere/test.cl", 1, 30, "*");

  g_autoptr (Result) missing = run (rig, device, "#include \"/nowhere/gone.h\"", "", "");
  assert_error_at (missing, "/nowhere/test.cl", 1, 10, "'/nowhere/gone.h' file not found");
}

static void
test_pocl_reads_the_copies (Rig *rig, gconstpointer unused)
{
  assert_each_kind_of_include_reaches_the_copy (rig, "pocl");
  assert_errors_keep_their_places (rig, "pocl");
}

static void
test_oclgrind_reads_the_copies (Rig *rig, gconstpointer unused)
{
  assert_each_kind_of_include_reaches_the_copy (rig, "oclgrind");
  assert_errors_keep_their_places (rig, "oclgrind");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  rig_add ("/headers/pocl-reads-the-copies", test_pocl_reads_the_copies);
  if (!g_getenv ("OPCL_TEST_WITHOUT_OCLGRIND"))
    rig_add ("/headers/oclgrind-reads-the-copies", test_oclgrind_reads_the_copies);
  return g_test_run ();
}
