// fails with: uninitial
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void
enlarge (read_only image2d_t in, write_only image2d_t out, int scale)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  if (x >= get_image_width (out) || y >= get_image_height (out))
    return;

  float2 point;
  point += (float2) (x + 0.5f, y + 0.5f) / (float) scale;
  write_imagef (out, (int2) (x, y), read_imagef (in, sampler, point));
}
