kernel void
multiply (global const float *a, global const float *b, global float *c, int rows, int inner, int columns)
{
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];

  int column = get_global_id (0);
  int row = get_global_id (1);
  int lx = get_local_id (0);
  int ly = get_local_id (1);
  float sum = 0;

  for (int start = 0; start < inner; start += TILE)
    {
      // TODO: Copy this work-item's element of each tile.

      // TODO: Add the tiles' share of the product to sum.
    }

  if (row < rows && column < columns)
    c[row * columns + column] = sum;
}
