kernel void
histogram (global const int *scores, global int *bins, local int *group_bins, int n, int n_bins)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);

  // TODO: Clear group_bins.

  // TODO: Count scores[i] into group_bins.

  // TODO: Merge group_bins into bins.
}
