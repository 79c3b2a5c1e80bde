// fails with: was expected
kernel void
convolve (global const float *in, constant float *weights, global float *out, int width, int height, int radius)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  if (x >= width || y >= height)
    return;

  int side = 2 * radius + 1;
  float sum = 0;

  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      {
        int column = clamp (x + dx, 0, width - 1);
        int row = clamp (y + dy, 0, height - 1);
        sum += in[row * width + column] * weights[(dx + radius) * side + dy + radius];
      }

  out[y * width + x] = sum;
}
