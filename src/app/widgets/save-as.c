#include "app/widgets/save-as.h"

#include <glib/gi18n.h>

#include "app/widgets/overwrite-guard.h"
#include "base/safe-write.h"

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
on_allowed (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (GBytes) text = data;
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  if (file == NULL)
    return;

  g_application_hold (g_application_get_default ());
  safe_write_async (file, text, on_written, g_object_ref (window));
}

void
save_as_start (GtkWidget *window, GFile *suggestion, char *text)
{
  overwrite_guard_choose_async (window, CHOOSE_LIKE_SUGGESTION, suggestion, on_allowed,
                                g_bytes_new_take (text, strlen (text)));
}
