kernel void
sum (global const int *in, global int *total, int n, local int *tile)
{
  int i = get_global_id (0);
  int item = get_local_id (0);
  int size = get_local_size (0);

  // TODO: Fill the tile, with 0 where there is no element.

  // TODO: Fold the tile in half until its sum is in tile[0].

  // TODO: Let one work-item add that to the total.
}
