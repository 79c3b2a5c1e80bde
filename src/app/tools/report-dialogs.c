#include "app/tools/report-dialogs.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"
#include "base/fault.h"
#include "base/tasks.h"
#include "engine/report/report-file.h"

typedef struct
{
  StudioInventory *inventory; /* to save */
  Engine *engine;
  Machine *machine;
  ReportOpened opened; /* or to open */
  GtkWidget *window;
  GApplication *application; /* held, so that quitting does not cut a save short */
  char *path;
  GPtrArray *platforms;
} Job;

static void
job_free (Job *job)
{
  g_clear_object (&job->inventory);
  g_clear_object (&job->engine);
  g_clear_pointer (&job->machine, machine_unref);
  g_clear_weak_pointer (&job->window);
  g_clear_pointer (&job->application, g_application_release);
  g_clear_pointer (&job->platforms, g_ptr_array_unref);
  g_free (job->path);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static gboolean
has_device (GPtrArray *platforms)
{
  for (guint i = 0; i < platforms->len; i++)
    if (((PlatformReport *) platforms->pdata[i])->devices->len > 0)
      return TRUE;
  return FALSE;
}

static gboolean
perform (Job *job, GError **error)
{
  if (!job->path)
    return refuse (error, _ ("That place is not on this machine. Choose a local folder."));
  if (!job->opened)
    {
      g_autoptr (Health) health = health_gather (job->engine, job->machine, NULL);
      return report_save (job->platforms, health, job->path, error);
    }

  job->platforms = report_load (job->path, error);
  return job->platforms
         && (has_device (job->platforms) || refuse (error, _ ("The report lists no device to compare with.")));
}

static void
perform_in_thread (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;

  if (perform (job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_performed (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Job) job = data;
  g_autoptr (GError) error = NULL;

  if (!job->window)
    return;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    dialog_show_error (job->window, job->opened ? _ ("Cannot Open the Report") : _ ("Cannot Save the Report"), error);
  else if (job->opened)
    job->opened (job->window, job->path, job->platforms);
  else
    {
      g_autofree char *name = g_filename_display_basename (job->path);
      g_autofree char *text = g_strdup_printf (_ ("Saved %s"), name);

      gtk_widget_activate_action (job->window, "tools.toast", "s", text);
    }
}

static void
on_chosen (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (Job) job = data;
  g_autoptr (GFile) file = dialog_choose_file_finish (result);

  if (!file)
    return;

  g_set_weak_pointer (&job->window, GTK_WIDGET (window));
  job->path = g_file_get_path (file);
  job->platforms = job->inventory ? studio_inventory_list_reports (job->inventory, job->machine) : NULL;
  job->application = job->inventory ? g_application_get_default () : NULL;
  if (job->application)
    g_application_hold (job->application);
  g_clear_object (&job->inventory);

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_performed, job);
  g_task_set_task_data (task, g_steal_pointer (&job), NULL);
  task_run_in_thread (task, perform_in_thread);
}

void
report_dialog_save (GtkWidget *window, StudioInventory *inventory, Engine *engine, Machine *machine, const char *suffix)
{
  g_autofree char *name = g_strconcat ("opencl-report.", suffix, NULL);
  g_autoptr (GFile) suggestion = g_file_new_for_path (name);
  Job *job = g_new0 (Job, 1);

  job->inventory = g_object_ref (inventory);
  job->engine = g_object_ref (engine);
  job->machine = machine_ref (machine);
  dialog_choose_file_async (window, CHOOSE_REPORT, suggestion, on_chosen, job);
}

void
report_dialog_open (GtkWidget *window, ReportOpened opened)
{
  Job *job = g_new0 (Job, 1);

  job->opened = opened;
  dialog_choose_file_async (window, CHOOSE_REPORT, NULL, on_chosen, job);
}
