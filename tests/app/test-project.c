/* The parts of a StudioProject, without a window. Jobs run on PoCL. */

#include <glib/gstdio.h>

#include "app/project/project.h"
#include "rig.h"

#define SOURCE_PATH "/nowhere/test.cl"
#define FILL "kernel void fill (global int *out, int n) { out[get_global_id (0)] = n; }"
#define FILL_WITHOUT_N "kernel void fill (global int *out) { out[get_global_id (0)] = -1; }"
#define SETTINGS "[buffer out]\ndata=zeros:4\n[step fill]\nglobal=4\n"

static Experiment *
parse (const char *settings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = g_bytes_new (settings, strlen (settings));
  Experiment *experiment = experiment_parse (text, "/nowhere/test.opcl", &error);
  g_assert_no_error (error);
  return experiment;
}

static void
count (guint *counter)
{
  (*counter)++;
}

static void
count_signal (gpointer object, const char *signal, guint *counter)
{
  g_signal_connect_swapped (object, signal, G_CALLBACK (count), counter);
}

static void
set (StudioExperimentDoc *doc, Field field, const char *value)
{
  g_autoptr (GError) error = NULL;
  studio_experiment_doc_set (doc, field, value, &error);
  g_assert_no_error (error);
}

static void
test_only_a_real_change_is_an_edit (void)
{
  g_autoptr (StudioExperimentDoc) doc = studio_experiment_doc_new (parse (SETTINGS), NULL, FALSE);
  g_autoptr (GError) error = NULL;
  guint edits = 0;
  gboolean modified;

  count_signal (doc, "edited", &edits);
  set (doc, step_field ("fill", STEP_GLOBAL), "4");
  g_assert_false (studio_experiment_doc_set (doc, param_field ("not a name"), "1", &error));
  g_assert_nonnull (error);
  g_assert_cmpuint (edits, ==, 0);
  g_assert_false (studio_experiment_doc_is_modified (doc));

  set (doc, step_field ("fill", STEP_GLOBAL), NULL);
  g_object_get (doc, "modified", &modified, NULL);
  g_assert_true (modified);
  g_assert_cmpuint (edits, ==, 1);
  g_assert_true (studio_experiment_doc_has_field (doc, step_field ("fill", STEP_GLOBAL)));
}

static void
test_restored_edits_are_unsaved (void)
{
  g_autoptr (StudioExperimentDoc) doc = studio_experiment_doc_new (parse (SETTINGS), parse (SETTINGS "local=2"), FALSE);
  g_autoptr (GBytes) text = studio_experiment_doc_dup_text (doc);

  g_assert_true (studio_experiment_doc_is_modified (doc));
  g_assert_nonnull (experiment_get (doc->experiment, step_field ("fill", STEP_LOCAL)));
  g_assert_false (g_bytes_equal (text, doc->saved_text));
}

static void
keep_async_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static void
wait_for_result (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_saving_writes_beside_the_source (void)
{
  g_autofree char *folder = g_dir_make_tmp ("opcl-test-XXXXXX", NULL);
  g_autofree char *source = g_build_filename (folder, "blur.cl", NULL);
  g_autofree char *path = g_build_filename (folder, "blur.opcl", NULL);
  g_autoptr (StudioExperimentDoc) doc = studio_experiment_doc_new (experiment_new (source), NULL, TRUE);
  g_autoptr (GAsyncResult) saving = NULL;
  g_autofree char *written = NULL, *name = NULL;

  set (doc, param_field ("radius"), "3");
  g_assert_null (studio_experiment_doc_dup_file_name (doc));
  studio_experiment_doc_save_async (doc, source, keep_async_result, &saving);
  wait_for_result (&saving);
  g_assert_true (studio_experiment_doc_save_finish (saving, NULL));

  g_object_get (doc, "file-name", &name, NULL);
  g_assert_cmpstr (name, ==, "blur.opcl");
  g_assert_false (studio_experiment_doc_is_modified (doc));
  g_assert_true (g_file_get_contents (path, &written, NULL, NULL));
  g_assert_true (g_pattern_match_simple ("*radius*=*3*", written));
  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_rmdir (folder));
}

/* A result without a build, of which one step ran unless it @failed. */
static Result *
add_result (StudioResults *results, Goal goal, gboolean failed, const char *output)
{
  g_autoptr (Experiment) experiment = parse (SETTINGS);
  g_autoptr (Result) result = result_new ();
  double ms = 1;

  result->goal = goal;
  g_free (result->output);
  result->output = g_strdup (output);
  if (failed)
    result->error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, "It failed.");
  else if (goal != GOAL_PLAN)
    g_array_append_val (result->step_ms, ms);
  studio_results_add (results, result, experiment);
  return results->last;
}

