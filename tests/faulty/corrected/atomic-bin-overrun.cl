kernel void
histogram (global int *bins)
{
  int value = get_global_id (0) + 1;
  atomic_inc (&bins[min (value, 15)]);
}
