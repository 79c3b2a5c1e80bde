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
  // TODO: Add the areas of this work-item's strips.

  float sum = group_sum (area, tile);
  if (get_local_id (0) == 0)
    partial[get_group_id (0)] = sum;
}

// Runs as a single work-group.
kernel void
finish (global const float *partial, global float *pi, int groups, local float *tile)
{
  // TODO: Add up the elements of partial, and store the result in pi[0].
}
