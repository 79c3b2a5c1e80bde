// The first work-item has no left-hand neighbour.
kernel void
delay (global float *out, global const float *in)
{
  int i = get_global_id (0);
  out[i] = in[i - 1]; // fault: out-of-bounds of in
}
