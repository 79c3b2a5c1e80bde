kernel void
ticket (global int *counter, global int *out)
{
  int number = atomic_inc (counter);
  out[get_global_id (0)] = number;
}
