// A barrier does not hold other work-groups back.
kernel void
swap_ends (global int *scratch, global int *out)
{
  int i = get_global_id (0);
  scratch[i] = i; // fault: data-race
  barrier (CLK_GLOBAL_MEM_FENCE);
  out[i] = scratch[i ^ 15]; // fault: data-race
}
