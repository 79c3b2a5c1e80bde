// fails with: calls itself
void
square_from (global const int *in, global int *out, int i, int n)
{
  out[i] = in[i] * in[i];
  if (i + 1 < n)
    square_from (in, out, i + 1, n);
}

kernel void
square (global const int *in, global int *out, int n)
{
  if (get_global_id (0) == 0)
    square_from (in, out, 0, n);
}
