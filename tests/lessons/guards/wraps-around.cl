// fails with: must use a guard
kernel void
square (global const int *in, global int *out, int n)
{
  int i = get_global_id (0);
  i %= n;
  out[i] = in[i] * in[i];
}
