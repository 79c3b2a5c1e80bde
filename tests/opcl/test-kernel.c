#include "fixture.h"

#include <string.h>

static void
test_program_reports_options_status_and_kernels (Fixture *f)
{
  const char *source = "kernel void NAME (global int *x) { *x = 1; } and this is past the length";
  g_autoptr (OpclProgram) program =
      opcl_program_new_from_source (f->context, source, strchr (source, '}') + 1 - source, &f->error);
  g_autoptr (GPtrArray) kernels = NULL;

  g_assert_cmpint (opcl_program_get_status (program, NULL), ==, CL_BUILD_NONE);
  assert_fails (f, opcl_program_create_kernels (program, &f->error), CL_INVALID_PROGRAM_EXECUTABLE);
  assert_ok (f, opcl_program_build (program, f->device, "-DNAME=chosen", &f->error));
  g_assert_cmpstr (opcl_program_get_options (program), ==, "-DNAME=chosen");
  g_assert_cmpint (opcl_program_get_status (program, NULL), ==, CL_BUILD_SUCCESS);
  g_assert_cmpuint (opcl_program_get_n_kernels (program), ==, 1);
  assert_ok (f, kernels = opcl_program_create_kernels (program, &f->error));
  g_assert_cmpstr (opcl_kernel_get_name (kernels->pdata[0]), ==, "chosen");
  assert_fails (f, opcl_kernel_new (program, "absent", &f->error), CL_INVALID_KERNEL_NAME);
}

static void
test_empty_source_builds_to_no_kernels (Fixture *f)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_source (f->context, NULL, 0, &f->error);
  g_autoptr (GPtrArray) kernels = NULL;

  assert_ok (f, opcl_program_build (program, NULL, NULL, &f->error));
  assert_ok (f, kernels = opcl_program_create_kernels (program, &f->error));
  g_assert_cmpuint (kernels->len, ==, 0);
}

static void
test_failed_build_names_the_call_and_keeps_the_log (Fixture *f)
{
  const char *source = "kernel void broken (global int *x) { *x = misspelt; }";
  g_autoptr (OpclProgram) program = opcl_program_new_from_source (f->context, source, -1, &f->error);

  g_assert_false (opcl_program_build (program, NULL, NULL, &f->error));
  g_assert_error (f->error, OPCL_ERROR, CL_BUILD_PROGRAM_FAILURE);
  g_assert_true (g_str_has_prefix (f->error->message,
                                   "clBuildProgram failed with status CL_BUILD_PROGRAM_FAILURE. The source does not"));
  g_clear_error (&f->error);

  g_autofree char *log = opcl_program_dup_log (program, NULL);
  g_assert_nonnull (strstr (log, "misspelt"));
  g_assert_cmpint (opcl_program_get_status (program, NULL), ==, CL_BUILD_ERROR);
  g_assert_cmpuint (opcl_program_get_n_kernels (program), ==, 0);

  g_assert_null (opcl_kernel_new_from_source (f->context, source, "broken", &f->error));
  g_assert_nonnull (strstr (f->error->message, "misspelt"));
  g_clear_error (&f->error);
}

static void
test_parameters_and_limits_are_as_declared (Fixture *f)
{
  g_autoptr (OpclKernel) kernel = fixture_kernel (f, "reverse_groups");
  const OpclParameter *values = opcl_kernel_get_parameter (kernel, 0);
  OpclKernelLimits limits;

  g_assert_cmpuint (opcl_kernel_get_n_parameters (kernel), ==, 2);
  assert_ok (f, opcl_kernel_get_limits (kernel, NULL, &limits, &f->error));
  g_assert_cmpmem (limits.required_size, sizeof limits.required_size, ((gsize[]){ 4, 1, 1 }), 3 * sizeof (gsize));
  g_assert_cmpuint (limits.work_group_size, >=, 4);
  g_assert_cmpuint (limits.preferred_multiple, >=, 1);

  if (opcl_platform_get_version (f->platform) < 120)
    {
      g_assert_null (values->name);
      return;
    }
  g_assert_cmpstr (values->name, ==, "values");
  g_assert_cmpstr (values->type_name, ==, "int*");
  g_assert_cmpuint (values->address_space, ==, CL_KERNEL_ARG_ADDRESS_GLOBAL);
  g_assert_cmpuint (values->qualifiers, ==, CL_KERNEL_ARG_TYPE_VOLATILE | CL_KERNEL_ARG_TYPE_RESTRICT);
  g_assert_cmpuint (opcl_kernel_get_parameter (kernel, 1)->address_space, ==, CL_KERNEL_ARG_ADDRESS_LOCAL);
  assert_fails (f, opcl_kernel_set_bytes (kernel, 0, &(double){ 1 }, sizeof (double), &f->error), CL_INVALID_ARG_VALUE);
}

