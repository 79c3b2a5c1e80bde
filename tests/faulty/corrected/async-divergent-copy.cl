kernel void
fetch (global const float *in, global float *out)
{
  local float tile[8];
  event_t copied = async_work_group_copy (tile, in + get_group_id (0), 8, 0);
  wait_group_events (1, &copied);
  out[get_global_id (0)] = tile[get_local_id (0)];
}
