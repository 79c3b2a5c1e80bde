/* A warm worker does the least that gives the same result as a cold one. */

#include "base/fault.h"
#include "base/paths.h"
#include "rig.h"

#define SCALE                                                                                                          \
  "kernel void scale (global float *in, global float *sum, float k)"                                                   \
  "{ sum[get_global_id (0)] += k * in[get_global_id (0)]; }"

static void
test_changed_scalar_builds_and_uploads_nothing (Rig *rig, gconstpointer unused)
{
  g_autoptr (Result) first = rig_run (rig, SCALE, "[step a]\narg.in=iota:100000\narg.k=2");
  g_assert_cmpfloat (result_value (first, "sum", 99999), ==, 199998);
  g_assert_true (first->built);
  g_assert_cmpuint (first->uploaded, ==, 400000);

  g_autoptr (Result) second = rig_run (rig, SCALE, "[step a]\narg.in=iota:100000\narg.k=3");
  g_assert_cmpfloat (result_value (second, "sum", 99999), ==, 299997);
  g_assert_false (second->built);
  g_assert_cmpuint (second->uploaded, ==, 0);
  g_assert_cmpfloat (result_value (first, "sum", 99999), ==, 199998);
}

static void
test_changed_buffer_starts_from_its_input_again (Rig *rig, gconstpointer unused)
{
  for (int i = 0; i < 3; i++)
    {
      g_autoptr (Result) result = rig_run (rig, SCALE, "[step a]\narg.in=1,2\narg.sum=10,20");
      g_assert_cmpfloat (result_value (result, "sum", 1), ==, 22);
      g_assert_true (g_array_index (result->buffers, ResultBuffer, 0).data
                     == g_array_index (result->plan->buffers, PlanBuffer, 0).input);
    }
}

static void
test_write_through_const_is_seen_and_undone (Rig *rig, gconstpointer unused)
{
  const char *const sources[] = { "kernel void f (global const int *a) { ((global int *) a)[0] += 5; }",
                                  "kernel void f (global const int *a) { global int *p = a; p[0] += 5; }" };
  for (int i = 0; i < 4; i++)
    {
      g_autoptr (Result) result = rig_run (rig, sources[i / 2], "[step a]\nglobal=1\narg.a=fill:1000000:1");
      g_assert_cmpfloat (result_value (result, "a", 0), ==, 6);
    }
}

static void
test_large_results_stay_whole_while_the_next_is_made (Rig *rig, gconstpointer unused)
{
  const char *source = "kernel void f (global const int *a, global int *b, int k)"
                       "{ b[get_global_id (0) + k / 9] += k * a[get_global_id (0)]; }";
  g_autoptr (Result) first = rig_run (rig, source, "[step a]\narg.a=iota:9000001\narg.b=iota:9000001\narg.k=1");
  g_autoptr (Result) second = rig_run (rig, source, "[step a]\narg.a=fill:9000001:5\narg.b=iota:9000001\narg.k=2");
  g_autoptr (Result) third = rig_run (rig, source, "[step a]\narg.a=fill:9000001:5\narg.b=iota:9000001\narg.k=9");
  g_assert_cmpfloat (result_value (first, "b", 9000000), ==, 18000000);
  g_assert_cmpfloat (result_value (second, "b", 9000000), ==, 9000010);
  g_assert_cmpint (g_array_index (third->findings, Finding, 0).index, ==, 9000001);
}

static void
test_old_programs_are_built_again_once_dropped (Rig *rig, gconstpointer unused)
{
  for (int i = 0; i <= 17; i++)
    {
      g_autofree char *source = g_strdup_printf ("kernel void f (global int *a) { a[0] = %d; }", i % 17);
      g_autoptr (Request) request = rig_request (source, "[step a]\narg.a=5");
      request->goal = i == 17 ? GOAL_RUN : GOAL_BUILD;
      g_autoptr (Result) result = request_perform (request, rig->engine, NULL);
      g_assert_no_error (result->error);
      g_assert_true (result->built);
    }
}

static void
test_context_lists_the_last_runs_buffers (Rig *rig, gconstpointer unused)
{
  g_autoptr (Result) earlier = rig_run (rig, "kernel void f (global int *old) { old[0] = 1; }", "");
  g_autoptr (Result) result = rig_run (rig, SCALE, "[step a]\narg.in=iota:10");
  g_autoptr (Driver) driver = engine_get_driver (rig->engine, result->device);
  g_autoptr (GPtrArray) reports = driver_describe (driver, NULL, NULL);

  const GArray *objects = ((PlatformReport *) reports->pdata[0])->memory_objects;
  g_assert_cmpuint (objects->len, ==, 2);
  for (guint i = 0; i < objects->len; i++)
    g_assert_cmpuint (g_array_index (objects, MemoryObject, i).size, ==, 40);
}

static void
test_launcher_carries_large_buffers (Rig *rig, gconstpointer unused)
{
  g_autofree char *program = paths_find_helper ("opcl");
  g_autoptr (Route) route = route_new (NULL, NULL, "env", program, NULL);
  engine_move_home (rig->engine, route, NULL);

  g_autoptr (Result) result = rig_run (rig, SCALE, "[step a]\narg.in=iota:5000001\narg.k=2");
  g_assert_cmpfloat (result_value (result, "sum", 5000000), ==, 10000000);
  g_assert_cmpfloat (g_array_index (result->buffers, ResultBuffer, 1).statistics.sum, ==, 5000000.0 * 5000001);
}

static void
test_binary_is_loaded_only_when_asked_for (Rig *rig, gconstpointer unused)
{
  g_autoptr (Request) request = rig_request (SCALE, "");
  request->goal = GOAL_BINARY;
  g_autoptr (Result) saved = request_perform (request, rig->engine, NULL);
  g_assert_no_error (saved->error);

  const SourceFile *source = saved->build->sources->files->pdata[0];
  g_hash_table_insert (request->context->unsaved, g_strdup (source->path), g_bytes_ref (saved->binary));
  request->goal = GOAL_BUILD;
  SET_IN_CONTEXT (request, in_background, TRUE);
  g_autoptr (Result) refused = request_perform (request, rig->engine, NULL);
  assert_fault (refused, FAULT_REQUEST, "*only when you build or run*");
  g_assert_false (refused->built);

  SET_IN_CONTEXT (request, in_background, FALSE);
  g_autoptr (Result) loaded = request_perform (request, rig->engine, NULL);
  g_assert_no_error (loaded->error);
  g_assert_cmpuint (loaded->build->kernels->len, ==, saved->build->kernels->len);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  rig_add ("/warmth/changed-scalar", test_changed_scalar_builds_and_uploads_nothing);
  rig_add ("/warmth/changed-buffer", test_changed_buffer_starts_from_its_input_again);
  rig_add ("/warmth/write-through-const", test_write_through_const_is_seen_and_undone);
  rig_add ("/warmth/large-results", test_large_results_stay_whole_while_the_next_is_made);
  rig_add ("/warmth/old-programs", test_old_programs_are_built_again_once_dropped);
  rig_add ("/warmth/context", test_context_lists_the_last_runs_buffers);
  rig_add ("/warmth/launcher", test_launcher_carries_large_buffers);
  rig_add ("/warmth/unasked-binary", test_binary_is_loaded_only_when_asked_for);
  return g_test_run ();
}
