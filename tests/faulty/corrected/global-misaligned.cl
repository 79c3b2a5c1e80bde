kernel void
pairs (global const float *in, global float *out)
{
  int i = get_global_id (0);
  float2 v = vload2 (0, in + i / 2);
  out[i] = v.x * v.y;
}
