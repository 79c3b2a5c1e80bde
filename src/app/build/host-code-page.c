/* The Host Code page: the experiment's host program in each language, to read, copy or export. It is made anew when
 * the page is shown, and after each build while it is. */

#include <glib/gi18n.h>

#include "app/build/text-pane.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/job-page.h"
#include "app/widgets/rows.h"
#include "base/tasks.h"
#include "engine/export/export.h"

G_DECLARE_FINAL_TYPE (StudioHostCodePage, studio_host_code_page, STUDIO, HOST_CODE_PAGE, StudioJobPage)

struct _StudioHostCodePage
{
  StudioJobPage parent_instance;

  GtkDropDown *language;
  GtkStack *stack;
  AdwStatusPage *failure;
  StudioTextPane *code;

  Export *export; /* NULL until it is made */
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (StudioHostCodePage, studio_host_code_page, STUDIO_TYPE_JOB_PAGE)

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

static void refresh (StudioHostCodePage *self);

static void
show_code (StudioHostCodePage *self)
{
  guint language = gtk_drop_down_get_selected (self->language);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "code.copy", self->export != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "code.export", self->export != NULL);
  if (self->export == NULL)
    return;

  studio_job_page_say (self, self->export->note ?: host_languages[language].file);
  studio_text_pane_show (self->code, self->export->code[language], host_languages[language].syntax);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->code));
}

static void
copy (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioHostCodePage *self = STUDIO_HOST_CODE_PAGE (widget);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget),
                          self->export->code[gtk_drop_down_get_selected (self->language)]);
  studio_job_page_say (self, _ ("Copied. To run it, export it with its sources and inputs."));
}

static void
write_in_thread (GTask *task, gpointer page, gpointer data, GCancellable *cancellable)
{
  const Writing *writing = data;
  GError *error = NULL;
  if (export_write (writing->export, writing->language, writing->folder, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *page, GAsyncResult *task, gpointer unused)
{
  const Writing *writing = g_task_get_task_data (G_TASK (task));
  g_autofree char *name = g_filename_display_basename (writing->folder);
  g_autofree char *sentence = g_strdup_printf (_ ("Exported to the folder “%s”."), name);
  g_autoptr (GError) error = NULL;

  if (!studio_job_page_end (page))
    return;
  if (g_task_propagate_boolean (G_TASK (task), &error))
    studio_job_page_say (page, sentence);
  else
    dialog_show_error (GTK_WIDGET (page), _ ("Could Not Export"), error);
}

static void
on_folder_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioHostCodePage) self = data;
  g_autoptr (GFile) parent = dialog_choose_file_finish (result);
  if (parent == NULL || g_file_peek_path (parent) == NULL || studio_job_page_is_closed (self)
      || studio_job_page_is_busy (self) || self->export == NULL)
    return;

  guint language = gtk_drop_down_get_selected (self->language);
  g_autofree char *name = export_suggest_folder (self->export, language);
  Writing writing = { export_ref (self->export), language, g_build_filename (g_file_peek_path (parent), name, NULL) };
  g_autoptr (GTask) task = g_task_new (self, studio_job_page_begin (self, _ ("Exporting…")), on_written, NULL);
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
  g_autoptr (StudioHostCodePage) self = data;
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->export, export_unref);
  self->export = g_task_propagate_pointer (G_TASK (task), &error);
  if (!studio_job_page_end (self))
    return;

  show_code (self);
  if (error)
    {
      studio_job_page_say (self, "");
      rows_show_status (self->failure, NULL, error->message);
    }
  if (self->is_outdated && !studio_job_page_was_stopped (self))
    refresh (self);
}

static void
refresh (StudioHostCodePage *self)
{
  StudioProject *project = studio_project_view_get_project (self);

  self->is_outdated = studio_job_page_is_busy (self);
  if (self->is_outdated || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autoptr (GTask) task =
      g_task_new (project->engine, studio_job_page_begin (self, _ ("Building…")), on_made, g_object_ref (self));
  g_task_set_task_data (task, studio_job_make_request (project->job, GOAL_PLAN), (GDestroyNotify) request_free);
  task_run_in_thread (task, make_in_thread);
}

static void
on_result (StudioProjectView *view, StudioProject *project)
{
  refresh (STUDIO_HOST_CODE_PAGE (view));
}

static void
studio_host_code_page_finalize (GObject *object)
{
  g_clear_pointer (&STUDIO_HOST_CODE_PAGE (object)->export, export_unref);
  G_OBJECT_CLASS (studio_host_code_page_parent_class)->finalize (object);
}

static void
studio_host_code_page_class_init (StudioHostCodePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_host_code_page_finalize;
  studio_project_view_class_watch (klass, "last", on_result);
  g_type_ensure (STUDIO_TYPE_TEXT_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/host-code-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioHostCodePage, language);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCodePage, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCodePage, failure);
  gtk_widget_class_bind_template_child (widget_class, StudioHostCodePage, code);
  gtk_widget_class_install_action (widget_class, "code.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "code.export", NULL, choose_folder);
}

static void
studio_host_code_page_init (StudioHostCodePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->language, "notify::selected", G_CALLBACK (show_code), self);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->language), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  show_code (self);
}
