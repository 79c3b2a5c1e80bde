// fails with: race
kernel void
scan_groups (global const int *in, global int *out, global int *totals, local int *tile, int n)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);

  tile[item] = i < n ? in[i] : 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  for (int distance = 1; distance < size; distance *= 2)
    {
      int left = item >= distance ? tile[item - distance] : 0;
      tile[item] += left;
      barrier (CLK_LOCAL_MEM_FENCE);
    }

  if (i < n)
    out[i] = tile[item];
  if (item == size - 1)
    totals[get_group_id (0)] = tile[item];
}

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
