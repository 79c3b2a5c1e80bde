kernel void
reverse_slices (global const int *in, global int *out)
{
  // TODO: Read from the opposite place in this group's slice.
  int i = get_global_id (0);
  out[i] = in[i];
}
