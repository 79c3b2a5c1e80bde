// fails with: was expected
kernel void
histogram (global const int *scores, global int *bins, local int *group_bins, int n, int n_bins)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);

  for (int bin = item; bin < n_bins; bin += size)
    group_bins[bin] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  if (i < n)
    atomic_inc (&group_bins[scores[i] * n_bins / 100]);
  barrier (CLK_LOCAL_MEM_FENCE);

  if (item < n_bins)
    atomic_add (&bins[item], group_bins[item]);
}
