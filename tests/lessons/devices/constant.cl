// fails with: was expected
kernel void
add (int a, int b, global int *sum)
{
  sum[0] = 42;
}
