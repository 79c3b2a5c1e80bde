kernel void
develop (global const float4 *in, global float4 *out, int n, float gain)
{
  int i = get_global_id (0);
  if (i >= n)
    return;

  float4 pixel = in[i];
  out[i] = (float4) (pixel.zyx * gain, pixel.w);
}
