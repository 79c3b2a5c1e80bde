#include "fixture.h"

/* Runs on PoCL with two devices. */

static OpclDevice *
get_second_device (Fixture *f)
{
  GPtrArray *devices = opcl_platform_get_devices (f->platform, &f->error);

  g_assert_cmpuint (devices->len, ==, 2);
  return devices->pdata[1];
}

static void
test_both_devices_have_queues_in_the_one_context (Fixture *f)
{
  OpclDevice *devices[] = { f->device, get_second_device (f) };

  for (gsize i = 0; i < G_N_ELEMENTS (devices); i++)
    {
      cl_command_queue queue = opcl_device_get_queue (devices[i], &f->error);
      cl_context context;
      cl_device_id device;

      clGetCommandQueueInfo (queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
      clGetCommandQueueInfo (queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
      g_assert_true (context == opcl_context_get_handle (f->context));
      g_assert_true (device == opcl_device_get_handle (devices[i]));
    }
}

static void
test_one_buffer_passes_between_devices (Fixture *f)
{
  OpclDevice *second = get_second_device (f);
  g_autoptr (OpclBuffer) values = fixture_buffer (f, (float[]){ 1, 2 }, 8);
  g_autoptr (OpclKernel) kernel = fixture_scale (f, values);

  assert_ok (f, opcl_kernel_enqueue (kernel, f->device, RANGE (2), NULL, &f->error));
  assert_ok (f, opcl_kernel_enqueue (kernel, second, RANGE (2), NULL, &f->error));
  g_assert_true (opcl_mem_object_get_queue (OPCL_MEM_OBJECT (values), NULL) == opcl_device_get_queue (second, NULL));
  assert_buffer_holds (values, (float[]){ 4, 8 }, 8);

  g_autoptr (OpclBuffer) part = opcl_buffer_new_sub_buffer (values, 0, 0, 4, &f->error);
  g_assert_true (opcl_mem_object_get_queue (OPCL_MEM_OBJECT (part), NULL) == opcl_device_get_queue (second, NULL));

  assert_ok (f, opcl_mem_object_set_device (OPCL_MEM_OBJECT (values), f->device, &f->error));
  g_assert_true (opcl_mem_object_get_queue (OPCL_MEM_OBJECT (values), NULL) == opcl_device_get_queue (f->device, NULL));
  assert_buffer_holds (values, (float[]){ 4, 8 }, 8);
}

static void
test_program_built_for_the_second_device_runs_there (Fixture *f)
{
  g_autoptr (OpclProgram) program =
      opcl_program_new_from_source (f->context, "kernel void set (global int *x) { *x = 7; }", -1, &f->error);
  g_autoptr (OpclBuffer) value = fixture_buffer (f, NULL, 4);
  g_autoptr (OpclKernel) kernel = NULL;
  OpclKernelLimits limits;

  assert_ok (f, opcl_program_build (program, get_second_device (f), NULL, &f->error));
  assert_ok (f, kernel = opcl_kernel_new (program, "set", &f->error));
  assert_ok (f, opcl_kernel_get_limits (kernel, NULL, &limits, &f->error));
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, value, &f->error));
  assert_ok (f, opcl_kernel_run (kernel, NULL, RANGE (1), &f->error));
  assert_buffer_holds (value, &(int){ 7 }, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/opcl/devices/both-devices-have-queues-in-the-one-context",
               test_both_devices_have_queues_in_the_one_context);
  fixture_add ("/opcl/devices/one-buffer-passes-between-devices", test_one_buffer_passes_between_devices);
  fixture_add ("/opcl/devices/program-built-for-the-second-device-runs-there",
               test_program_built_for_the_second_device_runs_there);
  return g_test_run ();
}
