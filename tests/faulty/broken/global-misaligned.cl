// A cast promises an alignment that the address lacks.
kernel void
pairs (global const float *in, global float *out)
{
  int i = get_global_id (0);
  float2 v = *(global const float2 *) (in + i / 2); // fault: other
  out[i] = v.x * v.y;
}
