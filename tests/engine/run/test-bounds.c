/* The check that follows a run adds a verdict, and takes nothing from that run or the next. */

#include "base/fault.h"
#include "engine/goals/bounds.h"
#include "engine/runner.h"
#include "rig.h"

/* No guard zone sees the read of in[4], since it is of integers. */
#define NEIGHBOURS                                                                                                     \
  "kernel void f (global const int *in, global int *out, int k) {\n"                                                   \
  "  out[get_global_id (0)] = in[get_global_id (0) + k];\n"                                                            \
  "}"
#define INSIDE "[step a]\nglobal=4\narg.in=1,2,3,4\narg.out=zeros:4\narg.k=0"
#define OUTSIDE "[step a]\nglobal=4\narg.in=1,2,3,4\narg.out=zeros:4\narg.k=1"

/* A check gives zero for a[1], so the loop ends only in the plain run, which finds a guard zone there. */
#define ENDLESS_IN_CHECK "kernel void f (volatile global int *a, int k) { int v = a[k]; while (v == *a) ; }"
#define ENDLESS_SETTINGS "[step a]\nglobal=1\narg.a=0\narg.k=1"

static Result *
check (Rig *rig, const char *source, const char *settings, Result **run)
{
  g_autoptr (Request) request = rig_request (source, settings);
  *run = request_perform (request, rig->engine, NULL);
  return bounds_check (*run, request, rig->engine, BOUNDS_ON_SIBLING, NULL);
}

static void
test_verdict_keeps_the_buffers_and_times_of_the_run (Rig *rig, gconstpointer unused)
{
  g_autoptr (Result) run = NULL;
  g_autoptr (Result) checked = check (rig, NEIGHBOURS, OUTSIDE, &run);

  g_assert_no_error (run->error);
  g_assert_cmpint (checked->bounds, ==, BOUNDS_FAULTY);
  g_assert_error (checked->error, FAULT, FAULT_KERNEL);
  g_assert_cmpuint (g_array_index (checked->findings, Finding, 0).place.line, ==, 2);
  g_assert_true (checked->buffers == run->buffers && checked->step_ms == run->step_ms);
}

static void
test_only_the_same_plan_gets_the_same_verdict (Rig *rig, gconstpointer unused)
{
  const char *const settings[] = { INSIDE, OUTSIDE };
  for (int i = 0; i < 4; i++)
    {
      /* The second time round, no check could be made. */
      g_setenv ("OPCL_BOUNDS_SECONDS", i < 2 ? "100" : "1e-6", TRUE);
      g_autoptr (Result) run = NULL;
      g_autoptr (Result) checked = check (rig, NEIGHBOURS, settings[i % 2], &run);
      g_assert_cmpint (checked->bounds, ==, i % 2 ? BOUNDS_FAULTY : BOUNDS_CLEAN);
    }

  g_autoptr (Result) run = NULL;
  g_autoptr (Result) checked = check (rig, NEIGHBOURS, INSIDE "\noffset=0\nlocal=2", &run);
  g_assert_cmpint (checked->bounds, ==, BOUNDS_UNCHECKED);
  g_assert_no_error (checked->error);
  g_setenv ("OPCL_BOUNDS_SECONDS", "100", TRUE);
}

static void
on_finished (Runner *runner, Request *request, Result *result, GPtrArray *results)
{
  g_ptr_array_add (results, result_ref (result));
}

static void
on_checked (Runner *runner, Result *run, Result *checked, GPtrArray *results)
{
  g_ptr_array_add (results, result_ref (checked));
}

static Result *
wait_for_result (GPtrArray *results, guint place)
{
  while (results->len <= place)
    g_main_context_iteration (NULL, TRUE);
  return results->pdata[place];
}

static void
test_check_gives_way_to_a_newer_run_which_is_warm (Rig *rig, gconstpointer unused)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) result_unref);
  g_autoptr (GPtrArray) checks = g_ptr_array_new_with_free_func ((GDestroyNotify) result_unref);
  g_autoptr (Runner) runner = runner_new (rig->engine);
  runner_set_checks_bounds (runner, TRUE);
  g_signal_connect (runner, "finished", G_CALLBACK (on_finished), runs);
  g_signal_connect (runner, "checked", G_CALLBACK (on_checked), checks);

  runner_submit (runner, rig_request (ENDLESS_IN_CHECK, ENDLESS_SETTINGS), FALSE);
  g_assert_no_error (wait_for_result (runs, 0)->error);
  runner_submit (runner, rig_request (ENDLESS_IN_CHECK, "[step a]\nglobal=1\narg.a=1,2\narg.k=1"), FALSE);

  g_assert_false (wait_for_result (runs, 1)->built);
  g_assert_cmpint (wait_for_result (checks, 0)->bounds, ==, BOUNDS_UNCHECKED);
  g_assert_no_error (wait_for_result (checks, 0)->error);
  g_assert_cmpint (wait_for_result (checks, 1)->bounds, ==, BOUNDS_CLEAN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("OPCL_BOUNDS_SECONDS", "100", TRUE);
  rig_add ("/bounds/verdict-keeps-the-buffers-and-times-of-the-run",
           test_verdict_keeps_the_buffers_and_times_of_the_run);
  rig_add ("/bounds/only-the-same-plan-gets-the-same-verdict", test_only_the_same_plan_gets_the_same_verdict);
  rig_add ("/bounds/check-gives-way-to-a-newer-run-which-is-warm", test_check_gives_way_to_a_newer_run_which_is_warm);
  return g_test_run ();
}
