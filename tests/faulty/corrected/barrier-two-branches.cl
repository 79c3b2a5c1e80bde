kernel void
halves (global int *out)
{
  int i = get_global_id (0);
  if (i / 8 * 8 < 4)
    barrier (CLK_LOCAL_MEM_FENCE);
  else
    barrier (CLK_GLOBAL_MEM_FENCE);
  out[i] = i;
}
