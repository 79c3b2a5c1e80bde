// The tile is read before the copy has been waited for.
kernel void
fetch (global const float *in, global float *out)
{
  local float tile[8];
  event_t copied = async_work_group_copy (tile, in, 8, 0);
  out[get_global_id (0)] = tile[get_local_id (0)]; // fault: data-race
  wait_group_events (1, &copied);
}
