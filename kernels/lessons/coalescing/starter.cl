// A group is TILE by TILE work-items.
kernel void
transpose (global const float *in, global float *out, int width, int height)
{
  int lx = get_local_id (0);
  int ly = get_local_id (1);
  // Where this group's tile starts in the input.
  int left = get_group_id (0) * TILE;
  int top = get_group_id (1) * TILE;

  // TODO: Go through a tile, so that neighbours write neighbouring elements.
  int x = left + lx;
  int y = top + ly;
  if (x < width && y < height)
    out[x * height + y] = in[y * width + x];
}
