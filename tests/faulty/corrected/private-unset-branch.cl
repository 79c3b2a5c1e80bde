kernel void
classify (global const int *in, global int *out)
{
  int i = get_global_id (0);
  int found = 0;
  if (in[i] == 3)
    found = 1;
  if (found)
    out[i] = 1;
}
