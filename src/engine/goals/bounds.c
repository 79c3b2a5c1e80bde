#include "engine/goals/bounds.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "engine/goals/goals.h"
#include "engine/run/caches.h"
#include "engine/run/verdict.h"

/* A check that is expected to take longer is left out. One that was started may overrun that by half, and after a
 * crash, when there is nothing else to show, it gets five times as long. */
#define DEFAULT_SECONDS 2.0
#define OVERRUN 1.5
#define CRASH_OVERRUN 5.0

/* How many times slower the probes make a kernel, and how fast buffers get to a worker and back. */
#define SLOWDOWN 3.0
#define BYTES_PER_MS 1e6

#define MAX_REMEMBERED 64

static double
get_allowed_seconds (void)
{
  const char *given = g_getenv ("OPCL_BOUNDS_SECONDS");
  double seconds = given ? g_ascii_strtod (given, NULL) : 0;
  return seconds > 0 ? MIN (seconds, 1e6) : DEFAULT_SECONDS;
}

static double
foresee_seconds (const Result *run)
{
  double kernel_ms = 0, bytes = 0;
  for (guint i = 0; i < run->step_ms->len; i++)
    kernel_ms += g_array_index (run->step_ms, double, i);
  for (guint i = 0; i < run->plan->buffers->len; i++)
    bytes += (double) g_bytes_get_size (g_array_index (run->plan->buffers, PlanBuffer, i).input->bytes);

  /* What the run spent around its kernels: moving data, launching, and compiling that a driver leaves until then. */
  double other_ms = run->measurement ? 0 : run->run_ms - kernel_ms;
  return (run->build->time_ms + MAX (other_ms, bytes / BYTES_PER_MS) + SLOWDOWN * kernel_ms) / 1000;
}

/* A verdict is a Result that has only findings and what is unchecked. This one takes @reason. */
static Result *
verdict_new_unchecked (char *reason)
{
  Result *verdict = result_new ();
  result_add_unchecked (verdict, NULL, reason);
  return verdict;
}

static void
add_verdict (Result *result, const Result *verdict)
{
  for (guint i = 0; i < verdict->findings->len; i++)
    findings_add_copy (result->findings, &g_array_index (verdict->findings, Finding, i));
  for (guint i = 0; i < verdict->unchecked->len; i++)
    {
      const Unchecked *unchecked = &g_array_index (verdict->unchecked, Unchecked, i);
      result_add_unchecked (result, &unchecked->place, g_strdup (unchecked->reason));
    }
}

/* Guard zones know no line, and blame whichever buffer a stray access lands beside. A check that looked at everything
 * has seen the same access; one that did not may have, if it names the same buffer. */
static gboolean
is_told_better (const Finding *finding, const Result *verdict)
{
  for (guint i = 0; finding->kind == FINDING_OUT_OF_BOUNDS && i < verdict->findings->len; i++)
    if (verdict->unchecked->len == 0
        || g_strcmp0 (g_array_index (verdict->findings, Finding, i).buffer, finding->buffer) == 0)
      return TRUE;
  return FALSE;
}

/* The run's own message guesses at the cause, and sends the user to a check. */
static void
explain_crash (Result *result)
{
  const Finding *cause = &g_array_index (result->findings, Finding, 0);
  g_set_error (&result->error, FAULT, FAULT_CRASH, _ ("%s The likely cause is at %s:%u."), result->crash,
               cause->place.file, cause->place.line);
  verdict_blame_guesses (result, &result->error);
}

static Result *
combine (const Result *run, const Result *verdict)
{
  Result *result = result_new_from_run (run);
  gboolean has_finding = verdict->findings->len > 0;

  add_verdict (result, verdict);
  for (guint i = 0; i < run->findings->len; i++)
    if (!is_told_better (&g_array_index (run->findings, Finding, i), verdict))
      findings_add_copy (result->findings, &g_array_index (run->findings, Finding, i));

  if (!result_has_only_mismatches (result))
    result->bounds = BOUNDS_FAULTY;
  else
    result->bounds = result->unchecked->len > 0 ? BOUNDS_UNCHECKED : BOUNDS_CLEAN;

  result->check_may_tell &= !has_finding;
  if (has_finding && run->crash && g_array_index (result->findings, Finding, 0).place.file)
    explain_crash (result);
  else if (has_finding && run->crash == NULL && !verdict_check_findings (result, &result->error))
    verdict_blame_guesses (result, &result->error);
  else if (run->error)
    result->error = g_error_copy (run->error);
  return result;
}

/* Findings name files, so a copy of the sources in another place counts as new. */
static char *
make_key (const Result *run)
{
  GString *key = g_string_new (run->device->id);
  g_autofree char *digest = plan_compute_digest (run->plan);
  const GPtrArray *files = run->build->sources->files;

  for (guint i = 0; i < files->len; i++)
    g_string_append_printf (key, "\n%s\n%s", ((SourceFile *) files->pdata[i])->path,
                            ((SourceFile *) files->pdata[i])->name);
  return g_string_free (g_string_append (key, digest), FALSE);
}

