kernel void
flood (global const int *in, global int *out)
{
  int i = get_global_id (0);
  int sum = 0;
  for (int k = 0; k < 200; k++)
    sum += in[k % 16];
  out[i] = i;
}
