// Each work-item makes one element of out.

kernel void
scale (global const float *in, global float *out,
       float factor, int n)
{
  int i = get_global_id (0);

  if (i < n)
    out[i] = factor * in[i];
}
