kernel void
scatter (global int *out)
{
  uint i = get_global_id (0);
  out[i * 2654435761u % 16] = 1;
}
