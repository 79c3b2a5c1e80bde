// Each work-item makes one pixel: the mean of the square
// around it. To blur your own picture, choose it as "in".

kernel void
blur (global const uchar4 *in, global uchar4 *out,
      int width, int height, int radius)
{
  int x = get_global_id (0), y = get_global_id (1);
  if (x >= width || y >= height)
    return;

  // A pixel is red, green, blue and opacity.
  float4 sum = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      {
        int column = clamp (x + dx, 0, width - 1);
        int row = clamp (y + dy, 0, height - 1);
        sum += convert_float4 (in[row * width + column]);
      }

  int side = 2 * radius + 1;
  out[y * width + x] = convert_uchar4_sat_rte (sum / (side * side));
}
