/* logs/ holds what PoCL 3.1, Oclgrind 21.10 and Mesa 22.3 print for the sources beside the logs. */

#include "engine/build-log/diagnostic.h"
#include "fixture.h"

static Sources *
collect (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "engine", "model", "logs", name, NULL);
  return fixture_collect (path, NULL, NULL);
}

/* One line for each diagnostic, without the sources' folder. */
static char *
describe (const Sources *sources, const char *log, gboolean failed)
{
  g_autoptr (GPtrArray) diagnostics = diagnostics_parse_log (log, failed, sources);
  g_autofree char *folder = g_strconcat (sources->folders[0], "/", NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < diagnostics->len; i++)
    {
      g_autofree char *line = diagnostic_to_string (diagnostics->pdata[i]);
      g_string_append_printf (text, "%s\n", line);
    }
  g_string_replace (text, folder, "", 0);
  return g_string_free (text, FALSE);
}

static void
assert_log (const Sources *sources, const char *log, const char *pattern)
{
  g_autofree char *text = describe (sources, log, strstr (pattern, "error: ") != NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) patterns = g_strsplit (pattern, "\n", -1);

  if (g_strv_length (lines) != g_strv_length (patterns) || !g_pattern_match_simple (pattern, text))
    g_error ("Expected\n%sbut got\n%s", pattern, text);
}

static void
assert_captured_log (const char *source, const char *driver, const char *pattern)
{
  g_autofree char *source_name = g_strconcat (source, ".cl", NULL);
  g_autoptr (Sources) sources = collect (source_name);
  g_autofree char *path = g_strdup_printf ("%s/%s-%s.log", sources->folders[0], source, driver);
  g_autofree char *log = NULL;

  g_assert_true (g_file_get_contents (path, &log, NULL, NULL));
  assert_log (sources, log, pattern);
}

#define UNDECLARED                                                                                                     \
  "helpers.clh:5:18: error: use of undeclared identifier 'missing'\n"                                                  \
  "errors.cl:4:24: error: use of undeclared identifier 'unknown'\n"                                                    \
  "errors.cl:5:12: error: use of undeclared identifier 'two'\n"                                                        \
  "helpers.clh:1:24: note: expanded from *\n"
#define NO_MATCH "errors.cl:7:12: error: no matching function for call to 'sin'\n"
#define UNUSED "errors.cl:6:10: warning: equality comparison result unused*\n"

static void
test_real_drivers_point_to_the_same_places (void)
{
  const char *const drivers[] = { "pocl", "oclgrind", "rusticl", "clover" };

  for (guint i = 0; i < G_N_ELEMENTS (drivers); i++)
    {
      assert_captured_log ("errors", drivers[i],
                           i == 0 ? UNDECLARED NO_MATCH UNUSED
                                  : UNDECLARED UNUSED "errors.cl:6:10: note: *\n" NO_MATCH);
      assert_captured_log ("fatal", drivers[i], "fatal.cl:1:10: error: 'absent.h' file not found\n");
    }
}

static void
test_link_errors_name_the_function (void)
{
  assert_captured_log ("link", "pocl", "error: Cannot find symbol declared in kernel library\n");
  assert_captured_log ("link", "rusticl", "error: Unresolved external reference to \"declared\".\n");
  assert_captured_log ("link", "clover", "error: Unresolved external reference to \"declared\".\n");
}

static void
test_reads_each_vendors_name_for_the_source (void)
{
  const char *const names[] = { "<kernel>",
                                "1",
                                "/tmp/comgr-1a2b/input/CompileSource",
                                "C:\\Users\\A B\\OCL123.cl",
                                "<program source>",
                                "program_source",
                                "<source>",
                                "BC-src-code" };
  g_autoptr (Sources) sources = collect ("errors.cl");

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *log = g_strconcat (names[i], ":2:17: error: expected ';'\r\n1 error generated.\r\n", NULL);
      assert_log (sources, log, "errors.cl:2:17: error: expected ';'\n");
    }
}