static Result *
recall (Caches *caches, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&caches->bounds_lock);
  Result *verdict = g_hash_table_lookup (caches->bounds_results, key);
  return verdict ? result_ref (verdict) : NULL;
}

static void
remember (Caches *caches, const char *key, Result *verdict)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&caches->bounds_lock);
  if (g_hash_table_size (caches->bounds_results) >= MAX_REMEMBERED)
    g_hash_table_remove_all (caches->bounds_results);
  g_hash_table_insert (caches->bounds_results, g_strdup (key), result_ref (verdict));
}

static Device *
get_sibling (const Device *device)
{
  Caches *caches = caches_get (device->supervisor);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&caches->bounds_lock);
  if (caches->bounds_device && !g_str_equal (caches->bounds_device->id, device->id))
    g_clear_pointer (&caches->bounds_device, device_unref);
  if (caches->bounds_device == NULL)
    caches->bounds_device = device_new_sibling (device, NULL);
  return device_ref (caches->bounds_device);
}

static Result *
perform (const Result *run, const Request *request, Engine *engine, BoundsWorker worker, GCancellable *cancellable)
{
  g_autoptr (Device) device = worker == BOUNDS_ON_SIBLING ? get_sibling (run->device) : device_ref (run->device);
  g_autoptr (Request) check = request_copy (request, device);

  check->goal = GOAL_BOUNDS;
  check->run = (RunOptions){ 0 };
  check->progress = (RequestProgress){ 0 };
  g_clear_pointer (&check->check.plan, plan_unref);
  check->check.plan = plan_ref (run->plan);
  return request_perform (check, engine, cancellable);
}

static Result *
find_verdict (const Result *run, const Request *request, Engine *engine, BoundsWorker worker, GCancellable *cancellable)
{
  Caches *caches = caches_get (run->device->supervisor);
  g_autofree char *key = make_key (run);
  g_autoptr (Result) known = recall (caches, key);

  /* Where work-items race, a plan that was clean once can stray another time. */
  gboolean has_strayed = run->crash || !result_has_only_mismatches (run);
  if (known && (known->findings->len > 0 || !has_strayed))
    return g_steal_pointer (&known);

  double seconds = get_allowed_seconds ();
  if (run->crash == NULL && foresee_seconds (run) > seconds)
    return verdict_new_unchecked (
        g_strdup_printf (_ ("The check would take over %g s. Ask for it with Check (\"opcl check\")."), seconds));
  if (g_cancellable_is_cancelled (cancellable))
    return verdict_new_unchecked (g_strdup (_ ("The check was stopped.")));

  seconds *= run->crash ? CRASH_OVERRUN : OVERRUN;
  g_autoptr (Deadline) deadline = deadline_new (seconds, cancellable);
  g_autoptr (Result) check = perform (run, request, engine, worker, deadline_get_cancellable (deadline));
  Result *verdict = result_new ();

  add_verdict (verdict, check);
  if (check->error == NULL || (check->findings->len > 0 && g_error_matches (check->error, FAULT, FAULT_KERNEL)))
    remember (caches, key, verdict);
  else if (g_cancellable_is_cancelled (cancellable))
    result_add_unchecked (verdict, NULL, g_strdup (_ ("The check was stopped.")));
  else if (g_cancellable_is_cancelled (deadline_get_cancellable (deadline)))
    result_add_unchecked (verdict, NULL, g_strdup_printf (_ ("The check was stopped after %g s."), seconds));
  else
    result_add_unchecked (verdict, NULL, g_strdup_printf (_ ("The check failed. %s"), check->error->message));
  return verdict;
}

gboolean
bounds_are_due (const Result *run)
{
  return run->goal == GOAL_RUN && run->bounds == BOUNDS_UNKNOWN && (run->step_ms->len > 0 || run->crash);
}

Result *
bounds_check (Result *run, const Request *request, Engine *engine, BoundsWorker worker, GCancellable *cancellable)
{
  g_autoptr (Result) verdict = bounds_are_due (run) ? find_verdict (run, request, engine, worker, cancellable) : NULL;
  return verdict ? combine (run, verdict) : result_ref (run);
}

Result *
bounds_leave_out (Result *run, const char *reason)
{
  g_autoptr (Result) verdict = bounds_are_due (run) ? verdict_new_unchecked (g_strdup (reason)) : NULL;
  return verdict ? combine (run, verdict) : result_ref (run);
}

const char *
bounds_get_name (Bounds bounds)
{
  return bounds == BOUNDS_CLEAN ? "clean" : bounds == BOUNDS_FAULTY ? "faulty" : "unchecked";
}
