// An optional table is read although there is none.
kernel void
weigh (global const float *in, global float *out)
{
  int i = get_global_id (0);
  global const float *weights = i < 8 ? in : 0;
  out[i] = weights[i]; // fault: out-of-bounds
}
