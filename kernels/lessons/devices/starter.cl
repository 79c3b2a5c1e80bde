kernel void
add (int a, int b, global int *sum)
{
  // TODO: Store the sum of a and b in the first element of sum.
}
