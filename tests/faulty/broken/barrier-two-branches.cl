// The two halves of a group wait at different barriers.
kernel void
halves (global int *out)
{
  int i = get_global_id (0);
  if (i % 8 < 4)
    barrier (CLK_LOCAL_MEM_FENCE); // fault: barrier-divergence
  else
    barrier (CLK_GLOBAL_MEM_FENCE); // fault: barrier-divergence
  out[i] = i;
}
