// fails with: one work-item
kernel void
add_arrays (global const int *a, global const int *b, global int *sum)
{
  if (get_global_id (0) == 0)
    for (int i = 0; i < get_global_size (0); i++)
      sum[i] = a[i] + b[i];
}
