// An index is masked with too many bits.
kernel void
pick (global int *out)
{
  int i = get_global_id (0);
  int choices[4] = { i, i + 1, i + 2, i + 3 };
  out[i] = choices[i & 7]; // fault: out-of-bounds
}
