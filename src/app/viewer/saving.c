#include "app/viewer/saving.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"
#include "app/widgets/overwrite-guard.h"
#include "array/array-file.h"
#include "base/tasks.h"

typedef struct
{
  Array *array;
  PictureRange range;
  GFile *file;
  char *note;
} Save;

static const struct
{
  const char *choice, *label;
  PictureRange range;
} pictures[] = {
  { "clamped", N_ ("Clamped PNG picture (.png)…"), PICTURE_CLAMPED },
  { "scaled", N_ ("Scaled PNG picture (.png)…"), PICTURE_SCALED },
};

/* Where the last buffer went. */
static GFile *folder;

static void
save_free (gpointer data)
{
  Save *save = data;

  array_unref (save->array);
  g_clear_object (&save->file);
  g_free (save->note);
  g_free (save);
}

static void
write_file (GTask *task, gpointer toasts, gpointer data, GCancellable *cancellable)
{
  Save *save = data;
  const char *path = g_file_peek_path (save->file);
  GError *error = NULL;

  if (!path)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("Choose a folder on this computer."));
  else if (array_file_write (save->array, path, save->range, &save->note, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* A note is too long for a toast's one line, and stays until it has been read. */
static AdwToast *
make_toast (const Save *save)
{
  g_autofree char *name = g_filename_display_basename (g_file_peek_path (save->file));
  g_autofree char *saved = g_strdup_printf (_ ("Saved %s."), name);
  g_autofree char *text = g_strjoin (" ", saved, save->note, NULL);
  AdwToast *toast = adw_toast_new ("");

  adw_toast_set_custom_title (
      toast, g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  if (save->note)
    adw_toast_set_timeout (toast, 0);
  return toast;
}

static void
on_written (GObject *toasts, GAsyncResult *result, gpointer application)
{
  g_autoptr (GError) error = NULL;
  gboolean saved = g_task_propagate_boolean (G_TASK (result), &error);

  if (application)
    g_application_release (application);
  if (!gtk_widget_get_root (GTK_WIDGET (toasts)))
    return;
  if (saved)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (toasts), make_toast (g_task_get_task_data (G_TASK (result))));
  else
    dialog_show_error (GTK_WIDGET (toasts), _ ("Could Not Save the Buffer"), error);
}

static void
on_allowed (GObject *toasts, GAsyncResult *result, gpointer data)
{
  Save *save = data;
  GApplication *application = g_application_get_default ();

  save->file = dialog_choose_file_finish (result);
  if (!save->file)
    {
      save_free (save);
      return;
    }

  g_autoptr (GTask) task = g_task_new (toasts, NULL, on_written, application);
  g_clear_object (&folder);
  folder = g_file_get_parent (save->file);

  /* Closing the window does not cut the file short. */
  if (application)
    g_application_hold (application);
  g_task_set_task_data (task, save, save_free);
  task_run_in_thread (task, write_file);
}

void
buffer_save (const ResultBuffer *buffer, const char *choice, PictureRange usual, AdwToastOverlay *toasts)
{
  const char *extension = choice;
  Save *save = g_new (Save, 1);

  *save = (Save){ array_ref (buffer->data), usual };
  for (gsize i = 0; i < G_N_ELEMENTS (pictures); i++)
    if (g_str_equal (choice, pictures[i].choice))
      {
        extension = "png";
        save->range = pictures[i].range;
      }

  g_autofree char *name = g_strdelimit (g_strconcat (buffer->name, ".", extension, NULL), "/", '-');
  g_autoptr (GFile) suggestion = folder ? g_file_get_child (folder, name) : g_file_new_for_path (name);
  overwrite_guard_choose_async (GTK_WIDGET (toasts), CHOOSE_LIKE_SUGGESTION, suggestion, on_allowed, save);
}

GMenuModel *
buffer_save_make_menu (const char *action)
{
  GMenu *menu = g_menu_new ();
  FileFormat format;

  for (guint i = 0; array_file_get_format (i, &format); i++)
    if (format.is_writable)
      {
        /* Translators: a file format and its extension, in the menu of Save Buffer. */
        g_autofree char *label = g_strdup_printf (_ ("%s (.%s)…"), format.title, format.extensions[0]);
        g_autofree char *detailed = g_strconcat (action, "::", format.extensions[0], NULL);

        g_menu_append (menu, label, detailed);
      }
  for (gsize i = 0; i < G_N_ELEMENTS (pictures); i++)
    {
      g_autofree char *detailed = g_strconcat (action, "::", pictures[i].choice, NULL);
      g_menu_append (menu, _ (pictures[i].label), detailed);
    }
  return G_MENU_MODEL (menu);
}
