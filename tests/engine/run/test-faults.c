/* A kernel's faults are results, and leave nothing behind. */

#include <sys/wait.h>

#include "base/fault.h"
#include "base/paths.h"
#include "engine/devices/connecting.h"
#include "engine/runner.h"
#include "protocol/remote-worker.h"
#include "rig.h"

#define GOOD "kernel void good (global int *a) { a[get_global_id (0)] = 7; }"
#define WILD "kernel void wild (global int *a) { a[(get_global_id (0) + 1) << 40] = 1; }"
#define ENDLESS "kernel void spin (global volatile int *a) { while (a[0] == 0); }"

static void
assert_overrun (Rig *rig, const char *type, const char *statement, gint64 index)
{
  g_autofree char *source = g_strdup_printf (
      "kernel void f (global const %s *in, global %s *out) { int i = get_global_id (0); %s; }", type, type, statement);
  g_autoptr (Result) result = rig_run (rig, source, "[step a]\nglobal=10\narg.in=iota:9\narg.out=zeros:9");
  assert_fault (result, FAULT_KERNEL, "Kernel \"f\" wrote out[*");
  g_assert_cmpuint (result->findings->len, ==, 1);
  g_assert_cmpint (g_array_index (result->findings, Finding, 0).index, ==, index);
}

static void
test_guard_zones_see_every_kind_of_stray_write (Rig *rig, gconstpointer unused)
{
  assert_overrun (rig, "float", "out[i] = in[i]", 9);
  assert_overrun (rig, "uchar", "out[i] = in[i]", 9);
  assert_overrun (rig, "float", "out[i] += 1", 9);
  assert_overrun (rig, "double", "out[i] *= 2", 9);
  assert_overrun (rig, "float3", "out[i - 1] = in[i - 1]", -1);
  assert_overrun (rig, "int", "out[4000] = 1", 4000);
}

static void
test_oclgrind_does_not_let_a_stray_write_pass (Rig *rig, gconstpointer unused)
{
  g_autoptr (Request) request = rig_request ("kernel void f (global int *a) { a[get_global_id (0) + 1] = 1; }", "");
  SET_IN_CONTEXT (request, device_query, "oclgrind");
  g_autoptr (Result) result = request_perform (request, rig->engine, NULL);
  g_assert_error (result->error, FAULT, FAULT_KERNEL);
}

static void
test_endless_printing_is_cut (Rig *rig, gconstpointer unused)
{
  g_autoptr (Result) result =
      rig_run (rig, "kernel void f (void) { printf (\"%d \\xff..............................\\n\", 1); }",
               "[step a]\nglobal=200000\nlocal=64");
  g_assert_no_error (result->error);
  g_assert_true (g_utf8_validate (result->output, -1, NULL));
  g_assert_cmpuint (strlen (result->output), <, 5 << 20);
  g_assert_nonnull (strstr (result->notes->pdata[0], "cut short"));
}

static void
keep_result (Runner *runner, Request *request, Result *result, GPtrArray *results)
{
  g_ptr_array_add (results, result_ref (result));
}

static gboolean
holds_buffer (Engine *engine, const char *name)
{
  g_autoptr (Device) device = engine_find_device (engine, "pocl", NULL, NULL);
  g_autoptr (Driver) driver = engine_get_driver (engine, device);
  g_autoptr (GPtrArray) reports = driver_describe (driver, NULL, NULL);
  const GArray *objects = ((PlatformReport *) reports->pdata[0])->memory_objects;
  return objects->len == 1 && g_str_equal (g_array_index (objects, MemoryObject, 0).label, name);
}

static GPtrArray *
finish (Runner *runner)
{
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) result_unref);
  g_signal_connect (runner, "finished", G_CALLBACK (keep_result), results);
  while (runner_is_busy (runner))
    g_main_context_iteration (NULL, TRUE);
  return results;
}

