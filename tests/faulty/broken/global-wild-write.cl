// A hash is used as an index without being reduced.
kernel void
scatter (global int *out)
{
  uint i = get_global_id (0);
  out[i * 2654435761u] = 1; // fault: out-of-bounds of out
}
