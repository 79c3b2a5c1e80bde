kernel void
rank (global const int *in, global int *out, local int *tile)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);
  int mine = in[i];

  // TODO: Put this work-item's value into the tile, and wait for the others.

  int smaller = 0;
  // TODO: Count the values in the tile that are less than mine.

  out[i] = smaller;
}
