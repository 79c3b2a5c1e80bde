#include "app/widgets/dialogs.h"

#include <glib/gi18n.h>

#include "config.h"

#if ADW_CHECK_VERSION(1, 5, 0)
typedef AdwAlertDialog Alert;
#define ALERT(method) adw_alert_dialog_##method
#define alert_new(window, heading, body) ADW_ALERT_DIALOG (adw_alert_dialog_new (heading, body))
#define alert_present(alert, window) adw_dialog_present (ADW_DIALOG (alert), GTK_WIDGET (window))
#define show_about(window, ...) adw_show_about_dialog (GTK_WIDGET (window), __VA_ARGS__)
#else
typedef AdwMessageDialog Alert;
#define ALERT(method) adw_message_dialog_##method
#define alert_new(window, heading, body) ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, heading, body))
#define alert_present(alert, window) gtk_window_present (GTK_WINDOW (alert))
#define show_about adw_show_about_window
#endif

static const struct
{
  const char *name, *suffixes[10];
} kinds[] = {
  [CHOOSE_DOCUMENT] = { N_ ("Kernels, Headers, Experiments, Binaries and Pictures"),
                        { "cl", "clcpp", "h", "opcl", "spv", "clbin", "png", "jpg", "jpeg" } },
  [CHOOSE_PROGRAM] = { N_ ("Sources and Libraries"), { "cl", "clcpp", "spv", "clbin" } },
  [CHOOSE_INPUT] = { N_ ("Arrays, Tables and Images"), { "npy", "csv", "tsv", "txt", "png", "jpg", "jpeg", "bin" } },
  [CHOOSE_REPORT] = { N_ ("Reports"), { "json" } },
  [CHOOSE_BINARY] = { N_ ("Binaries"), { "clbin" } },
};

static GFile *start_folder; /* or NULL */

static GtkWindow *
get_window (GtkWidget *widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

static void
on_answer (Alert *alert, const char *response, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_signal_handlers_disconnect_by_data (alert, task);
  /* The answer may end the parent, which a closed dialog would go on pointing to. */
  if (GTK_IS_WINDOW (alert))
    gtk_window_set_transient_for (GTK_WINDOW (alert), NULL);
  g_task_return_int (task, g_str_equal (response, "keep")      ? ANSWER_KEEP
                           : g_str_equal (response, "destroy") ? ANSWER_DESTROY
                                                               : ANSWER_CANCEL);
}

void
dialog_ask_async (GtkWidget *parent, const char *heading, const char *body, const char *destroy_label,
                  const char *keep_label, GAsyncReadyCallback callback, gpointer data)
{
  Alert *alert = alert_new (get_window (parent), heading, body);
  ALERT (add_responses) (alert, "close", _ ("_Cancel"), "destroy", destroy_label, NULL);
  ALERT (set_response_appearance) (alert, "destroy", ADW_RESPONSE_DESTRUCTIVE);
  if (keep_label)
    {
      ALERT (add_response) (alert, "keep", keep_label);
      ALERT (set_response_appearance) (alert, "keep", ADW_RESPONSE_SUGGESTED);
    }
  ALERT (set_default_response) (alert, keep_label ? "keep" : "close");
  g_signal_connect (alert, "response", G_CALLBACK (on_answer), g_task_new (parent, NULL, callback, data));
  alert_present (alert, get_window (parent));
}

Answer
dialog_ask_finish (GAsyncResult *result)
{
  return g_task_propagate_int (G_TASK (result), NULL);
}

void
dialog_show_error (GtkWidget *parent, const char *heading, const GError *error)
{
  g_autofree char *body = g_utf8_make_valid (error->message, -1);
  Alert *alert = alert_new (get_window (parent), heading, body);
  ALERT (add_response) (alert, "close", _ ("_Close"));
  ALERT (set_default_response) (alert, "close");
  alert_present (alert, get_window (parent));
}

/* @name is the suggested one, or NULL. */
static GListStore *
make_filters (ChooseKind kind, const char *name)
{
  g_autoptr (GtkFileFilter) fitting = gtk_file_filter_new ();
  if (kind == CHOOSE_LIKE_SUGGESTION)
    {
      g_autofree char *pattern = g_strconcat ("*", strrchr (name, '.'), NULL);
      gtk_file_filter_set_name (fitting, pattern);
      gtk_file_filter_add_suffix (fitting, pattern + strlen ("*."));
    }
  else
    {
      gtk_file_filter_set_name (fitting, _ (kinds[kind].name));
      for (const char *const *suffix = kinds[kind].suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix (fitting, *suffix);
    }
  /* A report can be saved as Markdown, but not read from it. */
  if (kind == CHOOSE_REPORT && name)
    gtk_file_filter_add_suffix (fitting, "md");

  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");

  GListStore *filters = g_list_store_new (GTK_TYPE_FILE_FILTER);
  g_list_store_append (filters, fitting);
  g_list_store_append (filters, all);
  return filters;
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
on_open_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_task_return_pointer (task, gtk_file_dialog_open_finish (GTK_FILE_DIALOG (dialog), result, NULL), g_object_unref);
}

static void
on_save_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_task_return_pointer (task, gtk_file_dialog_save_finish (GTK_FILE_DIALOG (dialog), result, NULL), g_object_unref);
}

static void
on_folder_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_task_return_pointer (task, gtk_file_dialog_select_folder_finish (GTK_FILE_DIALOG (dialog), result, NULL),
                         g_object_unref);
}

