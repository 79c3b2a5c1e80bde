kernel void
twice (global int *out)
{
  local int tile[8];
  int l = get_local_id (0);
  tile[l] = l;
  barrier (CLK_LOCAL_MEM_FENCE);
  int other = tile[7 - l];
  barrier (CLK_LOCAL_MEM_FENCE);
  tile[l] = other * 2;
  out[get_global_id (0)] = other;
}
