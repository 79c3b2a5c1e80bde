// Work-items pass the barrier a different number of times.
kernel void
rounds (global int *out)
{
  for (int k = 0; k <= get_local_id (0); k++)
    barrier (CLK_LOCAL_MEM_FENCE); // fault: barrier-divergence
  out[get_global_id (0)] = 1;
}
