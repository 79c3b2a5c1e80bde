// A flag is set on one path only.
kernel void
classify (global const int *in, global int *out)
{
  int i = get_global_id (0);
  int found;
  if (in[i] == 3)
    found = 1;
  if (found) // fault: uninitialized
    out[i] = 1;
}
