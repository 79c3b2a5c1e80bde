// vload4 counts in fours, not in elements.
kernel void
quads (global const float *in, global float *out)
{
  int i = get_global_id (0);
  float4 v = vload4 (i, in); // fault: out-of-bounds of in
  out[i] = v.x + v.w;
}
