/* The settings of a build, binaries, the host code, and measuring. */

#include <glib/gi18n.h>

#include "app/build/all-devices.h"
#include "app/build/settings.h"
#include "app/commands/commands.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/overwrite-guard.h"
#include "base/safe-write.h"

typedef struct
{
  GtkWidget *window; /* weak */
  StudioResults *results;
  gboolean as_library;
  Result *result;
} Saving;

static void
saving_free (Saving *self)
{
  g_clear_weak_pointer (&self->window);
  g_object_unref (self->results);
  g_clear_pointer (&self->result, result_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Saving, saving_free)

static void
report (Saving *self, const GError *error)
{
  if (self->window && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    dialog_show_error (self->window,
                       self->as_library ? _ ("Could Not Save the Library") : _ ("Could Not Save the Binary"), error);
}

static void
on_written (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (Saving) self = data;
  g_autoptr (GError) error = NULL;

  if (!safe_write_finish (result, &error))
    report (self, error);
  g_application_release (g_application_get_default ());
}

static void
on_allowed (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (Saving) self = data;
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  GBytes *binary = self->result->binary;
  if (file == NULL)
    return;

  g_application_hold (g_application_get_default ());
  safe_write_async (file, binary, on_written, g_steal_pointer (&self));
}

static GFile *
suggest_file (const Saving *self)
{
  const SourceFile *source = self->result->build->sources->files->pdata[0];
  const char *dot = strrchr (strrchr (source->path, G_DIR_SEPARATOR), '.');
  g_autofree char *stem = dot ? g_strndup (source->path, dot - source->path) : g_strdup (source->path);
  g_autofree char *path = g_strconcat (stem, self->as_library ? "-library.clbin" : ".clbin", NULL);
  return g_file_new_for_path (path);
}

static void
on_binary_made (GObject *job, GAsyncResult *task, gpointer data)
{
  g_autoptr (Saving) self = data;

  self->result = studio_job_perform_finish (task);
  if (self->window == NULL)
    return;
  if (self->result->error)
    {
      if (self->result->build && !self->result->build->ok)
        studio_results_set_problems (self->results, self->result->build->diagnostics);
      report (self, self->result->error);
      return;
    }

  g_autoptr (GFile) suggestion = suggest_file (self);
  GtkWidget *window = self->window;
  overwrite_guard_choose_async (window, CHOOSE_BINARY, suggestion, on_allowed, g_steal_pointer (&self));
}

static void
save (StudioWindow *window, gboolean as_library)
{
  Request *request = studio_job_make_request (commands_get_project (window)->job, GOAL_BINARY);
  Saving *self = g_new0 (Saving, 1);

  g_set_weak_pointer (&self->window, GTK_WIDGET (window));
  self->results = g_object_ref (commands_get_project (window)->results);
  self->as_library = request->build.as_library = as_library;
  studio_job_perform_async (commands_get_project (window)->job, request, on_binary_made, self);
}

static void
on_save_binary (StudioWindow *window)
{
  save (window, FALSE);
}

static void
on_save_library (StudioWindow *window)
{
  save (window, TRUE);
}

static void
on_settings (StudioWindow *window)
{
  studio_build_settings_present (GTK_WINDOW (window), commands_get_project (window), studio_window_get_device (window));
}

static void
show_host_code (StudioWindow *window)
{
  studio_window_show_page (window, "host-code");
}

static void
measure (StudioWindow *window)
{
  gtk_widget_activate_action (studio_window_show_page (window, "measure"), "job.start", NULL);
}

static const Command commands[] = {
  { "win.build-settings", N_ ("Build Settings"), { "<Control><Shift>b" }, MENU_NONE, on_settings, &if_project },
  { "win.build-all",
    N_ ("Build on All Devices"),
    { "<Shift>F7" },
    MENU_NONE,
    NULL,
    &if_project,
    studio_all_devices_present },
  { "win.save-binary", N_ ("Save Binary"), { NULL }, MENU_NONE, on_save_binary, &if_project },
  { "win.save-library", N_ ("Save Library"), { NULL }, MENU_NONE, on_save_library, &if_project },
  { "win.host-code", N_ ("Show Host Code"), { "<Control><Shift>h" }, MENU_NONE, show_host_code, &if_project },
  { "win.measure", N_ ("Measure"), { "F6" }, MENU_NONE, measure, &if_project },
  { NULL },
};

const CommandGroup build_commands = { N_ ("Building and Running"), commands };
