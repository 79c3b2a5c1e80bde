// An index is set on one path only.
kernel void
choose (global const int *in, global int *out)
{
  int i = get_global_id (0);
  int best;
  if (i > 3)
    best = 2;
  out[i] = in[best & 15]; // fault: uninitialized
}
