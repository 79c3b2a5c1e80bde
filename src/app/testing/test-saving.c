#include "app/testing/test-saving.h"

#include <glib/gi18n.h>

#include "app/common/dialogs.h"
#include "base/safe-write.h"
#include "engine/report/suite-report.h"

static void
on_written (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) window = data;
  g_autoptr (GError) error = NULL;

  if (!safe_write_finish (result, &error) && gtk_widget_get_realized (window))
    dialog_show_error (window, _ ("Could Not Save the Outcomes"), error);
  g_application_release (g_application_get_default ());
}

static void
on_chosen (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (GBytes) text = data;
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  if (file == NULL)
    return;

  g_application_hold (g_application_get_default ());
  safe_write_async (file, text, on_written, g_object_ref (window));
}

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

  dialog_choose_buffer_async (window, suggestion, extension, on_chosen, g_bytes_new_take (text, strlen (text)));
}
