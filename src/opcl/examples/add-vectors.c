#include <opcl/opcl.h>

int
main (void)
{
  const char *code = "kernel void add (global float *a, global float *b) { int i = get_global_id (0); a[i] += b[i]; }";
  float a[] = { 1, 2, 3 }, b[] = { 10, 20, 30 };
  g_autoptr (GError) error = NULL;
  g_autoptr (OpclContext) context = opcl_context_open_default (&error);
  g_autoptr (OpclKernel) add = error ? NULL : opcl_kernel_new_from_source (context, code, "add", &error);
  g_autoptr (OpclVector) x = error ? NULL : opcl_vector_new (context, OPCL_FLOAT, 3, a, &error);
  g_autoptr (OpclVector) y = error ? NULL : opcl_vector_new (context, OPCL_FLOAT, 3, b, &error);

  if (!error && opcl_kernel_set_mem_object (add, 0, x, &error) && opcl_kernel_set_mem_object (add, 1, y, &error)
      && opcl_kernel_run (add, NULL, &(OpclRange){ 1, { 3 } }, &error) && opcl_vector_read (x, 0, a, OPCL_ALL, &error))
    g_print ("%g %g %g\n", a[0], a[1], a[2]);
  else
    g_printerr ("%s\n", error->message);
  return error != NULL;
}
