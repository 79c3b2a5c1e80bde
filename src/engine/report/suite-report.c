#include "engine/report/suite-report.h"

#include <glib/gi18n.h>

static const struct
{
  const char *label;
  const char *element; /* in JUnit */
} outcomes[] = {
  [TEST_PASSED] = { N_ ("PASS"), NULL },
  [TEST_FAILED] = { N_ ("FAIL"), "failure" },
  [TEST_ERROR] = { N_ ("ERROR"), "error" },
  [TEST_UNTESTED] = { N_ ("UNTESTED"), "skipped" },
  [TEST_INCOMPLETE] = { N_ ("INCOMPLETE"), "error" },
};

const char *
test_outcome_get_label (TestOutcome outcome)
{
  return _ (outcomes[outcome].label);
}

static const char *
get_message (const TestResult *test)
{
  if (test->outcome == TEST_UNTESTED)
    return _ ("It has no expectation. Write expect= under a [buffer], or use \"opcl run --keep\".");
  return test->error ? test->error->message : NULL;
}

char *
test_result_describe (const TestResult *test, const char *prefix)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i <= test->details->len; i++)
    {
      const char *part = i == 0 ? get_message (test) : test->details->pdata[i - 1];
      g_auto (GStrv) lines = g_strsplit_set (part ? part : "", "\r\n", -1);
      for (char **line = lines; *line; line++)
        if (**line)
          g_string_append_printf (text, "%s%s\n", prefix, *line);
    }
  return g_string_free (text, FALSE);
}

char *
test_result_get_name (const TestResult *test)
{
  return g_strdelimit (g_filename_display_name (test->path), "\r\n", ' ');
}

char *
suite_report_start_tap (guint count)
{
  return g_strdup_printf ("TAP version 13\n1..%u\n", count);
}

char *
test_result_to_tap (const TestResult *test, guint number)
{
  /* A "#" in a name would start a directive, and "# TODO" turns a failure into a pass. */
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree char *plain = test_result_get_name (test);
  g_string_assign (name, plain);
  g_string_replace (name, "\\", "\\\\", 0);
  g_string_replace (name, "#", "\\#", 0);

  g_autofree char *description = test_result_describe (test, "# ");
  return g_strdup_printf ("%s %u - %s%s\n%s", test->error ? "not ok" : "ok", number, name->str,
                          test->outcome == TEST_UNTESTED ? " # SKIP" : "", description);
}

guint
suite_report_count (const GPtrArray *tests, TestOutcome outcome)
{
  guint count = 0;
  for (guint i = 0; i < tests->len; i++)
    count += ((const TestResult *) tests->pdata[i])->outcome == outcome;
  return count;
}

char *
suite_report_describe_counts (const guint *counts)
{
  g_autofree char *usual =
      g_strdup_printf (_ ("Passed: %u. Failed: %u. Errors: %u. Untested: %u."), counts[TEST_PASSED],
                       counts[TEST_FAILED], counts[TEST_ERROR], counts[TEST_UNTESTED]);
  g_autofree char *incomplete =
      counts[TEST_INCOMPLETE] > 0 ? g_strdup_printf (_ ("Incomplete: %u."), counts[TEST_INCOMPLETE]) : NULL;
  return g_strjoin (" ", usual, incomplete, NULL);
}

char *
suite_report_summarize (const GPtrArray *tests)
{
  guint counts[G_N_ELEMENTS (outcomes)];
  for (TestOutcome outcome = 0; outcome < G_N_ELEMENTS (outcomes); outcome++)
    counts[outcome] = suite_report_count (tests, outcome);
  return suite_report_describe_counts (counts);
}

/* XML 1.0 cannot hold most control characters, even as references. */
static char *
escape_xml (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) allowed = g_string_new (NULL);
  for (const char *c = valid; *c; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);
      gboolean is_allowed =
          character == '\t' || character == '\n' || (character >= ' ' && character != 0xfffe && character != 0xffff);
      g_string_append_unichar (allowed, is_allowed ? character : 0xfffd);
    }
  return g_markup_escape_text (allowed->str, -1);
}

static void
append_case (GString *xml, const TestResult *test)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *name = escape_xml (test->path);
  g_string_append_printf (xml, "    <testcase classname=\"opcl\" name=\"%s\" time=\"%s\">\n", name,
                          g_ascii_formatd (seconds, sizeof seconds, "%.3f", test->ms / 1000));

  const char *element = outcomes[test->outcome].element;
  g_autofree char *description = test_result_describe (test, "");
  g_autofree char *text = escape_xml (description);
  if (element)
    {
      g_autofree char *message = escape_xml (get_message (test));
      g_string_append_printf (xml, "      <%s message=\"%s\">%s</%s>\n", element, message, text, element);
    }
  else if (*text)
    g_string_append_printf (xml, "      <system-out>%s</system-out>\n", text);
  g_string_append (xml, "    </testcase>\n");
}

char *
suite_report_make_junit (const GPtrArray *tests)
{
  GString *xml = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  g_string_append_printf (xml,
                          "  <testsuite name=\"opcl\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n",
                          tests->len, suite_report_count (tests, TEST_FAILED),
                          suite_report_count (tests, TEST_ERROR) + suite_report_count (tests, TEST_INCOMPLETE),
                          suite_report_count (tests, TEST_UNTESTED));
  for (guint i = 0; i < tests->len; i++)
    append_case (xml, tests->pdata[i]);
  return g_string_free (g_string_append (xml, "  </testsuite>\n</testsuites>\n"), FALSE);
}

static void
add_test (json_object *entry, const TestResult *test)
{
  json_set_text (entry, "file", test->path);
  json_set_text (entry, "outcome", test_outcome_get_name (test->outcome));
  json_object_object_add (entry, "passed", json_object_new_boolean (test->outcome == TEST_PASSED));
  json_set_text (entry, "message", get_message (test));
  json_object_object_add (entry, "time_ms", json_from_double (test->ms));

  json_add_texts (entry, "details", test->details);

  json_object *expectations = json_ensure_array (entry, "expectations");
  for (guint i = 0; i < test->expectations->len; i++)
    {
      const TestExpectation *judged = &g_array_index (test->expectations, TestExpectation, i);
      json_object *expectation = json_append_object (expectations);
      json_set_text (expectation, "buffer", judged->buffer);
      json_object_object_add (expectation, "passed", json_object_new_boolean (judged->passed));
      json_object_object_add (expectation, "different", json_object_new_uint64 (judged->n_different));
    }
}

void
suite_report_add_json (json_object *document, const GPtrArray *tests)
{
  for (TestOutcome outcome = 0; outcome < G_N_ELEMENTS (outcomes); outcome++)
    json_object_object_add (json_ensure_object (document, "counts"), test_outcome_get_name (outcome),
                            json_object_new_uint64 (suite_report_count (tests, outcome)));
  for (guint i = 0; i < tests->len; i++)
    add_test (json_append_object (json_ensure_array (document, "results")), tests->pdata[i]);
}
