#include "engine/testing/suite.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/parallel.h"
#include "base/waiting.h"
#include "engine/goals/goals.h"
#include "engine/run/verdict.h"

typedef struct
{
  const Suite *suite;
  Engine *engine;
  GCancellable *cancellable;
  GPtrArray *files;

  GMutex lock;
  GPtrArray *tests; /* with NULL for each that has yet to end */
  guint n_taken, n_told;
} Progress;

/* A thread with a worker of its own, which stays warm from one experiment to the next. */
typedef struct
{
  Progress *progress;
  Device *device;
} Lane;

const char *
test_outcome_get_name (TestOutcome outcome)
{
  static const char *const names[] = { "passed", "failed", "error", "untested", "incomplete" };
  return names[outcome];
}

static void
test_result_free (gpointer data)
{
  TestResult *self = data;
  if (self == NULL)
    return;
  for (guint i = 0; i < self->expectations->len; i++)
    g_free (g_array_index (self->expectations, TestExpectation, i).buffer);
  g_array_unref (self->expectations);
  g_ptr_array_unref (self->details);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}

/* After the test's error is set. */
static void
take_findings (TestResult *test, const Result *result)
{
  for (guint i = 0; i < result->findings->len; i++)
    {
      const Finding *finding = &g_array_index (result->findings, Finding, i);
      if (finding->place.file || strstr (test->error->message, finding->message) == NULL)
        g_ptr_array_add (test->details, place_describe (&finding->place, finding->message));
    }
}

static gboolean
take_failure (TestResult *test, const Result *result)
{
  if (result->error == NULL)
    return TRUE;

  test->error = g_error_copy (result->error);
  for (guint i = 0; result->build && !result->build->ok && i < result->build->diagnostics->len; i++)
    g_ptr_array_add (test->details, diagnostic_to_string (result->build->diagnostics->pdata[i]));
  take_findings (test, result);
  return FALSE;
}

static void
take_expectations (TestResult *test, const Result *result)
{
  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      if (buffer->expected == NULL)
        continue;
      TestExpectation judged = { g_strdup (buffer->name), buffer->comparison.passes, buffer->comparison.n_different };
      g_array_append_val (test->expectations, judged);
    }
}

static void
take_notes (TestResult *test, const Result *result)
{
  for (guint i = 0; i < result->notes->len; i++)
    if (!g_ptr_array_find_with_equal_func (test->details, result->notes->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (test->details, g_strdup (result->notes->pdata[i]));
  for (guint i = 0; i < result->unchecked->len; i++)
    {
      const Unchecked *unchecked = &g_array_index (result->unchecked, Unchecked, i);
      g_autofree char *line = place_describe (&unchecked->place, unchecked->reason);
      g_ptr_array_add (test->details, g_strdup_printf (_ ("Unchecked: %s"), line));
    }
}

static void
judge_all_expectations (Experiment *experiment)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_BUFFER);
  for (char **name = names; *name; name++)
    {
      const char *when = experiment_get (experiment, buffer_field (*name, BUFFER_WHEN));
      if (when && g_ascii_strcasecmp (when, "testing") == 0)
        experiment_remove (experiment, buffer_field (*name, BUFFER_WHEN));
    }
}

static Result *
perform (const Lane *lane, Request *request, Goal goal)
{
  request_set_device (request, lane->device);
  request->goal = goal;
  return request_perform_unattended (request, lane->progress->engine, lane->progress->cancellable);
}

static gboolean
check_no_guess (const Plan *plan, GError **error)
{
  if (plan_find_guessed_argument (plan) == NULL)
    return TRUE;
  g_autofree char *guesses = plan_describe_guesses (plan);
  return refuse (error, _ ("A test cannot rest on guessed arguments. Give these in the experiment: %s."), guesses);
}

/* A run that crashed or strayed has failed already, but its check still tells the line. */
static void
check_request (const Lane *lane, Request *request, TestResult *test)
{
  g_clear_pointer (&request->build.sources, sources_unref);
  g_autoptr (Result) checked = perform (lane, request, GOAL_CHECK);
  if (test->error)
    take_findings (test, checked);
  else if (take_failure (test, checked))
    verdict_check_complete (checked, &test->error);
  else
    g_prefix_error (&test->error, "%s", _ ("In the check: "));
  take_notes (test, checked);
}

