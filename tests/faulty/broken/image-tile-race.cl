// Pixels are exchanged through a tile without a barrier.
kernel void
exchange (read_only image2d_t picture, global float *out)
{
  local float tile[4];
  int x = get_global_id (0), y = get_global_id (1);
  int l = y % 2 * 2 + x % 2;
  tile[l] = read_imagef (picture, (int2) (x, y)).x; // fault: data-race
  out[y * 4 + x] = tile[3 - l]; // fault: data-race
}
