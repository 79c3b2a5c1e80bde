// fails with: was expected
kernel void
transpose (global const float *in, global float *out, int width, int height)
{
  int lx = get_local_id (0);
  int ly = get_local_id (1);
  int left = get_group_id (0) * TILE;
  int top = get_group_id (1) * TILE;

  local float tile[TILE][TILE];

  if (left + lx < width && top + ly < height)
    tile[ly][lx] = in[(top + ly) * width + left + lx];
  barrier (CLK_LOCAL_MEM_FENCE);

  if (top + lx < height && left + ly < width)
    out[(left + ly) * height + top + lx] = tile[ly][lx];
}