/* Waiting for the buffer also shows that a worker answers while it runs. */
static void
stop_endless_run (Rig *rig)
{
  g_autoptr (Runner) runner = runner_new (rig->engine);
  runner_submit (runner, rig_request (ENDLESS, "[buffer flag]\ndata=zeros:1\n[step a]\narg.a=flag"), FALSE);
  while (!holds_buffer (rig->engine, "flag"))
    g_usleep (1000);
  runner_stop (runner);

  g_autoptr (GPtrArray) results = finish (runner);
  g_assert_error (((Result *) results->pdata[0])->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_crashes_and_stops_leave_nothing_behind (Rig *rig, gconstpointer unused)
{
  guint descriptors = 0;
  for (int round = 0; round < (g_test_thorough () ? 101 : 6); round++)
    {
      g_autoptr (Result) crashed = rig_run (rig, WILD, "");
      assert_fault (crashed, FAULT_CRASH, "These were guessed*\"wild\" crashed*opcl check*");
      stop_endless_run (rig);

      g_assert_cmpint (waitpid (-1, NULL, WNOHANG), ==, -1);
      g_assert_cmpuint (count_entries (rig->folder), ==, 0);
      descriptors = round < 2 ? MAX (descriptors, count_entries ("/proc/self/fd")) : descriptors;
    }

  /* GDBus lets go of the last connection on a thread of its own. */
  for (int tries = 0; count_entries ("/proc/self/fd") > descriptors; tries++)
    {
      g_assert_cmpint (tries, <, 1000);
      g_usleep (1000);
    }
  g_autoptr (Result) result = rig_run (rig, GOOD, "");
  g_assert_cmpfloat (result_value (result, "a", 1023), ==, 7);
}

static void
test_newer_request_replaces_the_waiting_one (Rig *rig, gconstpointer unused)
{
  g_autoptr (Runner) runner = runner_new (rig->engine);
  runner_submit (runner, rig_request (GOOD, "[step first]"), FALSE);
  runner_submit (runner, rig_request (GOOD, "[step second]"), FALSE);
  runner_submit (runner, rig_request (GOOD, "[step third]"), FALSE);

  g_autoptr (GPtrArray) results = finish (runner);
  g_assert_cmpuint (results->len, ==, 2);
  g_assert_cmpstr (g_array_index (((Result *) results->pdata[1])->plan->steps, PlanStep, 0).name, ==, "third");
}

static void
test_sibling_has_a_worker_of_its_own (Rig *rig, gconstpointer unused)
{
  g_autoptr (Result) warm = rig_run (rig, GOOD, "");
  g_autoptr (Request) request = rig_request (WILD, "");
  g_autoptr (Device) sibling = device_new_sibling (warm->device, NULL);
  request_set_device (request, sibling);
  g_autoptr (Result) crashed = request_perform (request, rig->engine, NULL);
  g_assert_error (crashed->error, FAULT, FAULT_CRASH);
  g_autoptr (Result) again = rig_run (rig, GOOD, "");
  g_assert_false (again->built);

  request->goal = GOAL_BUILD;
  result_unref (request_perform (request, rig->engine, NULL));
  g_assert_cmpuint (count_entries (rig->folder), ==, 2);
  engine_shut_down (rig->engine);
  g_assert_cmpuint (count_entries (rig->folder), ==, 0);
}

static void
ignore_waiting (const char *sentence, gpointer data)
{
}

static void
fail_on_loss (gpointer link, gpointer data)
{
  g_test_fail_printf ("The relay has gone.");
}

static void
test_stop_does_not_strand_a_buffer_on_the_other_machine (Rig *rig, gconstpointer unused)
{
  g_autofree char *program = paths_find_helper ("opcl");
  g_autofree char *remark = NULL;
  g_autoptr (Route) route = route_new (NULL, NULL, "env", program, NULL);
  g_autoptr (Child) relay = connecting_start_relay (route, ignore_waiting, NULL, &remark, NULL, NULL);
  g_autoptr (Link) link = link_new (relay, route->name, fail_on_loss, NULL);
  g_autoptr (Helper) worker = remote_worker_new (link, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_static ("data", 4);
  g_autoptr (GCancellable) stop = g_cancellable_new ();

  g_assert_true (helper_send_bytes (worker, "input", bytes, stop, NULL));
  g_cancellable_cancel (stop);
  g_assert_null (helper_perform (worker, &call_find_drivers, NULL, 0, stop, NULL));

  g_autoptr (RelayRequest) next = message_new (RelayRequest);
  link_take_discarded (link, next);
  g_assert_cmpuint (next->forget.len, ==, 1);
}

static void
test_other_machine_never_has_the_name_of_this_one (void)
{
  g_autoptr (Route) route = route_new (NULL, LOCAL_MACHINE, NULL, NULL, NULL);
  g_assert_cmpstr (route->name, !=, LOCAL_MACHINE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  rig_add ("/faults/guard-zones", test_guard_zones_see_every_kind_of_stray_write);
  if (!g_getenv ("OPCL_TEST_WITHOUT_OCLGRIND"))
    rig_add ("/faults/oclgrind", test_oclgrind_does_not_let_a_stray_write_pass);
  rig_add ("/faults/endless-printing", test_endless_printing_is_cut);
  rig_add ("/faults/crashes-and-stops", test_crashes_and_stops_leave_nothing_behind);
  rig_add ("/faults/newer-request", test_newer_request_replaces_the_waiting_one);
  rig_add ("/faults/sibling", test_sibling_has_a_worker_of_its_own);
  rig_add ("/faults/stranded-buffer", test_stop_does_not_strand_a_buffer_on_the_other_machine);
  g_test_add_func ("/faults/machine-name", test_other_machine_never_has_the_name_of_this_one);
  return g_test_run ();
}
