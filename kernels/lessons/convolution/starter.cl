kernel void
convolve (global const float *in, constant float *weights, global float *out, int width, int height, int radius)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  if (x >= width || y >= height)
    return;

  int side = 2 * radius + 1;
  float sum = 0;

  // TODO: Add each neighbour, times its weight, to sum.

  out[y * width + x] = sum;
}
