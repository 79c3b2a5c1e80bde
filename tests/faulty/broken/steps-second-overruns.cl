// The first step is right; the second reads past what it made.
kernel void
produce (global int *middle)
{
  int i = get_global_id (0);
  middle[i] = i;
}

kernel void
consume (global const int *middle, global int *out)
{
  int i = get_global_id (0);
  out[i] = middle[2 * i]; // fault: out-of-bounds of middle
}
