#include "app/project/experiment-doc.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/pipeline.h"

G_DEFINE_FINAL_TYPE (StudioExperimentDoc, studio_experiment_doc, G_TYPE_OBJECT)

enum
{
  PROP_EXPERIMENT = 1,
  PROP_MODIFIED,
  PROP_FILE_NAME,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint edited_signal;

static void
notify (StudioExperimentDoc *self, guint id)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
on_file_changed (StudioExperimentDoc *self)
{
  notify (self, PROP_MODIFIED);
}

static void
studio_experiment_doc_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  StudioExperimentDoc *self = STUDIO_EXPERIMENT_DOC (object);

  if (id == PROP_EXPERIMENT)
    g_value_set_pointer (value, self->experiment);
  else if (id == PROP_MODIFIED)
    g_value_set_boolean (value, studio_experiment_doc_is_modified (self));
  else
    g_value_take_string (value, studio_experiment_doc_dup_file_name (self));
}

static void
studio_experiment_doc_finalize (GObject *object)
{
  StudioExperimentDoc *self = STUDIO_EXPERIMENT_DOC (object);

  experiment_free (self->experiment);
  g_hash_table_unref (self->typed);
  g_object_unref (self->file);
  g_bytes_unref (self->saved_text);
  G_OBJECT_CLASS (studio_experiment_doc_parent_class)->finalize (object);
}

