kernel void
add_arrays (global const int *a, global const int *b, global int *sum)
{
  // TODO: Find out which work-item this is, and add its pair of elements.
}
