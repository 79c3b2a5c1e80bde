// passes
kernel void
convolve (global const float *in, constant float *weights, global float *out, int width, int height, int radius)
{
  int2 here = (int2) (get_global_id (0), get_global_id (1)), last = (int2) (width - 1, height - 1);
  if (any (here > last))
    return;

  float sum = 0;
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++)
      {
        int2 at = min (max (here + (int2) (dx, dy), 0), last);
        sum += in[at.y * width + at.x] * *weights++;
      }
  out[here.y * width + here.x] = sum;
}
