// TODO: Blend between pixels, and do not fade at the border.
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void
enlarge (read_only image2d_t in, write_only image2d_t out, int scale)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  if (x >= get_image_width (out) || y >= get_image_height (out))
    return;

  // TODO: Start from the pixel's centre, not its corner.
  float2 point = (float2) (x, y) / (float) scale;
  write_imagef (out, (int2) (x, y), read_imagef (in, sampler, point));
}
