void
add_to (global int *sum, int value)
{
  atomic_add (sum, value);
}

kernel void
sum (global int *total)
{
  add_to (total, get_global_id (0) + 1);
}
