kernel void
reverse (global const float *in, global float *out)
{
  local float tile[8];
  int i = get_global_id (0);
  int l = get_local_id (0);
  tile[l] = in[i];
  barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = tile[7 - l];
}
