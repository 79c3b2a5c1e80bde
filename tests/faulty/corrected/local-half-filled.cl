kernel void
spread (global int *out)
{
  local int tile[8];
  int l = get_local_id (0);
  tile[l] = l;
  barrier (CLK_LOCAL_MEM_FENCE);
  out[get_global_id (0)] = tile[7 - l];
}
