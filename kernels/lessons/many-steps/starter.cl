kernel void
diffuse (global const float *current, global float *next, int n, float rate)
{
  int i = get_global_id (0);

  // TODO: Write the temperature of point i, one step later, to next.
}
