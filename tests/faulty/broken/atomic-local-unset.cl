// A local counter is never reset.
kernel void
count (global int *out)
{
  local int counter;
  barrier (CLK_LOCAL_MEM_FENCE);
  atomic_inc (&counter); // fault: uninitialized
  barrier (CLK_LOCAL_MEM_FENCE);
  out[get_global_id (0)] = counter; // fault: uninitialized
}
