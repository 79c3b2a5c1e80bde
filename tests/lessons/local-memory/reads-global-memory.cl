// fails with: must use
kernel void
rank (global const int *in, global int *out, local int *tile)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);
  int mine = in[i];

  int smaller = 0;
  for (int other = 0; other < size; other++)
    if (in[i - item + other] < mine)
      smaller++;

  out[i] = smaller;
}
