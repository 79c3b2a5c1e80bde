kernel void
swap_pairs (global int *scratch, global int *out)
{
  int i = get_global_id (0);
  scratch[i] = i;
  barrier (CLK_GLOBAL_MEM_FENCE);
  out[i] = scratch[i ^ 1];
}
