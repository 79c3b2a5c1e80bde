// A histogram has a value for which there is no bin.
kernel void
histogram (global int *bins)
{
  int value = get_global_id (0) + 1;
  atomic_inc (&bins[value]); // fault: out-of-bounds of bins
}
