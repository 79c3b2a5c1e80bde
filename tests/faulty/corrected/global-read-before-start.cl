kernel void
delay (global float *out, global const float *in)
{
  int i = get_global_id (0);
  out[i] = in[max (i - 1, 0)];
}
