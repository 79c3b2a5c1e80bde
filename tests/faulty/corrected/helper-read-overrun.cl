float
clamped (global const float *values, int index, int length)
{
  return values[clamp (index, 0, length - 1)];
}

kernel void
ahead (global const float *in, global float *out)
{
  int i = get_global_id (0);
  out[i] = clamped (in, i + 2, 16);
}
