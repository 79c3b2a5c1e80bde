// fails with: race
kernel void
scan_groups (global const int *in, global int *out, global int *totals, local int *scratch, int n)
{
  int i = get_global_id (0);
  int lid = get_local_id (0);
  int size = get_local_size (0);

  scratch[lid] = i < n ? in[i] : 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  for (int distance = 1; distance < size; distance *= 2)
    {
      int left = lid >= distance ? scratch[lid - distance] : 0;
      scratch[lid] += left;
      barrier (CLK_LOCAL_MEM_FENCE);
    }

  if (i < n)
    out[i] = scratch[lid];
  if (lid == size - 1)
    totals[get_group_id (0)] = scratch[lid];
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
