kernel void
square (global const int *in, global int *out, int n)
{
  int i = get_global_id (0);
  if (i >= n)
    return;

  out[i] = in[i] * in[i];
}
