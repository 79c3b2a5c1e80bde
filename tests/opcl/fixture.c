#include "fixture.h"

static void
run_in_fresh_context (gconstpointer test)
{
  Fixture f = { 0 };
  OpclRuntime *runtime = opcl_runtime_get (&f.error);

  assert_ok (&f, runtime);
  assert_ok (&f, f.device = opcl_runtime_get_default_device (runtime, &f.error));
  f.platform = opcl_device_get_platform (f.device);
  assert_ok (&f, f.context = opcl_platform_open_context (f.platform, &f.error));

  ((FixtureTest) test) (&f);

  g_assert_no_error (f.error);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f.context), ==, 0);
  opcl_context_close (f.context);
  g_object_unref (f.context);
}

void
fixture_add (const char *path, FixtureTest test)
{
  g_test_add_data_func (path, test, run_in_fresh_context);
}

GBytes *
fixture_read (const char *file)
{
  g_autoptr (GError) error = NULL;
  char *data;
  gsize size;

  g_file_get_contents (g_test_get_filename (G_TEST_DIST, "opcl", file, NULL), &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

OpclProgram *
fixture_build (Fixture *f, const char *file)
{
  g_autoptr (GBytes) source = fixture_read (file);
  OpclProgram *program;

  assert_ok (f, program = opcl_program_new_from_source (f->context, g_bytes_get_data (source, NULL), -1, &f->error));
  assert_ok (f, opcl_program_build (program, NULL, NULL, &f->error));
  return program;
}

OpclKernel *
fixture_kernel (Fixture *f, const char *name)
{
  g_autoptr (OpclProgram) program = fixture_build (f, "kernels.cl");
  OpclKernel *kernel = opcl_kernel_new (program, name, &f->error);

  assert_ok (f, kernel);
  return kernel;
}

OpclBuffer *
fixture_buffer (Fixture *f, gconstpointer data, gsize size)
{
  OpclBuffer *buffer = opcl_buffer_new (f->context, 0, size, data, &f->error);

  assert_ok (f, buffer);
  return buffer;
}

void
assert_buffer_holds (gpointer buffer, gconstpointer expected, gsize size)
{
  g_autofree gpointer actual = g_malloc (size);
  g_autoptr (GError) error = NULL;

  opcl_buffer_read (buffer, 0, actual, size, &error);
  g_assert_no_error (error);
  g_assert_cmpmem (actual, opcl_mem_object_get_size (buffer), expected, size);
}

static OpclKernel *
bind_scale (Fixture *f, OpclKernel *kernel, OpclBuffer *values)
{
  assert_ok (f, kernel);
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, values, &f->error));
  assert_ok (f, opcl_kernel_set_bytes (kernel, 1, &(float){ 2 }, sizeof (float), &f->error));
  return kernel;
}

OpclKernel *
fixture_scale (Fixture *f, OpclBuffer *values)
{
  return bind_scale (f, fixture_kernel (f, "scale"), values);
}

void
assert_scales (Fixture *f, OpclProgram *program, float times)
{
  assert_ok (f, program);

  float before[] = { 1, 2, 3 }, after[] = { times, 2 * times, 3 * times };
  g_autoptr (OpclBuffer) values = fixture_buffer (f, before, sizeof before);
  g_autoptr (OpclKernel) kernel = bind_scale (f, opcl_kernel_new (program, "scale", &f->error), values);

  assert_ok (f, opcl_kernel_run (kernel, NULL, RANGE (3), &f->error));
  assert_buffer_holds (values, after, sizeof after);
}
