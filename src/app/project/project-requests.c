#include "app/project/project-private.h"

static void
announce_busy (StudioProject *self)
{
  g_object_notify (G_OBJECT (self), "busy");
}

Request *
studio_project_make_request (StudioProject *self, Goal goal)
{
  Request *request = request_new (goal, NULL, self->experiment);
  g_signal_emit_by_name (self, "prepare", request);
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
      Context context = *request->context;
      context.in_background = unasked;
      request->plan.until = g_strdup (self->until);
      context.trusts_binaries = self->good_build && sources_find_form (self->good_build->sources, SOURCE_BINARY);
      request_set_context (request, &context);
      runner_submit (self->runner, request, goal == GOAL_RUN && self->overtakes);
    }
  announce_busy (self);
}

static gboolean
is_worth_showing (const Result *result)
{
  return result_has_only_mismatches (result) && result->step_ms->len > 0;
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
  g_clear_pointer (&self->last_text, g_bytes_unref);
  self->last_text = project_serialize (request->experiment);
  if (is_worth_showing (result) || result->partial)
    keep_result (&self->good_result, result);
  if (request->goal == GOAL_CHECK)
    keep_result (&self->last_check, result);
  if (request->goal == GOAL_RUN || request->goal == GOAL_CHECK)
    {
      g_free (self->output);
      self->output = g_strdup (result->output);
    }
  g_signal_emit_by_name (self, "changed");
}

void
project_set_up_runner (StudioProject *self)
{
  self->runner = runner_new (self->engine);
  g_signal_connect_object (self->runner, "finished", G_CALLBACK (on_finished), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->runner, "notify::busy", G_CALLBACK (announce_busy), self, G_CONNECT_SWAPPED);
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
  announce_busy (self);
  g_task_return_pointer (task, result_ref (result), (GDestroyNotify) result_unref);
}

void
studio_project_perform_async (StudioProject *self, Request *request, GAsyncReadyCallback callback, gpointer data)
{
  Runner *runner = runner_new (self->engine);

  g_signal_connect (runner, "finished", G_CALLBACK (on_side_finished), g_task_new (self, NULL, callback, data));
  g_ptr_array_add (self->side_runners, runner);
  self->side_goal = request->goal == GOAL_RUN ? GOAL_RUN : GOAL_BUILD;
  runner_submit (runner, request, FALSE);
  announce_busy (self);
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
      announce_busy (self);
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

Result *
studio_project_get_last_result (StudioProject *self)
{
  return self->last_result;
}

Result *
studio_project_get_current_result (StudioProject *self)
{
  g_autoptr (GBytes) text = self->last_text ? project_serialize (self->experiment) : NULL;
  return text && g_bytes_equal (text, self->last_text) ? self->last_result : NULL;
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
    g_signal_emit_by_name (self, "problems-changed");
}

const char *
studio_project_get_output (StudioProject *self)
{
  return self->output;
}

void
studio_project_set_overtakes (StudioProject *self, gboolean overtakes)
{
  self->overtakes = overtakes;
}