static void
try_request (const Lane *lane, Request *request, TestResult *test)
{
  judge_all_expectations (request->experiment);
  g_autoptr (Result) planned = perform (lane, request, GOAL_PLAN);
  if (!take_failure (test, planned) || !check_no_guess (planned->plan, &test->error))
    return;

  request->build.sources = sources_ref (planned->build->sources);
  g_autoptr (Result) result = perform (lane, request, GOAL_RUN);
  gboolean ok = take_failure (test, result);
  take_expectations (test, result);
  take_notes (test, result);
  if (lane->progress->suite->check && (ok || result_calls_for_check (result)))
    check_request (lane, request, test);
}

static TestResult *
try_file (const Lane *lane, const char *path)
{
  const Suite *suite = lane->progress->suite;
  gint64 start = g_get_monotonic_time ();
  TestResult *test = g_new0 (TestResult, 1);
  test->path = g_strdup (path);
  test->details = g_ptr_array_new_with_free_func (g_free);
  test->expectations = g_array_new (FALSE, FALSE, sizeof (TestExpectation));

  g_autoptr (Request) request = suite->open (path, suite->data, &test->error);
  if (request)
    try_request (lane, request, test);

  if (g_error_matches (test->error, FAULT, FAULT_INCOMPLETE))
    test->outcome = TEST_INCOMPLETE;
  else if (test->error)
    test->outcome = g_error_matches (test->error, FAULT, FAULT_KERNEL) ? TEST_FAILED : TEST_ERROR;
  else
    test->outcome = test->expectations->len > 0 ? TEST_PASSED : TEST_UNTESTED;
  test->ms = (double) (g_get_monotonic_time () - start) / 1000;
  return test;
}

static void
work (guint number, gpointer lanes)
{
  const Lane *lane = (Lane *) lanes + number;
  Progress *progress = lane->progress;
  guint count = progress->files->len;

  g_mutex_lock (&progress->lock);
  while (progress->n_taken < count && !g_cancellable_is_cancelled (progress->cancellable))
    {
      guint place = progress->n_taken++;
      g_mutex_unlock (&progress->lock);
      TestResult *test = try_file (lane, progress->files->pdata[place]);
      g_mutex_lock (&progress->lock);

      progress->tests->pdata[place] = test;
      for (; progress->n_told < count && progress->tests->pdata[progress->n_told]
             && !g_cancellable_is_cancelled (progress->cancellable);
           progress->n_told++)
        progress->suite->tell (progress->tests->pdata[progress->n_told], progress->n_told + 1, progress->suite->data);
    }
  g_mutex_unlock (&progress->lock);
}

GPtrArray *
suite_run (const Suite *self, GPtrArray *files, Engine *engine, GCancellable *cancellable, GError **error)
{
  g_autoptr (Device) device = engine_find_device (engine, self->device, cancellable, error);
  if (device == NULL)
    return NULL;

  g_autoptr (GPtrArray) tests = g_ptr_array_new_with_free_func (test_result_free);
  g_ptr_array_set_size (tests, (int) files->len);
  Progress progress = { self, engine, cancellable, files, .tests = tests };
  g_mutex_init (&progress.lock);

  guint n_lanes = MIN (self->jobs, files->len);
  g_autofree Lane *lanes = g_new (Lane, n_lanes);
  for (guint i = 0; i < n_lanes; i++)
    lanes[i] = (Lane){ &progress, i == 0 ? device_ref (device) : device_new_sibling (device, NULL) };
  parallel_lanes (n_lanes, work, lanes);
  for (guint i = 0; i < n_lanes; i++)
    device_unref (lanes[i].device);
  g_mutex_clear (&progress.lock);

  if (!g_cancellable_is_cancelled (cancellable))
    return g_steal_pointer (&tests);
  fail_as_stopped (error);
  return NULL;
}
