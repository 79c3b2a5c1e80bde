/* What a program of a user's does with libopcl, for bench_features.py. It prints a figure that shows the work was done.
 *
 *   info               asks every device for every attribute, and prints the number of devices
 *   build FILE         prints the number of kernels
 *   run FILE DATA      runs the kernel "plain" on a file of floats, and prints the last result */

#include <stdio.h>

#include "opcl/opcl.h"

static gboolean
describe (GError **error)
{
  OpclRuntime *runtime = opcl_runtime_get (error);
  if (runtime == NULL)
    return FALSE;

  GPtrArray *platforms = opcl_runtime_get_platforms (runtime);
  guint count = 0;
  for (guint i = 0; i < platforms->len; i++)
    {
      GPtrArray *devices = opcl_platform_get_devices (platforms->pdata[i], error);
      if (devices == NULL)
        return FALSE;
      for (guint k = 0; k < devices->len; k++, count++)
        g_variant_unref (opcl_device_query_all (devices->pdata[k], NULL));
    }
  printf ("%u\n", count);
  return TRUE;
}

static gboolean
run (OpclProgram *program, const char *path, GError **error)
{
  g_autofree char *data = NULL;
  gsize size;
  if (!g_file_get_contents (path, &data, &size, error))
    return FALSE;

  OpclContext *context = opcl_program_get_context (program);
  float *values = (gpointer) data;
  gsize count = size / sizeof *values;
  g_autoptr (OpclKernel) kernel = opcl_kernel_new (program, "plain", error);
  g_autoptr (OpclVector) in = *error ? NULL : opcl_vector_new (context, OPCL_FLOAT, count, values, error);
  g_autoptr (OpclVector) out = *error ? NULL : opcl_vector_new (context, OPCL_FLOAT, count, NULL, error);
  if (*error || !opcl_kernel_set_mem_object (kernel, 0, in, error)
      || !opcl_kernel_set_mem_object (kernel, 1, out, error)
      || !opcl_kernel_run (kernel, NULL, &(OpclRange){ 1, { count } }, error)
      || !opcl_vector_read (out, 0, values, OPCL_ALL, error))
    return FALSE;
  printf ("%.9g\n", values[count - 1]);
  return TRUE;
}

static gboolean
build (const char *path, const char *data_path, GError **error)
{
  g_autofree char *source = NULL;
  g_autoptr (OpclContext) context =
      g_file_get_contents (path, &source, NULL, error) ? opcl_context_open_default (error) : NULL;
  g_autoptr (OpclProgram) program = context ? opcl_program_new_from_source (context, source, -1, error) : NULL;
  if (program == NULL || !opcl_program_build (program, NULL, NULL, error))
    return FALSE;
  if (data_path)
    return run (program, data_path, error);
  printf ("%u\n", opcl_program_get_n_kernels (program));
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  if (argc > 2 ? build (argv[2], argv[3], &error) : describe (&error))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
