constant int steps[2] = { 0, 1 };

kernel void
stride (global const int *in, global int *out)
{
  int i = get_global_id (0);
  out[i] = in[i - steps[i % 2]];
}
