// A Julia set. It repeats z = z * z + c, as the Mandelbrot set does, but c is
// the same for the whole picture, and each pixel is where z starts. Each c has
// a set of its own: in one piece if c is in the Mandelbrot set, and else dust.
//
// Play "angle", which takes c round a circle.
// Try radius 0, which gives a disc, and radius 1 at angle 90.

float2
square (float2 z)
{
#ifdef POLAR
  // The reference goes another way: square the length, and double the angle.
  float angle = 2 * atan2 (z.y, z.x);
  return dot (z, z) * (float2) (cos (angle), sin (angle));
#else
  return (float2) (z.x * z.x - z.y * z.y, 2 * z.x * z.y);
#endif
}

kernel void
julia (global uchar4 *picture, float radius, float angle, float zoom, int iterations)
{
  int column = get_global_id (0), width = get_global_size (0);
  int row = get_global_id (1), height = get_global_size (1);

  float2 c = radius * (float2) (cos (radians (angle)), sin (radians (angle)));
  float2 z = (float2) (column + 0.5f - width / 2.0f, height / 2.0f - row - 0.5f) * 2.4f / (zoom * height);

  int n = 0;
  for (; n < iterations && z.x * z.x + z.y * z.y < 256; n++)
    z = square (z) + c;

  // What never escapes is black. The rest glows with the time that it took.
  float3 colour = 0;
  if (n < iterations)
    {
      float steps = max (n + 3 - log2 (log2 (dot (z, z))), 0.0f);
      colour = 1 - exp (-steps * (float3) (0.030f, 0.011f, 0.006f));
      colour.z += 0.25f * exp (-steps / 40);
    }
  picture[row * width + column] = convert_uchar4_sat_rte (255 * (float4) (colour, 1.0f));
}