static void
test_each_kind_of_result_has_its_place (void)
{
  g_autoptr (StudioResults) results = g_object_new (STUDIO_TYPE_RESULTS, NULL);
  guint lasts = 0, goods = 0, outputs = 0;

  count_signal (results, "notify::last", &lasts);
  count_signal (results, "notify::good", &goods);
  count_signal (results, "notify::output", &outputs);
  Result *check = add_result (results, GOAL_CHECK, TRUE, "");
  Result *run = add_result (results, GOAL_RUN, FALSE, "hello");
  add_result (results, GOAL_PLAN, FALSE, "");
  g_assert_cmpstr (results->output, ==, "hello");

  add_result (results, GOAL_RUN, TRUE, "");
  g_assert_true (results->check == check && results->good == run && results->last->error);
  g_assert_cmpstr (results->output, ==, "");
  g_assert_cmpuint (lasts, ==, 4);
  g_assert_cmpuint (goods, ==, 1);
  g_assert_cmpuint (outputs, ==, 2);
}

static void
test_a_result_is_current_only_for_its_experiment (void)
{
  g_autoptr (StudioResults) results = g_object_new (STUDIO_TYPE_RESULTS, NULL);
  g_autoptr (Experiment) same = parse (SETTINGS), other = parse (SETTINGS "local=2");

  g_assert_null (studio_results_get_current (results, same));
  Result *run = add_result (results, GOAL_RUN, FALSE, "");
  g_assert_true (studio_results_get_current (results, same) == run);
  g_assert_null (studio_results_get_current (results, other));
}

static void
provide_source (StudioJob *job, Context *context, gpointer source)
{
  context->device_query = "pocl";
  g_hash_table_insert (context->unsaved, g_strdup (SOURCE_PATH), g_bytes_new (source, strlen (source)));
}

static StudioProject *
open_project (Rig *rig)
{
  StudioProject *project = studio_project_new (rig->engine, studio_experiment_doc_new (parse (SETTINGS), NULL, FALSE));

  studio_job_set_provider (project->job, provide_source, (gpointer) FILL);
  set (project->doc, argument_field ("fill", "n"), "7");
  return project;
}

static Result *
finish (StudioProject *project)
{
  while (project->job->state != JOB_IDLE)
    g_main_context_iteration (NULL, TRUE);
  return project->results->last;
}

static double
run_source (StudioProject *project, const char *source)
{
  studio_job_set_provider (project->job, provide_source, (gpointer) source);
  studio_job_start (project->job, GOAL_RUN, JOB_PLAIN);
  return result_value (finish (project), "out", 3);
}

static void
assert_idle_with_result (StudioProject *project)
{
  g_assert_cmpint (project->job->state, ==, JOB_IDLE);
  g_assert_true (project->results->good && project->results->good == project->results->last);
  g_assert_true (project->results->build == project->results->last->build);
}

static void
test_views_are_notified_once_all_is_up_to_date (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);
  guint states = 0;

  count_signal (project->job, "notify::state", &states);
  studio_job_start (project->job, GOAL_RUN, JOB_PLAIN);
  studio_job_preview (project->job);
  g_assert_cmpint (project->job->state, ==, JOB_BUSY);
  g_assert_cmpint (studio_job_get_goal (project->job), ==, GOAL_RUN);

  g_signal_connect_swapped (project->job, "notify::state", G_CALLBACK (assert_idle_with_result), project);
  g_signal_connect_swapped (project->results, "notify", G_CALLBACK (assert_idle_with_result), project);
  g_assert_cmpfloat (result_value (finish (project), "out", 3), ==, 7);
  g_assert_cmpuint (states, ==, 2);
}

static void
test_an_argument_returns_with_its_parameter (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);

  g_assert_cmpfloat (run_source (project, FILL_WITHOUT_N), ==, -1);
  g_assert_null (experiment_get (project->doc->experiment, argument_field ("fill", "n")));
  g_assert_cmpfloat (run_source (project, FILL), ==, 7);
}

static void
test_a_request_waits_for_the_device (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);

  studio_job_set_waits_for_device (project->job, TRUE);
  studio_job_start (project->job, GOAL_RUN, JOB_PLAIN);
  studio_job_stop (project->job);
  g_assert_cmpint (project->job->state, ==, JOB_IDLE);

  studio_job_start (project->job, GOAL_RUN, JOB_PLAIN);
  g_assert_cmpint (project->job->state, ==, JOB_BUSY);
  set (project->doc, argument_field ("fill", "n"), "8");
  studio_job_set_waits_for_device (project->job, FALSE);
  g_assert_cmpfloat (result_value (finish (project), "out", 3), ==, 8);
}

static void
test_an_edit_is_previewed_or_run (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);

  while (project->results->last == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpint (project->results->last->goal, ==, GOAL_PLAN);
  g_assert_null (project->results->good);

  g_object_set (project->auto_run, "enabled", TRUE, NULL);
  studio_auto_run_stop (project->auto_run);
  set (project->doc, argument_field ("fill", "n"), "9");
  while (project->job->state == JOB_IDLE)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpint (project->job->state, ==, JOB_QUIET);
  g_assert_cmpfloat (result_value (finish (project), "out", 3), ==, 9);
}

