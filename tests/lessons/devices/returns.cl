// fails with: error
kernel void
add (int a, int b, global int *sum)
{
  return a + b;
}
