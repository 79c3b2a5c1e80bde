// fails with: was expected
kernel void
add_arrays (global const int *a, global const int *b, global int *sum)
{
  int i = get_global_id (1);
  sum[i] = a[i] + b[i];
}
