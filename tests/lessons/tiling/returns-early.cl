// fails with: barrier
kernel void
multiply (global const float *a, global const float *b, global float *c, int rows, int inner, int columns)
{
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];

  int column = get_global_id (0);
  int row = get_global_id (1);
  int lx = get_local_id (0);
  int ly = get_local_id (1);
  if (row >= rows || column >= columns)
    return;
  float sum = 0;

  for (int start = 0; start < inner; start += TILE)
    {
      a_tile[ly][lx] = row < rows && start + lx < inner ? a[row * inner + start + lx] : 0;
      b_tile[ly][lx] = start + ly < inner && column < columns ? b[(start + ly) * columns + column] : 0;
      barrier (CLK_LOCAL_MEM_FENCE);

      for (int k = 0; k < TILE; k++)
        sum += a_tile[ly][k] * b_tile[k][lx];
      barrier (CLK_LOCAL_MEM_FENCE);
    }

  if (row < rows && column < columns)
    c[row * columns + column] = sum;
}