static void
test_local_memory_is_shared_by_a_group (Fixture *f)
{
  g_autoptr (OpclKernel) kernel = fixture_kernel (f, "reverse_groups");
  g_autoptr (OpclBuffer) values = fixture_buffer (f, (int[]){ 0, 1, 2, 3, 4, 5, 6, 7 }, 32);

  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, values, &f->error));
  assert_ok (f, opcl_kernel_set_local (kernel, 1, 16, &f->error));
  assert_fails (f, opcl_kernel_set_local (kernel, 2, 16, &f->error), CL_INVALID_ARG_INDEX);
  assert_fails (f, opcl_kernel_run (kernel, NULL, &(OpclRange){ 4 }, &f->error), CL_INVALID_WORK_DIMENSION);
  assert_ok (f, opcl_kernel_run (kernel, NULL, &(OpclRange){ 1, { 8 }, { 4 } }, &f->error));
  assert_buffer_holds (values, (int[]){ 3, 2, 1, 0, 7, 6, 5, 4 }, 32);
}

static void
test_null_reaches_the_kernel (Fixture *f)
{
  g_autoptr (OpclKernel) kernel = fixture_kernel (f, "is_null");
  g_autoptr (OpclBuffer) answer = fixture_buffer (f, NULL, 4);

  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, NULL, &f->error));
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 1, answer, &f->error));
  assert_ok (f, opcl_kernel_run (kernel, NULL, RANGE (1), &f->error));
  assert_buffer_holds (answer, &(int){ 2 }, 4);
}

static void
test_queued_launches_run_in_order_and_are_timed (Fixture *f)
{
  g_autoptr (OpclBuffer) values = fixture_buffer (f, (float[]){ 1, 2, 3 }, 12);
  g_autoptr (OpclKernel) kernel = fixture_scale (f, values);
  g_autoptr (OpclEvent) event = NULL;
  guint64 start = 1, end = 0;

  assert_ok (f, opcl_kernel_enqueue (kernel, f->device, RANGE (3), NULL, &f->error));
  assert_ok (f, opcl_kernel_enqueue (kernel, f->device, &(OpclRange){ 1, { 2 }, .offset = { 1 } }, &event, &f->error));
  assert_ok (f, opcl_event_get_times (event, &start, &end, &f->error));
  g_assert_cmpuint (start, <=, end);
  assert_ok (f, opcl_device_finish (f->device, &f->error));
  assert_buffer_holds (values, (float[]){ 2, 8, 12 }, 12);
}

static void
test_flush_keeps_buffer_that_another_kernel_uses (Fixture *f)
{
  OpclBuffer *values = fixture_buffer (f, &(float){ 3 }, 4);
  g_autoptr (OpclKernel) first = fixture_scale (f, values);
  g_autoptr (OpclKernel) second = fixture_scale (f, values);

  g_object_unref (values);
  opcl_kernel_flush (first);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 1);
  assert_fails (f, opcl_kernel_run (first, NULL, RANGE (1), &f->error), CL_INVALID_KERNEL_ARGS);
  assert_ok (f, opcl_kernel_run (second, NULL, RANGE (1), &f->error));
  assert_buffer_holds (values, &(float){ 6 }, 4);

  opcl_kernel_flush (second);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 0);
}

static void
test_destroyed_argument_stops_the_launch (Fixture *f)
{
  g_autoptr (OpclBuffer) values = fixture_buffer (f, NULL, 4);
  g_autoptr (OpclKernel) kernel = fixture_scale (f, values);

  opcl_mem_object_destroy (OPCL_MEM_OBJECT (values));
  assert_fails (f, opcl_kernel_run (kernel, NULL, RANGE (1), &f->error), CL_INVALID_MEM_OBJECT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/opcl/kernel/program-reports-options-status-and-kernels",
               test_program_reports_options_status_and_kernels);
  fixture_add ("/opcl/kernel/empty-source-builds-to-no-kernels", test_empty_source_builds_to_no_kernels);
  fixture_add ("/opcl/kernel/failed-build-names-the-call-and-keeps-the-log",
               test_failed_build_names_the_call_and_keeps_the_log);
  fixture_add ("/opcl/kernel/parameters-and-limits-are-as-declared", test_parameters_and_limits_are_as_declared);
  fixture_add ("/opcl/kernel/local-memory-is-shared-by-a-group", test_local_memory_is_shared_by_a_group);
  fixture_add ("/opcl/kernel/null-reaches-the-kernel", test_null_reaches_the_kernel);
  fixture_add ("/opcl/kernel/queued-launches-run-in-order-and-are-timed",
               test_queued_launches_run_in_order_and_are_timed);
  fixture_add ("/opcl/kernel/flush-keeps-buffer-that-another-kernel-uses",
               test_flush_keeps_buffer_that_another_kernel_uses);
  fixture_add ("/opcl/kernel/destroyed-argument-stops-the-launch", test_destroyed_argument_stops_the_launch);
  return g_test_run ();
}
