// A helper function adds to a shared total without an atomic.
void
add_to (global int *sum, int value)
{
  *sum += value; // fault: data-race of total
}

kernel void
sum (global int *total)
{
  add_to (total, get_global_id (0) + 1);
}
