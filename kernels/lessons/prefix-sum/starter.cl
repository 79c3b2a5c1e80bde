// Finds the running totals within each group, and each group's total.
kernel void
scan_groups (global const int *in, global int *out, global int *totals, local int *tile, int n)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);

  tile[item] = i < n ? in[i] : 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  // TODO: Add the rounds, at distances 1, 2, 4 and so on.

  if (i < n)
    out[i] = tile[item];
  if (item == size - 1)
    totals[get_group_id (0)] = tile[item];
}

// Runs once every group has finished. With many groups, you would scan the totals too.
kernel void
add_offsets (global int *out, global const int *totals, int n)
{
  int i = get_global_id (0);
  int group = get_group_id (0);
  if (i >= n)
    return;

  for (int earlier = 0; earlier < group; earlier++)
    out[i] += totals[earlier];
}
