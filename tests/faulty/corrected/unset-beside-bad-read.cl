kernel void
both (global const int *in, global int *copy, global int *out)
{
  int i = get_global_id (0);
  int bias = 1;
  out[i] = i + bias;
  copy[i] = in[i];
}
