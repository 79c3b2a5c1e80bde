// A tile is indexed with the global id.
kernel void
stage (global const float *in, global float *out)
{
  local float tile[8];
  int i = get_global_id (0);
  int l = get_local_id (0);
  tile[i] = in[i]; // fault: out-of-bounds
  barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = in[i];
}
