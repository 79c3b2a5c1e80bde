constant int primes[4] = { 2, 3, 5, 7 };

kernel void
look_up (global int *out)
{
  int i = get_global_id (0);
  out[i] = primes[i % 4];
}
