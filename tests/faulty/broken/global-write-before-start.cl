// Mirroring around the wrong centre reaches index -1 of the first buffer.
kernel void
mirror (global int *out)
{
  int i = get_global_id (0);
  out[14 - i] = i; // fault: out-of-bounds of out
}
