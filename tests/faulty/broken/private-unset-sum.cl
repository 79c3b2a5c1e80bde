// A sum does not start from zero.
kernel void
add_up (global const float *in, global float *out)
{
  float sum;
  for (int k = 0; k < 4; k++)
    sum += in[k];
  out[get_global_id (0)] = sum; // fault: uninitialized
}
