kernel void
slope (global const float *in, global float *out)
{
  int i = get_global_id (0);
  out[i] = in[min (i + 1, 15)] - in[i];
}
