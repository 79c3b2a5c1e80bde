kernel void
quads (global const float *in, global float *out)
{
  int i = get_global_id (0);
  float4 v = vload4 (i / 4, in);
  out[i] = v.x + v.w;
}
