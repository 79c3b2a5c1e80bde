// Only some work-items reach the barrier.
kernel void
some (global int *out)
{
  int i = get_global_id (0);
  if (get_local_id (0) < 4)
    barrier (CLK_LOCAL_MEM_FENCE); // fault: barrier-divergence
  out[i] = i;
}
