#include "base/fault.h"
#include "engine/report/device-table.h"
#include "engine/report/report-file.h"
#include "engine/report/report-json.h"
#include "engine/report/summary.h"

#define WITH_DEVICES(devices) "{\"platforms\": [{\"properties\": {}, \"devices\": [" devices "]}]}"

static GPtrArray *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  return report_parse (bytes, "r.json", error);
}

static void
assert_refused (const char *text, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (parse (text, &error));
  g_assert_error (error, FAULT, FAULT_REQUEST);
  g_assert_true (g_str_has_prefix (error->message, "r.json"));
  if (strstr (error->message, cause) == NULL)
    g_error ("\"%s\" does not say \"%s\"", error->message, cause);
}

static void
test_other_files_are_refused_with_the_cause (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "\n\n# OpenCL Report", "Line 3" },
    { "{\"platforms\": [", "cut short" },
    { "{\"platforms\": []} {}", "Line 1" },
    { "[1, 2]", "no list \"platforms\"" },
    { "{\"platforms\": [{\"CL_PLATFORM_NAME\": \"x\"}]}", "no object \"properties\"" },
    { "{\"platforms\": [{\"properties\": {}}]}", "no list \"devices\"" },
    { WITH_DEVICES ("null"), "no object \"properties\"" },
    { WITH_DEVICES ("{\"properties\": {}, \"errors\": 3}"), "\"errors\" is not an object" },
    { "\xff\xfe{", "UTF-16" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);
}

static void
test_limits_are_kept (void)
{
  g_autofree char *deep = g_strnfill (REPORT_MAX_DEPTH + 1, '[');
  g_autofree char *busy = g_strnfill (REPORT_MAX_CONTAINERS + 1, '[');
  g_autofree char *large = g_strnfill (REPORT_MAX_SIZE + 1, ' ');
  assert_refused (deep, "32 deep");
  assert_refused (busy, "200000 lists");
  assert_refused (large, "16 MiB");

  g_autoptr (GString) members = g_string_new ("\"last\": 0");
  g_autoptr (GString) items = g_string_new ("{}");
  for (int i = 0; i < REPORT_MAX_PROPERTIES; i++)
    {
      g_string_append_printf (members, ", \"%d\": 0", i);
      g_string_append (items, ", {}");
    }
  g_autofree char *wide = g_strdup_printf (WITH_DEVICES ("{\"properties\": {%s}}"), members->str);
  g_autofree char *many = g_strdup_printf (WITH_DEVICES ("%s"), items->str);
  assert_refused (wide, "512 members");
  assert_refused (many, "128 devices");
}

static void
assert_presentable (GPtrArray *platforms)
{
  g_autofree char *markdown = report_to_markdown (platforms, NULL);
  g_assert_true (g_utf8_validate (markdown, -1, NULL));

  for (guint i = 0; i < platforms->len; i++)
    {
      const PlatformReport *platform = platforms->pdata[i];
      g_autoptr (json_object) json = platform_report_to_json (platform, REPORT_ALL_DEVICES);
      g_autoptr (PlatformReport) copy = platform_report_from_json (json, NULL);

      for (guint d = 0; d < platform->devices->len; d++)
        {
          const Properties *pair[] = { &g_array_index (platform->devices, Properties, d),
                                       &g_array_index (copy->devices, Properties, d) };
          g_autoptr (DeviceTable) table = device_table_new (pair, 2);
          for (guint k = 0; k < table->rows->len; k++)
            g_assert_false (((DeviceTableRow *) table->rows->pdata[k])->differs);
        }
    }
}

/* Attributes get values of every type, and then some bytes are damaged. */
static void
test_any_text_is_refused_or_survives_a_copy (void)
{
  static const char *const values[] = {
    "0",
    "-1",
    "1.5",
    "1e400",
    "true",
    "null",
    "\"\"",
    "\"a, b;\\u0000\\ud800|\"",
    "18446744073709551615",
    "[]",
    "[1,2]",
    "[[\"x\", 3]]",
    "[[null, -3]]",
    "[\"x\"]",
    "{\"a\": {}}",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  guint n_read = 0;

  for (int round = 0; round < 600; round++)
    {
      g_autoptr (GString) members = g_string_new ("\"CL_NEW\": [1]");
      for (int i = 0; i < 12; i++)
        {
          const Attribute *attribute = attribute_at (g_rand_int_range (random, 0, attribute_count ()));
          g_string_append_printf (members, ", \"%s\": %s", attribute->cl_name,
                                  values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))]);
        }
      g_autofree char *text = g_strdup_printf (WITH_DEVICES ("{\"properties\": {%s}, \"image_formats\": {%s}}"),
                                               members->str, members->str);
      for (int i = 0; i < round % 3; i++)
        {
          int place = g_rand_int_range (random, 0, strlen (text));
          text[place] = g_rand_int_range (random, 1, 256);
        }

      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) platforms = parse (text, &error);
      g_assert_true ((platforms == NULL) == (error != NULL));
      g_assert_true (platforms || round % 3 > 0);
      if (platforms)
        assert_presentable (platforms);
      n_read += platforms != NULL;
    }
  g_assert_cmpuint (n_read, <, 600);
}

static void
test_summary_tells_features (void)
{
  g_autoptr (GPtrArray) platforms =
      parse (WITH_DEVICES ("{\"properties\": {\"CL_DEVICE_MAX_COMPUTE_UNITS\": 7, \"CL_DEVICE_DOUBLE_FP_CONFIG\": 0, "
                           "\"CL_DEVICE_EXTENSIONS\": \"cl_khr_fp16\", \"CL_DEVICE_IL_VERSION\": \"SPIR-V_1.2\"}}"),
             NULL);
  const PlatformReport *platform = platforms->pdata[0];
  g_autoptr (GArray) lines = device_summarize (&g_array_index (platform->devices, Properties, 0));

  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, "%s=%s;", g_array_index (lines, SummaryLine, i).label,
                            g_array_index (lines, SummaryLine, i).text);
  g_assert_cmpstr (text->str, ==, "Compute units=7;Doubles=no;Halves=yes;Images=no;SPIR-V=yes;");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/report/other-files-are-refused-with-the-cause", test_other_files_are_refused_with_the_cause);
  g_test_add_func ("/report/limits-are-kept", test_limits_are_kept);
  g_test_add_func ("/report/any-text-is-refused-or-survives-a-copy", test_any_text_is_refused_or_survives_a_copy);
  g_test_add_func ("/report/summary-tells-features", test_summary_tells_features);
  return g_test_run ();
}