static void
studio_experiment_doc_class_init (StudioExperimentDocClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = studio_experiment_doc_get_property;
  G_OBJECT_CLASS (klass)->finalize = studio_experiment_doc_finalize;
  properties[PROP_EXPERIMENT] = g_param_spec_pointer ("experiment", NULL, NULL, G_PARAM_READABLE);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, G_PARAM_READABLE);
  properties[PROP_FILE_NAME] = g_param_spec_string ("file-name", NULL, NULL, NULL, G_PARAM_READABLE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
  edited_signal =
      g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_experiment_doc_init (StudioExperimentDoc *self)
{
  self->typed = field_table_new (g_free);
  self->file = g_object_new (STUDIO_TYPE_DISK_FILE, NULL);
  g_signal_connect_object (self->file, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);
}

static GBytes *
serialize (const Experiment *experiment)
{
  char *text = experiment_to_text (experiment);
  return g_bytes_new_take (text, strlen (text));
}

StudioExperimentDoc *
studio_experiment_doc_new (Experiment *saved, Experiment *edited, gboolean is_copy)
{
  StudioExperimentDoc *self = g_object_new (STUDIO_TYPE_EXPERIMENT_DOC, NULL);
  g_autoptr (Experiment) unused = edited ? saved : NULL;

  self->experiment = edited ? edited : saved;
  self->saved_text = serialize (saved);
  self->has_edits = edited != NULL;
  self->is_copy = is_copy || (edited && experiment_get_path (saved) == NULL);
  return self;
}

GBytes *
studio_experiment_doc_dup_text (StudioExperimentDoc *self)
{
  return serialize (self->experiment);
}

char *
studio_experiment_doc_dup_file_name (StudioExperimentDoc *self)
{
  const char *path = experiment_get_path (self->experiment);
  return path && !self->is_copy ? g_filename_display_basename (path) : NULL;
}

gboolean
studio_experiment_doc_is_modified (StudioExperimentDoc *self)
{
  return self->has_edits || (experiment_get_path (self->experiment) && self->file->read_error);
}

gboolean
studio_experiment_doc_has_field (StudioExperimentDoc *self, Field field)
{
  return experiment_get (self->experiment, field) || typed_values_contain (self->typed, field);
}

static void
take_experiment (StudioExperimentDoc *self, Experiment *experiment)
{
  experiment_free (self->experiment);
  self->experiment = experiment;
}

static void
note_change (StudioExperimentDoc *self)
{
  g_signal_emit (self, edited_signal, 0);
  notify (self, PROP_EXPERIMENT);
}

static void
note_edit (StudioExperimentDoc *self)
{
  self->has_edits = TRUE;
  notify (self, PROP_MODIFIED);
  note_change (self);
}

/* Moving the sliders of an example is play, and no work to lose. Saving still writes their values. */
static gboolean
is_play (StudioExperimentDoc *self, Field field)
{
  return self->is_copy && field.kind == GROUP_PARAMS && experiment_get (self->experiment, slider_field (field.key));
}

gboolean
studio_experiment_doc_set (StudioExperimentDoc *self, Field field, const char *value, GError **error)
{
  g_autofree char *old = g_strdup (experiment_get (self->experiment, field));
  if (!experiment_set (self->experiment, field, value, error))
    return FALSE;

  typed_values_record (self->typed, field, value);
  if (g_strcmp0 (old, experiment_get (self->experiment, field)) != 0)
    (is_play (self, field) ? note_change : note_edit) (self);
  return TRUE;
}

gboolean
studio_experiment_doc_set_sources (StudioExperimentDoc *self, const char *const *paths, GError **error)
{
  if (!experiment_set_sources (self->experiment, paths, error))
    return FALSE;
  note_edit (self);
  return TRUE;
}

void
studio_experiment_doc_replace (StudioExperimentDoc *self, Experiment *edited, const Field *group, const char *new_name)
{
  if (group)
    typed_values_move (self->typed, *group, new_name);
  take_experiment (self, edited);
  note_edit (self);
}

gboolean
studio_experiment_doc_fit (StudioExperimentDoc *self, const Build *build)
{
  if (!typed_values_fit (self->typed, self->experiment, build))
    return FALSE;
  notify (self, PROP_EXPERIMENT);
  return TRUE;
}

void
studio_experiment_doc_watch (StudioExperimentDoc *self, const char *source_path)
{
  const char *path = experiment_get_path (self->experiment);
  g_autofree char *sibling = experiment_get_sibling_path (source_path);
  studio_disk_file_watch (self->file, path ? path : sibling);
}

static gboolean
is_for_source (const Experiment *experiment, const char *source_path)
{
  g_autofree char *named = experiment_get_source_path (experiment, NULL);
  g_autofree char *source = named ? g_canonicalize_filename (named, NULL) : NULL;
  return g_strcmp0 (source, source_path) == 0;
}

Experiment *
studio_experiment_doc_read_external (StudioExperimentDoc *self, const char *source_path, GError **error)
{
  const FileText *external = self->file->external;
  if (self->file->read_error)
    g_propagate_error (error, g_error_copy (self->file->read_error));
  g_autoptr (Experiment) read = external ? experiment_parse (external->text, self->file->path, error) : NULL;
  if (read == NULL)
    return NULL;

  /* A file that names no source was given one when it was opened. */
  const char *named = experiment_get (read, experiment_field (EXPERIMENT_SOURCE));
  const char *own = experiment_get (self->experiment, experiment_field (EXPERIMENT_SOURCE));
  if (named == NULL && own)
    experiment_set (read, experiment_field (EXPERIMENT_SOURCE), own, NULL);

  g_autoptr (GBytes) text = serialize (read);
  if (g_bytes_equal (text, self->saved_text))
    studio_disk_file_accept (self->file, external);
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
  StudioExperimentDoc *self = g_task_get_source_object (task);
  GError *error = NULL;

  if (studio_disk_file_write_finish (self->file, result, &error))
    {
      g_autoptr (GBytes) text = studio_experiment_doc_dup_text (self);
      g_bytes_unref (self->saved_text);
      self->saved_text = g_bytes_ref (g_task_get_task_data (task));
      self->has_edits = !g_bytes_equal (text, self->saved_text);
      self->is_copy = FALSE;
    }
  notify (self, PROP_MODIFIED);
  notify (self, PROP_FILE_NAME);
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

void
studio_experiment_doc_save_async (StudioExperimentDoc *self, const char *source_path, GAsyncReadyCallback callback,
                                  gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  gboolean same_source = is_for_source (self->experiment, source_path);
  gboolean has_file = experiment_get_path (self->experiment) != NULL;
  gboolean stays = has_file && !self->is_copy && same_source;

  if (!studio_experiment_doc_is_modified (self) && (stays || !has_file))
    {
      if (!has_file && !same_source)
        {
          take_experiment (self, experiment_new (source_path));
          note_change (self);
        }
      studio_experiment_doc_watch (self, source_path);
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
      take_experiment (self, moved);
      self->is_copy = self->has_edits = TRUE;
      notify (self, PROP_EXPERIMENT);
    }

  GBytes *text = studio_experiment_doc_dup_text (self);
  g_task_set_task_data (task, text, (GDestroyNotify) g_bytes_unref);
  studio_disk_file_write_async (self->file, experiment_get_path (self->experiment), text, CONFLICT_BACK_UP, on_written,
                                g_steal_pointer (&task));
}

gboolean
studio_experiment_doc_save_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
