// Image filters. Each makes a pixel from the pixels around it. The picture
// shows four quarters. Clockwise from the upper left, they are the original,
// blurred, sharpened, and its edges.
//
// Drag "sigma" and "sharpen", or play "turn".
// Try a photograph of your own: remove the step "paint", give "photo" the data
// @FILE.png, and set width and height to its size.

// Something to filter: a striped sun behind hills.
kernel void
paint (global float4 *photo, int width, int height)
{
  int x = get_global_id (0), y = get_global_id (1);
  float2 p = (float2) (x - width / 2.0f, y) / height;

  float3 colour = mix ((float3) (0.2f, 0.15f, 0.5f), (float3) (1.0f, 0.45f, 0.35f), min (1.6f * p.y, 1.0f));
  if (distance (p, (float2) (0, 0.42f)) < 0.32f && sin (110 * p.y) < 2.6f - 5 * p.y)
    colour = (float3) (1.0f, 0.95f - 0.4f * p.y, 0.4f);
  for (int hill = 0; hill < 4; hill++)
    if (p.y > 0.58f + 0.1f * hill + 0.05f * sin (7 * p.x + 2 * hill) + 0.015f * fabs (sin (40 * p.x + hill)))
      colour = (float3) (0.55f, 0.3f, 0.6f) - 0.15f * hill * (float3) (1.1f, 0.5f, 0.9f);
  photo[y * width + x] = (float4) (colour, 1.0f);
}

// Beyond the border, the nearest pixel stands in.
float4
pixel (global const float4 *in, int x, int y, int width, int height)
{
  return in[clamp (y, 0, height - 1) * width + clamp (x, 0, width - 1)];
}

// A Gaussian blur is separable: one pass across and one down do the work of a
// whole square. That takes 2 * 25 reads for a pixel, in place of 25 * 25.
kernel void
blur (global const float4 *in, global float4 *out, int width, int height, float sigma, int2 way)
{
  int x = get_global_id (0), y = get_global_id (1), reach = ceil (3 * sigma);

  // Each weight of the bell follows from the last, which saves an exp for each.
  float ratio = exp (-0.5f / (sigma * sigma)), shrink = ratio * ratio;
  float weight = 1, total = 1;
  float4 sum = in[y * width + x];
  for (int i = 1; i <= reach; i++, ratio *= shrink)
    {
      weight *= ratio;
      total += 2 * weight;
      sum += weight * pixel (in, x - i * way.x, y - i * way.y, width, height);
      sum += weight * pixel (in, x + i * way.x, y + i * way.y, width, height);
    }
  out[y * width + x] = sum / total;
}

// Sobel's filter: how fast the colour changes across and down.
float4
edges (global const float4 *in, int x, int y, int width, int height)
{
  float4 across = 0, down = 0;
  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++)
      {
        float4 value = pixel (in, x + i, y + j, width, height);
        across += (float) (i * (2 - j * j)) * value;
        down += (float) (j * (2 - i * i)) * value;
      }
  return sqrt (across * across + down * down);
}

kernel void
show (global const float4 *photo, global const float4 *blurred, global uchar4 *picture,
      int width, int height, float sharpen, float turn)
{
  int x = get_global_id (0), y = get_global_id (1), i = y * width + x;
  float angle = degrees (atan2 (y + 0.5f - height / 2, x + 0.5f - width / 2));
  int quarter = (int) floor ((angle + 180 - turn) / 90) & 3;

  float4 colour = photo[i];
  if (quarter == 1)
    colour = blurred[i];
  else if (quarter == 2) // What the blur took away is the detail. Add more of it.
    colour += sharpen * (photo[i] - blurred[i]);
  else if (quarter == 3)
    colour = edges (photo, x, y, width, height);
  picture[i] = convert_uchar4_sat_rte (255 * (float4) (colour.xyz, 1.0f));
}

// The reference blurs by the definition: the whole square, in one pass.
kernel void
blur_square (global const float4 *photo, global float4 *blurred, int width, int height, float sigma)
{
  int x = get_global_id (0), y = get_global_id (1), reach = ceil (3 * sigma);
  float4 sum = 0;
  float total = 0;
  for (int j = -reach; j <= reach; j++)
    for (int i = -reach; i <= reach; i++)
      {
        float weight = exp (-(i * i + j * j) / (2 * sigma * sigma));
        sum += weight * pixel (photo, x + i, y + j, width, height);
        total += weight;
      }
  blurred[y * width + x] = sum / total;
}
