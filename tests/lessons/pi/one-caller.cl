// fails with: barrier
// Returns the sum of the values that the group's work-items pass in.
float
group_sum (float value, local float *tile)
{
  int item = get_local_id (0);
  int size = get_local_size (0);

  tile[item] = value;
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int stride = size / 2; stride > 0; stride /= 2)
    {
      if (item < stride)
        tile[item] += tile[item + stride];
      barrier (CLK_LOCAL_MEM_FENCE);
    }
  return tile[0];
}

kernel void
integrate (global float *partial, int strips, local float *tile)
{
  float width = 1.0f / strips;
  float area = 0;
  for (int strip = get_global_id (0); strip < strips; strip += get_global_size (0))
    {
      float x = (strip + 0.5f) * width;
      area += width * 4 / (1 + x * x);
    }

  float sum = group_sum (area, tile);
  if (get_local_id (0) == 0)
    partial[get_group_id (0)] = sum;
}

// Runs as a single work-group.
kernel void
finish (global const float *partial, global float *pi, int groups, local float *tile)
{
  float share = 0;
  for (int i = get_local_id (0); i < groups; i += get_local_size (0))
    share += partial[i];

  if (get_local_id (0) == 0)
    pi[0] = group_sum (share, tile);
}
