kernel void
filter (constant float *taps, global float *out)
{
  float sum = 0;
  for (int k = 0; k < 16; k++)
    sum += taps[k];
  out[get_global_id (0)] = sum;
}
