kernel void relax (global const float *current, global float *next, int t)
{
  int i = get_global_id (0);
  next[i] = current[i] + t;
}
