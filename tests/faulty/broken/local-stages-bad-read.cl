// One bad read travels through a tile to the result.
kernel void
reverse (global const float *in, global float *out)
{
  local float tile[8];
  int i = get_global_id (0);
  int l = get_local_id (0);
  tile[l] = in[i + 1]; // fault: out-of-bounds of in
  barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = tile[7 - l];
}
