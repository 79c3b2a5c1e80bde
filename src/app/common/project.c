#include "app/common/project.h"

#include <glib/gi18n.h>

#include "app/common/entries.h"
#include "base/fault.h"
#include "engine/model/pipeline.h"

#define PREVIEW_DELAY_MS 400

struct _StudioProject
{
  GObject parent_instance;

  Engine *engine;
  Runner *runner;
  GPtrArray *side_runners; /* one for each request that runs beside those */
  Experiment *experiment;
  Entries *entries;
  gboolean is_copy, edited;
  StudioDiskFile *file;
  GBytes *saved_text; /* the experiment as it was last read or written */

  char *until;
  Goal goal; /* of the newest request */
  Goal side_goal;
  gboolean unasked;
  gboolean held, has_held_request;
  guint preview_timer;

  Result *last_result, *good_result, *last_check;
  Build *last_build, *good_build;
  GPtrArray *problems; /* in place of the last build's */
  char *output;
};

G_DEFINE_FINAL_TYPE (StudioProject, studio_project, G_TYPE_OBJECT)

static GParamSpec *busy_property;
static guint prepare_signal, edited_signal, changed_signal, problems_signal;

static GBytes *
serialize (const Experiment *experiment)
{
  char *text = experiment_to_text (experiment);
  return g_bytes_new_take (text, strlen (text));
}

Request *
studio_project_make_request (StudioProject *self, Goal goal)
{
  Request *request = request_new (goal, self->experiment);
  g_signal_emit (self, prepare_signal, 0, request);
  return request;
}

static void
submit (StudioProject *self, Goal goal, gboolean unasked)
{
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  self->goal = goal;
  self->unasked = unasked;

  self->has_held_request = self->held;
  if (!self->held)
    {
      Request *request = studio_project_make_request (self, goal);
      request->unasked = unasked;
      request->until = g_strdup (self->until);
      request->trusts_binaries = self->good_build && sources_find_form (self->good_build->sources, SOURCE_BINARY);
      runner_submit (self->runner, request);
    }
  g_object_notify_by_pspec (G_OBJECT (self), busy_property);
}

static gboolean
is_worth_showing (const Result *result)
{
  for (guint i = 0; i < result->findings->len; i++)
    if (g_array_index (result->findings, Finding, i).kind != FINDING_MISMATCH)
      return FALSE;
  return result->step_ms->len > 0;
}

static void
keep_build (Build **slot, Build *build)
{
  g_clear_pointer (slot, build_unref);
  *slot = build_ref (build);
}

static void
keep_result (Result **slot, Result *result)
{
  g_clear_pointer (slot, result_unref);
  *slot = result_ref (result);
}

static void
on_finished (StudioProject *self, Request *request, Result *result)
{
  if (result->build && result->build != self->last_build)
    {
      keep_build (&self->last_build, result->build);
      g_clear_pointer (&self->problems, g_ptr_array_unref);
    }
  if (result->build && result->build->ok)
    {
      keep_build (&self->good_build, result->build);
      if (!g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
          && entries_fit (self->entries, self->experiment, result->build))
        {
          submit (self, self->goal, self->unasked);
          return;
        }
    }

  keep_result (&self->last_result, result);
  if (is_worth_showing (result) || result->partial)
    keep_result (&self->good_result, result);
  if (request->goal == GOAL_CHECK)
    keep_result (&self->last_check, result);
  if (request->goal == GOAL_RUN || request->goal == GOAL_CHECK)
    {
      g_free (self->output);
      self->output = g_strdup (result->output);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
on_busy_changed (StudioProject *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), busy_property);
}

static void
announce_edit (StudioProject *self)
{
  g_signal_emit (self, edited_signal, 0);
}

static void
studio_project_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, studio_project_is_busy (STUDIO_PROJECT (object)));
}

