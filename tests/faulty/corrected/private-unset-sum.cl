kernel void
add_up (global const float *in, global float *out)
{
  float sum = 0;
  for (int k = 0; k < 4; k++)
    sum += in[k];
  out[get_global_id (0)] = sum;
}
