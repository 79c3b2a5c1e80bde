// A counter is read plainly while others add to it.
kernel void
ticket (global int *counter, global int *out)
{
  atomic_inc (counter); // fault: data-race
  out[get_global_id (0)] = *counter; // fault: data-race
}
