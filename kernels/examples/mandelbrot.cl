// The Mandelbrot set. Each pixel is a complex number c. Start from z = 0 and
// repeat z = z * z + c: if z stays small for ever, c is in the set. The other
// pixels are coloured by how soon z escapes.
//
// No pixel depends on another, so each has a work-item of its own.
//
// Drag the picture, and turn the wheel over it to dive in.
// Then change the numbers in palette().

// Three waves, for red, green and blue, a little out of step.
float3
palette (float t)
{
  return 0.5f + 0.5f * cos (t + (float3) (3.0f, 3.6f, 4.1f));
}

float3
colour_at (float2 c, int iterations)
{
  const float3 dark = (float3) (0.01f, 0.01f, 0.04f);

#ifndef PLAIN
  // The two largest parts of the set have a formula, which saves most of the work.
  float q = (c.x - 0.25f) * (c.x - 0.25f) + c.y * c.y;
  if (q * (q + c.x - 0.25f) < 0.25f * c.y * c.y || (c.x + 1) * (c.x + 1) + c.y * c.y < 0.0625f)
    return dark;
#endif

  float x = 0, y = 0; // the real and imaginary parts of z
  for (int n = 0; n < iterations; n++)
    {
      float next_x = x * x - y * y + c.x;
      y = 2 * x * y + c.y;
      x = next_x;

      float squared = x * x + y * y;
      if (squared > 256)
        {
          // n alone gives bands. How far z overshot gives the fraction between them.
          float steps = max (n + 4 - log2 (log2 (squared)), 0.0f);
          return mix (dark, palette (0.8f * sqrt (steps) - 0.9f), min (steps / 12, 1.0f));
        }
    }
  return dark;
}

kernel void
mandelbrot (global uchar4 *picture, float centre_x, float centre_y,
            float zoom, int iterations)
{
  // The range has two dimensions, and is as large as the picture.
  int column = get_global_id (0), width = get_global_size (0);
  int row = get_global_id (1), height = get_global_size (1);

  // At zoom 1 the picture is 2.5 high. Rows go down, and the imaginary axis up.
  float2 centre = (float2) (centre_x, centre_y);
  float2 pixel = (float2) (2.5f, -2.5f) / (zoom * height);
  float2 corner = (float2) (column - width / 2.0f, row - height / 2.0f);

  // The mean of four points in the pixel smooths the edges.
  float3 colour = 0;
  for (int i = 0; i < 4; i++)
    {
      float2 within = (float2) (0.25f + 0.5f * (i % 2), 0.25f + 0.5f * (i / 2));
      colour += colour_at (centre + (corner + within) * pixel, iterations) / 4;
    }

  // A uchar4 is red, green, blue and opacity, each from 0 to 255.
  picture[row * width + column] = convert_uchar4_sat_rte (255 * (float4) (colour, 1.0f));
}
