kernel void
rounds (global int *out)
{
  for (int k = 0; k <= get_group_id (0); k++)
    barrier (CLK_LOCAL_MEM_FENCE);
  out[get_global_id (0)] = 1;
}
