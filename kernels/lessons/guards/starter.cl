kernel void
square (global const int *in, global int *out, int n)
{
  int i = get_global_id (0);
  // TODO: Stop the work-items that have no element.

  out[i] = in[i] * in[i];
}
