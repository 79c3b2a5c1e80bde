kernel void
store (global float *out)
{
  local float tile[8];
  tile[get_local_id (0)] = 1;
  barrier (CLK_LOCAL_MEM_FENCE);
  event_t copied = async_work_group_copy (out + get_group_id (0) * 8, tile, 8, 0);
  wait_group_events (1, &copied);
  return;
}
