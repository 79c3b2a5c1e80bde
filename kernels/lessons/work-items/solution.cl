kernel void
add_arrays (global const int *a, global const int *b, global int *sum)
{
  int i = get_global_id (0);
  sum[i] = a[i] + b[i];
}