static void
test_a_side_request_leaves_the_results_alone (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);
  g_autoptr (GAsyncResult) performing = NULL;

  studio_job_stop (project->job);
  studio_job_perform_async (project->job, studio_job_make_request (project->job, GOAL_RUN), keep_async_result,
                            &performing);
  g_assert_cmpint (project->job->state, ==, JOB_BUSY);
  wait_for_result (&performing);

  g_autoptr (Result) result = studio_job_perform_finish (performing);
  g_assert_cmpfloat (result_value (result, "out", 3), ==, 7);
  g_assert_null (finish (project));
}

static void
count_verdicts (guint *count, GParamSpec *unused, StudioResults *results)
{
  *count += results->last->bounds != BOUNDS_UNKNOWN;
}

static void
await_verdict (StudioProject *project)
{
  for (finish (project); studio_job_awaits_verdict (project->job);)
    g_main_context_iteration (NULL, TRUE);
}

/* After the first, each verdict is known at once, and would show between any two runs. */
static void
test_a_series_of_runs_gets_one_verdict (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);
  guint verdicts = 0, goods = 0;

  studio_job_set_checks_bounds (project->job, TRUE);
  studio_job_start (project->job, GOAL_RUN, JOB_PLAIN);
  await_verdict (project);

  g_signal_connect_swapped (project->results, "notify::last", G_CALLBACK (count_verdicts), &verdicts);
  count_signal (project->results, "notify::good", &goods);
  gint64 last_start = 0;
  for (guint i = 0; i < 5; i++)
    {
      last_start = g_get_monotonic_time ();
      studio_job_start (project->job, GOAL_RUN, JOB_AUTOMATIC);
      finish (project);
    }
  await_verdict (project);
  g_assert_cmpint (g_get_monotonic_time () - last_start, >, 300 * G_TIME_SPAN_MILLISECOND);
  g_assert_cmpint (project->results->last->bounds, ==, BOUNDS_CLEAN);
  g_assert_true (project->results->good == project->results->last);
  g_assert_cmpuint (verdicts, ==, 1);
  g_assert_cmpuint (goods, ==, 5);
}

static void
test_a_clean_run_clears_the_strays_of_a_check (Rig *rig, gconstpointer unused)
{
  g_autoptr (StudioProject) project = open_project (rig);
  const char *source = "kernel void fill (global int *out, int n) { out[get_global_id (0) + n] = n; }";

  studio_job_set_provider (project->job, provide_source, (gpointer) source);
  studio_job_set_checks_bounds (project->job, TRUE);
  studio_job_start (project->job, GOAL_CHECK, JOB_PLAIN);
  finish (project);
  g_assert_true (studio_results_have_findings (project->results));

  set (project->doc, argument_field ("fill", "n"), "0");
  studio_job_start (project->job, GOAL_RUN, JOB_PLAIN);
  await_verdict (project);
  g_assert_false (studio_results_have_findings (project->results));
}

static void
test_a_job_outlives_its_project_until_it_has_stopped (Rig *rig, gconstpointer unused)
{
  StudioProject *project = open_project (rig);
  StudioJob *job = project->job;

  g_object_add_weak_pointer (G_OBJECT (job), (gpointer *) &job);
  studio_job_start (job, GOAL_RUN, JOB_PLAIN);
  studio_job_stop (job);
  g_object_unref (project);
  g_assert_nonnull (job);
  while (job)
    g_main_context_iteration (NULL, TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/doc/only-a-real-change-is-an-edit", test_only_a_real_change_is_an_edit);
  g_test_add_func ("/doc/restored-edits-are-unsaved", test_restored_edits_are_unsaved);
  g_test_add_func ("/doc/saving-writes-beside-the-source", test_saving_writes_beside_the_source);
  g_test_add_func ("/results/each-kind-has-its-place", test_each_kind_of_result_has_its_place);
  g_test_add_func ("/results/current-only-for-its-experiment", test_a_result_is_current_only_for_its_experiment);
  rig_add ("/job/views-are-notified-once-all-is-up-to-date", test_views_are_notified_once_all_is_up_to_date);
  rig_add ("/job/an-argument-returns-with-its-parameter", test_an_argument_returns_with_its_parameter);
  rig_add ("/job/a-request-waits-for-the-device", test_a_request_waits_for_the_device);
  rig_add ("/job/an-edit-is-previewed-or-run", test_an_edit_is_previewed_or_run);
  rig_add ("/job/a-side-request-leaves-the-results-alone", test_a_side_request_leaves_the_results_alone);
  rig_add ("/job/a-series-of-runs-gets-one-verdict", test_a_series_of_runs_gets_one_verdict);
  rig_add ("/job/a-clean-run-clears-the-strays-of-a-check", test_a_clean_run_clears_the_strays_of_a_check);
  rig_add ("/job/outlives-its-project-until-it-has-stopped", test_a_job_outlives_its_project_until_it_has_stopped);
  return g_test_run ();
}
