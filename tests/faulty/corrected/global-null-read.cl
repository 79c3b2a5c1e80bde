kernel void
weigh (global const float *in, global float *out)
{
  int i = get_global_id (0);
  global const float *weights = i < 8 ? in : 0;
  out[i] = weights ? weights[i] : 1;
}
