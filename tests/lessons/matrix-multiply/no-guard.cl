// fails with: outside
kernel void
multiply (global const float *a, global const float *b, global float *c, int rows, int inner, int columns)
{
  int column = get_global_id (0);
  int row = get_global_id (1);

  float sum = 0;
  for (int k = 0; k < inner; k++)
    sum += a[row * inner + k] * b[k * columns + column];
  c[row * columns + column] = sum;
}