static void
studio_project_finalize (GObject *object)
{
  StudioProject *self = STUDIO_PROJECT (object);

  self->has_held_request = FALSE;
  studio_project_stop (self);
  g_object_unref (self->runner);
  g_ptr_array_unref (self->side_runners);
  g_object_unref (self->engine);
  experiment_free (self->experiment);
  entries_free (self->entries);
  g_object_unref (self->file);
  g_bytes_unref (self->saved_text);
  g_clear_pointer (&self->last_result, result_unref);
  g_clear_pointer (&self->good_result, result_unref);
  g_clear_pointer (&self->last_check, result_unref);
  g_clear_pointer (&self->last_build, build_unref);
  g_clear_pointer (&self->good_build, build_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_free (self->output);
  g_free (self->until);
  G_OBJECT_CLASS (studio_project_parent_class)->finalize (object);
}

static void
studio_project_class_init (StudioProjectClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = studio_project_get_property;
  object_class->finalize = studio_project_finalize;
  busy_property = g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, busy_property);
  prepare_signal = g_signal_new ("prepare", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                                 G_TYPE_POINTER);
  edited_signal = g_signal_new ("edited", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("dropped", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  problems_signal =
      g_signal_new ("problems-changed", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_project_init (StudioProject *self)
{
  self->side_runners = g_ptr_array_new_with_free_func (g_object_unref);
  self->entries = entries_new ();
  self->file = studio_disk_file_new ();
  g_signal_connect_object (self->file, "changed", G_CALLBACK (announce_edit), self, G_CONNECT_SWAPPED);
  self->output = g_strdup ("");
}

StudioProject *
studio_project_new (Engine *engine, Experiment *experiment, gboolean is_copy)
{
  StudioProject *self = g_object_new (STUDIO_TYPE_PROJECT, NULL);
  self->experiment = experiment;
  self->is_copy = is_copy;
  self->saved_text = serialize (experiment);
  self->engine = g_object_ref (engine);
  self->runner = runner_new (engine);
  g_signal_connect_object (self->runner, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->runner, "notify::busy", G_CALLBACK (on_busy_changed), self, G_CONNECT_SWAPPED);
  return self;
}

Engine *
studio_project_get_engine (StudioProject *self)
{
  return self->engine;
}

const Experiment *
studio_project_get_experiment (StudioProject *self)
{
  return self->experiment;
}

char *
studio_project_get_file_name (StudioProject *self)
{
  const char *path = experiment_get_path (self->experiment);
  return path && !self->is_copy ? g_filename_display_basename (path) : NULL;
}

static void
on_pause (gpointer data)
{
  StudioProject *self = data;
  self->preview_timer = 0;
  studio_project_preview (self);
}

static void
note_edit (StudioProject *self)
{
  self->edited = TRUE;
  announce_edit (self);
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  self->preview_timer = g_timeout_add_once (PREVIEW_DELAY_MS, on_pause, self);
}

gboolean
studio_project_set (StudioProject *self, const char *group, const char *key, const char *value, GError **error)
{
  g_autofree char *old = experiment_get (self->experiment, group, key);
  if (!experiment_set (self->experiment, group, key, value, error))
    return FALSE;

  entries_record (self->entries, group, key, value);
  g_autofree char *new = experiment_get (self->experiment, group, key);
  if (g_strcmp0 (old, new) != 0)
    note_edit (self);
  return TRUE;
}

gboolean
studio_project_set_sources (StudioProject *self, const char *const *paths, GError **error)
{
  if (!experiment_set_sources (self->experiment, paths, error))
    return FALSE;
  note_edit (self);
  return TRUE;
}

gboolean
studio_project_has_field (StudioProject *self, const char *group, const char *key)
{
  g_autofree char *value = experiment_get (self->experiment, group, key);
  return value || entries_contain (self->entries, group, key);
}

void
studio_project_preview (StudioProject *self)
{
  /* It would displace what the user asked for, or wipe its message. */
  if (self->unasked || !(self->has_held_request || runner_is_busy (self->runner)))
    submit (self, GOAL_PLAN, TRUE);
}

void
studio_project_set_held (StudioProject *self, gboolean held)
{
  self->held = held;
  if (!held && self->has_held_request)
    submit (self, self->goal, self->unasked);
}

void
studio_project_submit (StudioProject *self, Goal goal)
{
  submit (self, goal, FALSE);
}

static void
on_side_finished (Runner *runner, Request *request, Result *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  StudioProject *self = g_task_get_source_object (task);

  g_ptr_array_remove (self->side_runners, runner);
  on_busy_changed (self);
  g_task_return_pointer (task, result_ref (result), (GDestroyNotify) result_unref);
}

void
studio_project_perform_async (StudioProject *self, Request *request, GAsyncReadyCallback callback, gpointer data)
{
  Runner *runner = runner_new (self->engine);

  g_signal_connect (runner, "finished", G_CALLBACK (on_side_finished), g_task_new (self, NULL, callback, data));
  g_ptr_array_add (self->side_runners, runner);
  self->side_goal = request->goal == GOAL_RUN ? GOAL_RUN : GOAL_BUILD;
  runner_submit (runner, request);
  on_busy_changed (self);
}

Result *
studio_project_perform_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
studio_project_stop (StudioProject *self)
{
  g_clear_handle_id (&self->preview_timer, g_source_remove);
  /* A request that has just ended may yet be repeated with fitted arguments; that must launch nothing. */
  self->goal = GOAL_PLAN;
  runner_stop (self->runner);
  for (guint i = 0; i < self->side_runners->len; i++)
    runner_stop (self->side_runners->pdata[i]);
  if (self->has_held_request)
    {
      self->has_held_request = FALSE;
      g_object_notify_by_pspec (G_OBJECT (self), busy_property);
    }
}

gboolean
studio_project_is_busy (StudioProject *self)
{
  return self->has_held_request || runner_is_busy (self->runner) || self->side_runners->len > 0;
}

Goal
studio_project_get_goal (StudioProject *self)
{
  return self->side_runners->len > 0 && !runner_is_busy (self->runner) ? self->side_goal : self->goal;
}

gboolean
studio_project_is_unasked (StudioProject *self)
{
  return self->unasked;
}

Result *
studio_project_get_last_result (StudioProject *self)
{
  return self->last_result;
}

Result *
studio_project_get_good_result (StudioProject *self)
{
  return self->good_result;
}

Result *
studio_project_get_last_check (StudioProject *self)
{
  return self->last_check;
}

Build *
studio_project_get_last_build (StudioProject *self)
{
  return self->last_build;
}

Build *
studio_project_get_good_build (StudioProject *self)
{
  return self->good_build;
}

GPtrArray *
studio_project_get_problems (StudioProject *self)
{
  return self->problems || self->last_build == NULL ? self->problems : self->last_build->diagnostics;
}

void
studio_project_set_problems (StudioProject *self, GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->problems);
  self->problems = diagnostics ? g_ptr_array_ref (diagnostics) : NULL;
  if (old != diagnostics)
    g_signal_emit (self, problems_signal, 0);
}

const char *
studio_project_get_output (StudioProject *self)
{
  return self->output;
}

static void
replace_experiment (StudioProject *self, Experiment *experiment)
{
  experiment_free (self->experiment);
  self->experiment = experiment;
}

void
studio_project_restructure (StudioProject *self, Experiment *edited, const char *group, const char *new_group)
{
  if (group)
    entries_move (self->entries, group, new_group);
  replace_experiment (self, edited);
  note_edit (self);
}

void
studio_project_set_until (StudioProject *self, const char *step)
{
  g_autofree char *old = self->until;
  self->until = g_strdup (step);
}

const char *
studio_project_get_until (StudioProject *self)
{
  return self->until;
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
studio_project_get_text (StudioProject *self)
{
  return serialize (self->experiment);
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
  replace_experiment (self, edited);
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

  g_autoptr (GBytes) text = serialize (read);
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
      g_autoptr (GBytes) text = serialize (self->experiment);
      g_bytes_unref (self->saved_text);
      self->saved_text = g_bytes_ref (g_task_get_task_data (task));
      self->edited = !g_bytes_equal (text, self->saved_text);
      self->is_copy = FALSE;
    }
  announce_edit (self);
  g_signal_emit (self, changed_signal, 0);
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
          replace_experiment (self, experiment_new (source_path));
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
      replace_experiment (self, moved);
      self->is_copy = self->edited = TRUE;
    }

  GBytes *text = serialize (self->experiment);
  g_task_set_task_data (task, text, (GDestroyNotify) g_bytes_unref);
  studio_disk_file_write_async (self->file, experiment_get_path (self->experiment), text, CONFLICT_BACK_UP, on_written,
                                g_steal_pointer (&task));
}

gboolean
studio_project_save_finish (StudioProject *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
