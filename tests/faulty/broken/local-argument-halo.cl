// A local argument has no room for a halo.
kernel void
smooth (global const float *in, local float *tile, global float *out)
{
  int i = get_global_id (0);
  int l = get_local_id (0);
  tile[l] = in[i];
  barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = tile[l + 1]; // fault: out-of-bounds of tile
}
