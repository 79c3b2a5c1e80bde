// A colour look-up table, as used to grade film. However costly a change of
// colours is, it is worked out only for a small cube of them. Each pixel then
// blends the eight entries around its own colour.
//
// Play "hue". The upper left of the picture is the original.
// Try size 3 to see what the table misses, and then blend 0.

// The look. Any function from a colour to a colour will do.
float3
grade (float3 colour, float hue, float saturation, float contrast)
{
  // Grey lies along the cube's diagonal, and hue is the angle around it.
  float grey = (colour.x + colour.y + colour.z) / 3;
  float3 tint = colour - grey;
  tint = cos (radians (hue)) * tint + sin (radians (hue)) * cross ((float3) (0.57735f), tint);
  return 0.5f + 0.5f * tanh (2 * contrast * (grey + saturation * tint - 0.5f));
}

// Something to grade: beads of every hue, on a ramp of greys.
kernel void
paint (global float4 *photo, int width, int height)
{
  int x = get_global_id (0), y = get_global_id (1);
  float2 p = (float2) (x, y) * 4 / height, bead = floor (p), d = 2.3f * (p - bead - 0.5f);

  float3 colour = 0.1f + 0.5f * y / height;
  if (dot (d, d) < 1)
    {
      float light = max (dot ((float3) (d, sqrt (1 - dot (d, d))), (float3) (-0.36f, -0.48f, 0.8f)), 0.0f);
      float3 dye = 0.5f + 0.5f * cos (1.05f * bead.x + 0.3f * bead.y + (float3) (0, 4.2f, 2.1f));
      colour = mix (dye * (0.2f + 0.8f * light), (float3) (1), pown (light, 40));
    }
  photo[y * width + x] = (float4) (colour, 1.0f);
}

// The range has three dimensions: red, green and blue.
kernel void
fill (global float4 *table, int size, float hue, float saturation, float contrast)
{
  int r = get_global_id (0), g = get_global_id (1), b = get_global_id (2);
  float3 colour = (float3) (r, g, b) / (size - 1);
  table[(b * size + g) * size + r] = (float4) (grade (colour, hue, saturation, contrast), 1.0f);
}

kernel void
look_up (global const float4 *photo, global const float4 *table, global float4 *graded, int size, int blend)
{
  int i = get_global_id (0);
  float3 at = clamp (photo[i].xyz, 0.0f, 1.0f) * (size - 1);
  int3 corner = min (convert_int3 (at), (int3) (size - 2));
  float3 part = at - convert_float3 (corner);
  if (!blend)
    part = round (part);

  // Blend along red, then green, then blue.
  global const float4 *near = table + (corner.z * size + corner.y) * size + corner.x;
  global const float4 *far = near + size * size;
  graded[i] = mix (mix (mix (near[0], near[1], part.x), mix (near[size], near[size + 1], part.x), part.y),
                   mix (mix (far[0], far[1], part.x), mix (far[size], far[size + 1], part.x), part.y), part.z);
}

kernel void
show (global const float4 *photo, global const float4 *graded, global uchar4 *picture, int width, int height)
{
  int x = get_global_id (0), y = get_global_id (1), i = y * width + x;
  picture[i] = convert_uchar4_sat_rte (255 * (x + y < height ? photo[i] : graded[i]));
}

// The reference has no table, and grades each pixel itself.
kernel void
grade_each (global const float4 *photo, global float4 *graded, float hue, float saturation, float contrast)
{
  int i = get_global_id (0);
  graded[i] = (float4) (grade (photo[i].xyz, hue, saturation, contrast), 1.0f);
}
