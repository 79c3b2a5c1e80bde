// fails with: outside
kernel void
add (int a, int b, global int *sum)
{
  sum[1] = a + b;
}
