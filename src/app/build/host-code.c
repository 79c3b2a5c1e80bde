#include "app/build/host-code.h"

#include <glib/gi18n.h>

#include "app/build/text-pane.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/rows.h"
#include "base/tasks.h"
#include "engine/export/export.h"

struct _StudioHostCode
{
  StudioJobWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkDropDown *language;
  GtkStack *stack;
  AdwStatusPage *failure;
  StudioTextPane *code;

  Export *export; /* NULL until it is made */
};

G_DEFINE_FINAL_TYPE (StudioHostCode, studio_host_code, STUDIO_TYPE_JOB_WINDOW)

typedef struct
{
  Export *export;
  guint language;
  char *folder;
} Writing;

static void
writing_free (gpointer data)
{
  Writing *self = data;
  export_unref (self->export);
  g_free (self->folder);
  g_free (self);
}

static void
tell (StudioHostCode *self, const char *sentence)
{
  g_autofree char *markup = rows_escape (sentence);
  AdwToast *toast = adw_toast_new (markup);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static void
show_code (StudioHostCode *self)
{
  guint language = gtk_drop_down_get_selected (self->language);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "code.copy", self->export != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "code.export", self->export != NULL);
  if (self->export == NULL)
    return;

  studio_dialog_window_set_subtitle (self, host_languages[language].file);
  studio_text_pane_show (self->code, self->export->code[language], host_languages[language].syntax);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->code));
}

static void
copy (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioHostCode *self = STUDIO_HOST_CODE (widget);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget),
                          self->export->code[gtk_drop_down_get_selected (self->language)]);
  tell (self, _ ("Copied. To run it, export it with its sources and inputs."));
}

static void
write_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Writing *writing = data;
  GError *error = NULL;
  if (export_write (writing->export, writing->language, writing->folder, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *window, GAsyncResult *task, gpointer unused)
{
  const Writing *writing = g_task_get_task_data (G_TASK (task));
  g_autofree char *name = g_filename_display_basename (writing->folder);
  g_autofree char *sentence = g_strdup_printf (_ ("Exported to the folder “%s”."), name);
  g_autoptr (GError) error = NULL;

  if (!studio_job_window_end (STUDIO_JOB_WINDOW (window)))
    return;
  if (g_task_propagate_boolean (G_TASK (task), &error))
    tell (STUDIO_HOST_CODE (window), sentence);
  else
    dialog_show_error (GTK_WIDGET (window), _ ("Could Not Export"), error);
}

static void
on_folder_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioHostCode) self = data;
  g_autoptr (GFile) parent = dialog_choose_file_finish (result);
  if (parent == NULL || g_file_peek_path (parent) == NULL || !gtk_widget_get_realized (data))
    return;

  guint language = gtk_drop_down_get_selected (self->language);
  g_autofree char *name = export_suggest_folder (self->export, language);
  Writing writing = { export_ref (self->export), language, g_build_filename (g_file_peek_path (parent), name, NULL) };
  g_autoptr (GTask) task = g_task_new (self, studio_job_window_begin (data), on_written, NULL);
  g_task_set_task_data (task, g_memdup2 (&writing, sizeof writing), writing_free);
  task_run_in_thread (task, write_in_thread);
}

static void
choose_folder (GtkWidget *widget, const char *action, GVariant *unused)
{
  dialog_choose_file_async (widget, CHOOSE_FOLDER, NULL, on_folder_chosen, g_object_ref (widget));
}

static void
make_in_thread (GTask *task, gpointer engine, gpointer request, GCancellable *cancellable)
{
  g_autoptr (Result) result = NULL;
  GError *error = NULL;
  Export *export = export_new (request, engine, &result, cancellable, &error);
  task_return_or_fail (task, export, (GDestroyNotify) export_unref, error);
}

static void
on_made (GObject *engine, GAsyncResult *task, gpointer data)
{
  g_autoptr (StudioHostCode) self = data;
  g_autoptr (GError) error = NULL;
  self->export = g_task_propagate_pointer (G_TASK (task), &error);
  if (!studio_job_window_end (data))
    return;

  show_code (self);
  if (error)
    rows_show_status (self->failure, NULL, error->message);
  else if (self->export->note)
    tell (self, self->export->note);
}

static void
studio_host_code_finalize (GObject *object)
{
  g_clear_pointer (&STUDIO_HOST_CODE (object)->export, export_unref);
  G_OBJECT_CLASS (studio_host_code_parent_class)->finalize (object);
}

static void
studio_host_code_class_init (StudioHostCodeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_host_code_finalize;
  g_type_ensure (STUDIO_TYPE_TEXT_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/host-code.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioHostCode, toasts);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCode, language);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCode, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCode, failure);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCode, code);
  gtk_widget_class_install_action (widget_class, "code.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "code.export", NULL, choose_folder);
}

static void
studio_host_code_init (StudioHostCode *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->language, "notify::selected", G_CALLBACK (show_code), self);
  show_code (self);
}

void
studio_host_code_present (GtkWindow *parent, StudioProject *project)
{
  StudioHostCode *self = g_object_new (STUDIO_TYPE_HOST_CODE, "transient-for", parent, NULL);
  g_autoptr (GTask) task =
      g_task_new (project->engine, studio_job_window_begin (STUDIO_JOB_WINDOW (self)), on_made, g_object_ref (self));

  g_task_set_task_data (task, studio_job_make_request (project->job, GOAL_PLAN), (GDestroyNotify) request_free);
  task_run_in_thread (task, make_in_thread);
  gtk_window_present (GTK_WINDOW (self));
}