static void
show_folder_chooser (GtkWindow *window, const char *title, GTask *task)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  gtk_file_dialog_set_title (dialog, title);
  gtk_file_dialog_set_initial_folder (dialog, start_folder);
  gtk_file_dialog_select_folder (dialog, window, NULL, on_folder_chosen, task);
}

static void
show_chooser (GtkWindow *window, GListModel *filters, GFile *folder, const char *name, GTask *task)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  gtk_file_dialog_set_title (dialog, name ? _ ("Save As") : _ ("Open File"));
  gtk_file_dialog_set_filters (dialog, filters);
  gtk_file_dialog_set_initial_folder (dialog, folder);
  gtk_file_dialog_set_initial_name (dialog, name);
  if (name)
    gtk_file_dialog_save (dialog, window, NULL, on_save_chosen, task);
  else
    gtk_file_dialog_open (dialog, window, NULL, on_open_chosen, task);
}

#else

static void
on_chosen (GtkFileChooser *chooser, int response, gpointer data)
{
  g_autoptr (GTask) task = data;
  GFile *file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  g_object_unref (chooser);
  g_task_return_pointer (task, file, g_object_unref);
}

static void
present_chooser (GtkFileChooserNative *dialog, GFile *folder, GTask *task)
{
  if (folder)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  g_signal_connect (dialog, "response", G_CALLBACK (on_chosen), task);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static void
show_folder_chooser (GtkWindow *window, const char *title, GTask *task)
{
  present_chooser (gtk_file_chooser_native_new (title, window, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL),
                   start_folder, task);
}

static void
show_chooser (GtkWindow *window, GListModel *filters, GFile *folder, const char *name, GTask *task)
{
  GtkFileChooserNative *dialog =
      name ? gtk_file_chooser_native_new (_ ("Save As"), window, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL)
           : gtk_file_chooser_native_new (_ ("Open File"), window, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  for (guint i = 0; i < g_list_model_get_n_items (filters); i++)
    {
      g_autoptr (GtkFileFilter) filter = g_list_model_get_item (filters, i);
      gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), filter);
    }
  if (name)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  present_chooser (dialog, folder, task);
}

#endif

void
dialog_start_beside (const char *path)
{
  /* A lesson's files lie there, out of the user's sight. */
  if (g_str_has_prefix (path, g_get_user_data_dir ()))
    return;

  g_autofree char *folder = g_path_get_dirname (path);
  g_clear_object (&start_folder);
  start_folder = g_file_new_for_path (folder);
}

void
dialog_choose_file_async (GtkWidget *parent, ChooseKind kind, GFile *suggestion, GAsyncReadyCallback callback,
                          gpointer data)
{
  g_autoptr (GFile) folder = suggestion ? g_file_get_parent (suggestion) : NULL;
  g_autofree char *name = suggestion ? g_filename_display_basename (g_file_peek_path (suggestion)) : NULL;
  g_autoptr (GListStore) filters = kind == CHOOSE_FOLDER ? NULL : make_filters (kind, name);
  GTask *task = g_task_new (parent, NULL, callback, data);

  if (filters)
    show_chooser (get_window (parent), G_LIST_MODEL (filters), folder ? folder : start_folder, name, task);
  else
    show_folder_chooser (get_window (parent), _ ("Choose a Folder"), task);
}

GFile *
dialog_choose_file_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
dialog_show_about (GtkWidget *parent)
{
  show_about (get_window (parent), "application-name", _ ("OPCL Studio"), "application-icon", APP_ID, "version",
              PACKAGE_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
              _ ("Inspect OpenCL hardware, and edit and run kernels."), "translator-credits", _ ("translator-credits"),
              NULL);
}
