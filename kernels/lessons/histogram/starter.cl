kernel void
histogram (global const int *marks, global int *bins, local int *group_bins, int n, int n_bins)
{
  int i = get_global_id (0);
  int lid = get_local_id (0);
  int size = get_local_size (0);

  // TODO: clear group_bins.

  // TODO: count marks[i] into group_bins.

  // TODO: merge group_bins into bins.
}