static void
test_reads_messages_of_other_forms (void)
{
  static const char *const cases[][2] = {
    { "\"C:\\Temp\\OCL123.cl\", line 4: error: identifier \"x\" is undefined\n  x;\n  ^\n",
      "errors.cl:4: error: identifier \"x\" is undefined\n" },
    { "ptxas fatal   : Unresolved extern function 'f'", "error: Unresolved extern function 'f'\n" },
    { "ptxas application ptx input, line 9; error   : Bad call", "error: Bad call\n" },
    { "ptxas info    : Used 8 registers\n(): Warning: Function k is a kernel", "warning: Function k is a kernel\n" },
    { "(): Warning: Function k is a kernel, so overriding noinline attribute. It may be inlined.\nerror: no",
      "error: no\n" },
    { "ld.lld: error: undefined hidden symbol: f", "error: undefined hidden symbol: f\n" },
    { "error: unknown argument: '-bogus'", "error: unknown argument: '-bogus'\n" },
    { "Invalid build option: -bogus\n", "error: Invalid build option: -bogus\n" },
    { "<command line>:1:9: error: bad macro name", "error: bad macro name\n" },
    { "In file included from <kernel>:1:\n/usr/include/stdio.h:27:10: error: no", "errors.cl:1: error: no\n" },
    { "opcl-real-0/late.h:3:4: error: no", "error: late.h:3: no\n" },
    { "1:2:3: warning: a\n1:1:1: note: b\n1:2:3: warning: a\n1:1:1: note: b\n1:3:1: warning: a\n1:1:1: note: b",
      "errors.cl:2:3: warning: a\n*: note: b\nerrors.cl:3:1: warning: a\n*: note: b\n" },
    { "error: /c/tempfile_a1.cl:2:1: 'struct (at /c/tempfile_a1.cl:1:1)' and '(at ./opcl-include-0/helpers.clh:2:1)'",
      "errors.cl:2:1: error: 'struct (at errors.cl:1:1)' and '(at helpers.clh:2:1)'\n" },
    { "Couldn't create Clang invocation.\n", "error: *Couldn't create Clang invocation.*options*\n" },
    { "", "error: *names no error*\n" },
    { "Compilation started\nDone.\n", "" },
  };
  g_autoptr (Sources) sources = collect ("errors.cl");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_log (sources, cases[i][0], cases[i][1]);
}

static void
test_columns_count_characters_in_any_encoding (void)
{
  fixture_write ("k.cl", "\xef\xbb\xbf/*é*/x\r\n/*\xe9\xe9*/x\r/*→*/x");
  g_autoptr (Sources) sources = fixture_collect ("k.cl", NULL, NULL);

  assert_log (sources, "1:1:7: error: a\n1:2:7: error: \xe9\n1:3:8: error: c\n1:3:9: error: d\n1:9:5: error: e",
              "k.cl:1:6: error: a\nk.cl:2:7: error: \xef\xbf\xbd\nk.cl:3:6: error: c\nk.cl:3:7: error: d\n"
              "k.cl:9:5: error: e\n");
}

static void
test_any_failed_log_gives_an_error_in_valid_text (void)
{
  static const char *const pieces[] = {
    "error: ", "note: ",          "input.cl",        ":4",          ":0", ":99999999999",           ": ", "\n", "^",
    "\xff",    "opcl-include-0/", "opcl-include-7/", " <Spelling=", ">",  "In file included from ", ":",  NULL
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (Sources) sources = collect ("errors.cl");

  for (guint i = 0; i < 3000; i++)
    {
      g_autofree char *log = fixture_jumble (random, pieces, 12);
      g_autofree char *text = describe (sources, log, TRUE);
      g_assert_nonnull (strstr (text, "error: "));
      g_assert_true (g_utf8_validate (text, -1, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diagnostic/real-drivers-point-to-the-same-places", test_real_drivers_point_to_the_same_places);
  g_test_add_func ("/diagnostic/link-errors-name-the-function", test_link_errors_name_the_function);
  g_test_add_func ("/diagnostic/reads-each-vendors-name-for-the-source", test_reads_each_vendors_name_for_the_source);
  g_test_add_func ("/diagnostic/reads-messages-of-other-forms", test_reads_messages_of_other_forms);
  g_test_add_func ("/diagnostic/columns-count-characters-in-any-encoding",
                   test_columns_count_characters_in_any_encoding);
  g_test_add_func ("/diagnostic/any-failed-log-gives-an-error-in-valid-text",
                   test_any_failed_log_gives_an_error_in_valid_text);
  return fixture_run ();
}
