/* The goals that run with probes. The result's error is FAULT_KERNEL if there are findings. */
#include <glib/gi18n.h>

#include "engine/check/checker.h"
#include "engine/run/verdict.h"

/* Gives "n=8, rows=4", or NULL where the experiment has no [check] sizes. */
static char *
use_check_sizes (Experiment *experiment, GError **error)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_CHECK);
  g_autoptr (GString) sizes = g_string_new (NULL);

  for (guint i = 0; names[i]; i++)
    {
      const char *value = experiment_get (experiment, check_field (names[i]));

      if (!experiment_set (experiment, param_field (names[i]), value, error))
        return NULL;
      g_string_append_printf (sizes, "%s%s=%s", i > 0 ? ", " : "", names[i], value);
    }
  return sizes->len > 0 ? g_strdup (sizes->str) : NULL;
}

static gboolean
take_plan (Job *job)
{
  Plan *plan = job->request->check.plan;

  if (plan == NULL)
    return job_plan (job);
  job->result->plan = plan_ref (plan);
  job->result->build = build_ref (plan->build);
  return job_take_worker (job, &job->result->error);
}

/* What cannot be checked still has its guard zones and its expectations. */
static gboolean
run_plainly (Job *job)
{
  Result *result = job->result;
  gboolean built;

  if (!job_renew_worker (job, &result->error))
    return FALSE;

  Builder builder = job_get_builder (job);
  g_autoptr (Build) build = builder_build (&builder, result->build->sources, FALSE, &built, &result->error);
  return build && job_launch (job);
}

static gboolean
check (Job *job, gboolean all)
{
  const Request *request = job->request;
  Result *result = job->result;
  gboolean has_run;

  if (!take_plan (job))
    return FALSE;
  if (request->progress.func)
    request->progress.func (_ ("Checking every work-item…"), request->progress.data);

  gboolean ok = checker_run (job, all, &has_run);
  if (ok && !has_run && all && !request->check.refuses_native)
    return run_plainly (job);
  if (ok && verdict_check_findings (result, &result->error))
    return TRUE;
  verdict_blame_guesses (result, &result->error);
  return FALSE;
}

gboolean
goal_check (Job *job)
{
  const Request *given = job->request;
  Result *result = job->result;
  g_autoptr (Request) request = request_copy (given, given->context->device);
  g_autofree char *sizes =
      given->check.full || given->check.plan ? NULL : use_check_sizes (request->experiment, &result->error);

  request->plan.is_reduced = sizes != NULL;
  job->request = request;
  gboolean ok = result->error == NULL && check (job, TRUE);
  job->request = given;

  result->is_reduced = result->plan && sizes;
  if (result->is_reduced)
    g_ptr_array_add (result->notes, g_strdup_printf (_ ("The experiment's [check] sizes were used: %s."), sizes));
  return ok;
}

gboolean
goal_bounds (Job *job)
{
  return check (job, FALSE);
}
