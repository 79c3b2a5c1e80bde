#include "app/run/status-text.h"

#include <glib/gi18n.h>

#include "app/widgets/connection.h"
#include "engine/goals/bounds.h"

static void
add_line (GString *text, const char *line)
{
  if (strstr (text->str, line) == NULL)
    g_string_append_printf (text, "\n%s", line);
}

static const char *
describe_clean_check (const Result *result)
{
  if (result->unchecked->len > 0)
    return _ ("The check found nothing, but could not look at everything.");
  if (result->plan->ends_early)
    return _ ("The check found nothing up to the end of this step. Later steps were not run.");
  return _ ("The check found nothing wrong.");
}

static void
describe_outcome (const Result *result, GString *text)
{
  double time_ms = 0;
  for (guint i = 0; i < result->step_ms->len; i++)
    time_ms += g_array_index (result->step_ms, double, i);

  if (result->error)
    g_string_append (text, result->error->message);
  else if (result->goal == GOAL_CHECK)
    g_string_append (text, describe_clean_check (result));
  else if (result->step_ms->len > 0 && result->plan->ends_early)
    g_string_append_printf (text, _ ("Ran to the end of step \"%s\" in %.*f ms."),
                            g_array_index (result->plan->steps, PlanStep, result->plan->n_run - 1).name,
                            time_ms < 1 ? 3 : 1, time_ms);
  else if (result->step_ms->len > 0)
    g_string_append_printf (text, _ ("Ran in %.*f ms."), time_ms < 1 ? 3 : 1, time_ms);
  else
    g_string_append (text, _ ("Built. Press F5 to run."));
}

/* The first reason is enough here; Problems lists those that have a line. */
static char *
describe_unchecked (const Result *result)
{
  const Unchecked *first = &g_array_index (result->unchecked, Unchecked, 0);
  g_autofree char *reason = place_describe (&first->place, first->reason);

  return g_strdup_printf (result->goal == GOAL_RUN ? _ ("Bounds unchecked: %s") : _ ("Unchecked: %s"), reason);
}

/* NULL where there is nothing to add to the outcome. */
static char *
describe_bounds (const Result *result, gboolean is_playing)
{
  if (bounds_are_due (result) && is_playing)
    return g_strdup (_ ("Pause to check bounds."));
  if (bounds_are_due (result))
    return g_strdup (_ ("Checking bounds…"));
  if (result->unchecked->len > 0)
    return describe_unchecked (result);
  return result->bounds == BOUNDS_CLEAN ? g_strdup (_ ("All within bounds.")) : NULL;
}

static Mood
get_mood (const Result *result)
{
  if (result->error)
    return MOOD_FAILED;
  if (bounds_are_due (result))
    return MOOD_WAITING;
  if (result->unchecked->len > 0)
    return result->goal == GOAL_CHECK ? MOOD_DOUBTFUL : MOOD_NEUTRAL;
  return MOOD_GOOD;
}

static Mood
describe_result (const Result *result, gboolean is_playing, GString *text)
{
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_string_append (text, _ ("Stopped."));
      return MOOD_NEUTRAL;
    }

  g_autofree char *bounds = describe_bounds (result, is_playing);
  g_autofree char *guessed =
      result->step_ms->len > 0 && !result->error ? plan_describe_guessed_sizes (result->plan) : NULL;
  describe_outcome (result, text);
  if (bounds)
    g_string_append_printf (text, " %s", bounds);
  if (guessed)
    g_string_append_printf (text, " %s", guessed);

  /* Problems lists those that have a place. */
  for (guint i = 0; i < result->findings->len; i++)
    if (g_array_index (result->findings, Finding, i).place.path == NULL)
      add_line (text, g_array_index (result->findings, Finding, i).message);
  for (guint i = 0; i < result->notes->len; i++)
    add_line (text, result->notes->pdata[i]);
  return get_mood (result);
}

static void
describe_work (StudioJob *job, Machine *machine, GString *text)
{
  Goal goal = studio_job_get_goal (job);
  g_autofree char *wait =
      machine && machine_get_state (machine) == MACHINE_CONNECTING ? connection_describe (machine) : NULL;

  if (wait)
    g_string_append (text, wait);
  else if (studio_job_get_activity (job))
    g_string_append (text, studio_job_get_activity (job));
  else if (goal == GOAL_CHECK)
    g_string_append (text, job->progress ?: _ ("Building…"));
  else
    g_string_append (text, goal == GOAL_RUN ? _ ("Running…") : _ ("Building…"));
}

Mood
status_text_describe (StudioProject *project, Machine *machine, GString *text)
{
  if (project == NULL)
    {
      g_string_append (text, _ ("Open a kernel or an example to run it."));
      return MOOD_NEUTRAL;
    }

  Result *result = project->results->last;
  if (project->job->state == JOB_BUSY)
    {
      describe_work (project->job, machine, text);
      return MOOD_BUSY;
    }
  if (machine && !connection_is_up (machine) && (result == NULL || studio_job_is_preview (project->job)))
    {
      g_string_append_printf (text, _ ("Press F5 to connect to %s and run."), machine_get_name (machine));
      return MOOD_NEUTRAL;
    }
  if (result)
    return describe_result (result, project->auto_run->playing != NULL, text);

  g_string_append (
      text,
      _ ("Write a kernel, such as \"kernel void fill (global int *out) { out[get_global_id (0)] = 7; }\". Then press Ctrl+B to build it or F5 to run it."));
  return MOOD_NEUTRAL;
}
