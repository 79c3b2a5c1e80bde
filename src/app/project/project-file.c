#include <glib/gi18n.h>

#include "app/project/project-private.h"
#include "base/fault.h"
#include "engine/experiment/pipeline.h"

char *
studio_project_get_file_name (StudioProject *self)
{
  const char *path = experiment_get_path (self->experiment);
  return path && !self->is_copy ? g_filename_display_basename (path) : NULL;
}

gboolean
studio_project_has_changed_fields (StudioProject *self)
{
  return self->edited;
}

gboolean
studio_project_is_edited (StudioProject *self)
{
  return self->edited || (experiment_get_path (self->experiment) && studio_disk_file_get_loss (self->file));
}

GBytes *
studio_project_get_saved_text (StudioProject *self)
{
  return self->saved_text;
}

void
studio_project_restore (StudioProject *self, Experiment *edited)
{
  self->is_copy |= experiment_get_path (self->experiment) == NULL;
  self->edited = TRUE;
  project_replace_experiment (self, edited);
}

void
studio_project_watch (StudioProject *self, const char *source_path)
{
  const char *path = experiment_get_path (self->experiment);
  g_autofree char *sibling = experiment_get_sibling_path (source_path);
  studio_disk_file_watch (self->file, path ? path : sibling);
}

StudioDiskFile *
studio_project_get_file (StudioProject *self)
{
  return self->file;
}

static gboolean
is_for_source (const Experiment *experiment, const char *source_path)
{
  g_autofree char *named = experiment_get_source_path (experiment, NULL);
  g_autofree char *source = named ? g_canonicalize_filename (named, NULL) : NULL;
  return g_strcmp0 (source, source_path) == 0;
}

Experiment *
studio_project_read_news (StudioProject *self, const char *source_path, GError **error)
{
  const FileText *news = studio_disk_file_get_news (self->file);
  if (studio_disk_file_get_loss (self->file))
    g_propagate_error (error, g_error_copy (studio_disk_file_get_loss (self->file)));
  g_autoptr (Experiment) read =
      news ? experiment_parse (news->text, studio_disk_file_get_path (self->file), error) : NULL;
  if (read == NULL)
    return NULL;

  /* A file that names no source was given one when it was opened. */
  g_autofree char *named = experiment_get (read, "experiment", "source");
  g_autofree char *own = experiment_get (self->experiment, "experiment", "source");
  if (named == NULL && own)
    experiment_set (read, "experiment", "source", own, NULL);

  g_autoptr (GBytes) text = project_serialize (read);
  if (g_bytes_equal (text, self->saved_text))
    studio_disk_file_accept (self->file, news);
  else if (is_for_source (read, source_path))
    return g_steal_pointer (&read);
  else
    refuse (error, _ ("The experiment now names another source file. Open the experiment to use it."));
  return NULL;
}

static void
on_written (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  StudioProject *self = g_task_get_source_object (task);
  GError *error = NULL;

  if (studio_disk_file_write_finish (self->file, result, &error))
    {
      g_autoptr (GBytes) text = studio_project_get_text (self);
      g_bytes_unref (self->saved_text);
      self->saved_text = g_bytes_ref (g_task_get_task_data (task));
      self->edited = !g_bytes_equal (text, self->saved_text);
      self->is_copy = FALSE;
    }
  g_signal_emit_by_name (self, "edited");
  g_signal_emit_by_name (self, "changed");
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
studio_project_save_async (StudioProject *self, const char *source_path, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  gboolean same_source = is_for_source (self->experiment, source_path);
  gboolean has_file = experiment_get_path (self->experiment) != NULL;
  gboolean stays = has_file && !self->is_copy && same_source;

  if (!studio_project_is_edited (self) && (stays || !has_file))
    {
      if (!has_file && !same_source)
        {
          project_replace_experiment (self, experiment_new (source_path));
          studio_project_preview (self);
        }
      studio_project_watch (self, source_path);
      g_task_return_boolean (task, TRUE);
      return;
    }

  if (!stays)
    {
      GError *error = NULL;
      Experiment *moved = pipeline_move_beside (self->experiment, source_path, &error);
      if (moved == NULL)
        {
          g_task_return_error (task, error);
          return;
        }
      project_replace_experiment (self, moved);
      self->is_copy = self->edited = TRUE;
    }

  GBytes *text = studio_project_get_text (self);
  g_task_set_task_data (task, text, (GDestroyNotify) g_bytes_unref);
  studio_disk_file_write_async (self->file, experiment_get_path (self->experiment), text, CONFLICT_BACK_UP, on_written,
                                g_steal_pointer (&task));
}

gboolean
studio_project_save_finish (StudioProject *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
