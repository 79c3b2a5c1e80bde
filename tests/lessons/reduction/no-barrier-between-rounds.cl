// fails with: race
kernel void
sum (global const int *in, global int *total, int n, local int *tile)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);

  tile[item] = i < n ? in[i] : 0;
  barrier (CLK_LOCAL_MEM_FENCE);

  for (int stride = size / 2; stride > 0; stride /= 2)
    {
      if (item < stride)
        tile[item] += tile[item + stride];
    }

  if (item == 0)
    atomic_add (&total[0], tile[0]);
}
