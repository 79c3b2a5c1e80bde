#include "app/testing/test-saving.h"

#include "app/widgets/save-as.h"
#include "engine/report/suite-report.h"

static char *
make_tap (const GPtrArray *trials)
{
  g_autofree char *start = suite_report_start_tap (trials->len);
  GString *text = g_string_new (start);

  for (guint i = 0; i < trials->len; i++)
    {
      g_autofree char *lines = trial_to_tap (trials->pdata[i], i + 1);
      g_string_append (text, lines);
    }
  return g_string_free (text, FALSE);
}

void
test_saving_start (GtkWidget *window, GPtrArray *trials, const char *folder, const char *extension)
{
  g_autofree char *name = g_strconcat ("tests.", extension, NULL);
  g_autoptr (GFile) suggestion = g_file_new_build_filename (folder, name, NULL);
  char *text = g_str_equal (extension, "xml") ? suite_report_make_junit (trials) : make_tap (trials);

  save_as_start (window, suggestion, extension, text);
}
