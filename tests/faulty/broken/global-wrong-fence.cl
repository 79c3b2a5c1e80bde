// The barrier orders local memory, but the data is global.
kernel void
swap_pairs (global int *scratch, global int *out)
{
  int i = get_global_id (0);
  scratch[i] = i; // fault: data-race
  barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = scratch[i ^ 1]; // fault: data-race
}
