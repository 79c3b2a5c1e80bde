// The first step races, and the second writes too far.
kernel void
produce (global int *middle)
{
  int i = get_global_id (0);
  middle[i / 2] = i; // fault: data-race of middle
}

kernel void
consume (global const int *middle, global int *out)
{
  int i = get_global_id (0);
  out[i + 1] = middle[i]; // fault: out-of-bounds of out
}
