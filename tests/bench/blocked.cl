/* c = a × b for square matrices. Each work-item keeps a block of ROWS by COLUMNS sums in registers. */
kernel void
blocked (global const float *a, global const float *b, global float *c, int n)
{
  int x = get_global_id (0) * COLUMNS, y = get_global_id (1) * ROWS;
  float sums[ROWS][COLUMNS] = { { 0 } };

#pragma unroll UNROLL
  for (int k = 0; k < n; k++)
    for (int row = 0; row < ROWS; row++)
      for (int column = 0; column < COLUMNS; column++)
        sums[row][column] += a[(y + row) * n + k] * b[k * n + x + column];

  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++)
      c[(y + row) * n + x + column] = sums[row][column];
}
