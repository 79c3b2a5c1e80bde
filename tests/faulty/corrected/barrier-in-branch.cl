kernel void
some (global int *out)
{
  int i = get_global_id (0);
  if (get_group_id (0) == 0)
    barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = i;
}
