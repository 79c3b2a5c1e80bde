// The last work-item has no right-hand neighbour.
kernel void
slope (global const float *in, global float *out)
{
  int i = get_global_id (0);
  out[i] = in[i + 1] - in[i]; // fault: out-of-bounds of in
}
