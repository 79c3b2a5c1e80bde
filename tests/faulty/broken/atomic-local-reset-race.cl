// Counting starts before the counter is known to be reset.
kernel void
count (global int *out)
{
  local int counter;
  if (get_local_id (0) == 0)
    counter = 0; // fault: data-race
  atomic_inc (&counter); // fault: data-race
  barrier (CLK_LOCAL_MEM_FENCE);
  out[get_global_id (0)] = counter;
}
