// fails with: outside
kernel void
rank (global const int *in, global int *out, local int *tile)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);
  int mine = in[i];

  tile[i] = mine;
  barrier (CLK_LOCAL_MEM_FENCE);

  int smaller = 0;
  for (int other = 0; other < size; other++)
    if (tile[other] < mine)
      smaller++;

  out[i] = smaller;
}
